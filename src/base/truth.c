#include "base/truth.h"

Truth truth_of(bool value) {
    return value ? TRUTH_YES : TRUTH_NO;
}

Truth truth_not(Truth a) {
    return a == TRUTH_UNKNOWN ? a : truth_of(a == TRUTH_NO);
}

Truth truth_and(Truth a, Truth b) {
    return a == TRUTH_NO || b == TRUTH_NO ? TRUTH_NO : a == b ? a : TRUTH_UNKNOWN;
}

Truth truth_or(Truth a, Truth b) {
    return truth_not(truth_and(truth_not(a), truth_not(b)));
}

Truth branch_taken(Branches *branches, Truth condition) {
    Truth taken = truth_and(truth_not(branches->any_taken), condition);
    branches->any_taken = truth_or(branches->any_taken, condition);
    return truth_and(branches->outer, taken);
}
