/* Reads a mapped file by address. */
#include "formats/binary/symbols.h"

Slice symbols_at(const Symbols *symbols, uint64_t address) {
    VEC_EACH (const Region, region, symbols->regions) {
        uint64_t within = address - region->address;
        if (address && within < region->bytes.len)
            return (Slice){region->bytes.data + within, region->bytes.len - (size_t)within};
    }
    return (Slice){0};
}
