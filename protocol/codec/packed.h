// Numbers written as msgpack ahead of time, so that many snapshots can share the work.
#pragma once

#include <stdint.h>

enum {
    LONGEST_PACKED_INT = 5
};

// How many bytes a number takes inside a message.
static inline int packed_int_size(int32_t value) {
    uint32_t bits = (uint32_t)value; // so that each range is one comparison
    return 1 + (bits + 32 >= 32 + 128) + (bits + 128 >= 128 + 256) +
           2 * (bits + 32768 >= 32768 + 65536);
}

// Writes each in its shortest form, and returns the size. It needs room for the longest.
int ints_pack(const int32_t *values, int count, uint8_t *bytes);

// The same for one that is not negative, without a branch that would be mispredicted.
static inline int packed_put_count(uint32_t value, uint8_t *bytes) {
    if (value > UINT16_MAX) {
        return ints_pack(&(int32_t){(int32_t)value}, 1, bytes);
    }
    int size = 1 + (value > INT8_MAX) + (value > UINT8_MAX);
    bytes[0] = (uint8_t)(0xca + size); // the tags of uint 8 and uint 16
    bytes[1] = (uint8_t)(value >> 8);
    bytes[size - 1] = (uint8_t)value;
    return size;
}
