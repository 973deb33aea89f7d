/* What `cudaenv fix` does about a finding. A check says what is wanted, and plan/ how each system gets it. */
#pragma once

#include "base/record.h"

typedef enum {
    REPAIR_UNKNOWN,
    REPAIR_DROP,         /* take `wrong` out of a search path, or out of nvcc's flags */
    REPAIR_DROP_IF_GONE, /* the same, for as long as that folder does not exist */
    REPAIR_PREPEND,      /* add `value` to a search path that lacks it */
    REPAIR_APPEND,
    REPAIR_REPLACE,    /* while the variable is `wrong`, make it `value`, or unset it for NULL */
    REPAIR_EXPANDABLE, /* store it as REG_EXPAND_SZ */
    REPAIR_TOOLKIT,    /* give new terminals the default, which becomes `value` when there is none */
} RepairKind;

typedef struct {
    RepairKind kind;
    const char *variable, *wrong, *value;
    bool shared; /* it is in the machine's variables, which only an administrator may change */
} Repair;
typedef VEC(Repair) RepairList;

extern const RecordType repair_type;
