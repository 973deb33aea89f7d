/* Reads a mapped file by address. Past any end there are zeros, which end every table. */
#include "formats/binary/symbols.h"

#include "formats/binary/view.h"

Slice symbols_at(const Symbols *symbols, uint64_t address) {
    VEC_EACH (const Region, region, symbols->regions) {
        uint64_t within = address - region->address;
        if (address && within < region->bytes.len)
            return (Slice){region->bytes.data + within, region->bytes.len - (size_t)within};
    }
    return (Slice){0};
}

uint64_t number_at(Slice bytes, uint64_t offset, size_t len) {
    bool inside = offset < bytes.len && len <= bytes.len - offset;
    return inside ? little_endian((const uint8_t *)bytes.data + offset, len) : 0;
}
