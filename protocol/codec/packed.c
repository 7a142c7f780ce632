#include "protocol/codec/packed.h"

int ints_pack(const int32_t *values, int count, uint8_t *bytes) {
    int size = 0;
    for (int i = 0; i < count; i++) {
        int length = packed_int_size(values[i]);
        static const uint8_t TAGS[2][LONGEST_PACKED_INT + 1] = {{0, 0, 0xcc, 0xcd, 0, 0xce},
                                                                {0, 0, 0xd0, 0xd1, 0, 0xd2}};
        uint32_t body = (uint32_t)values[i] << 8 * (LONGEST_PACKED_INT - length) % 32;
        bytes[size] = length == 1 ? (uint8_t)values[i] : TAGS[values[i] < 0][length];
        bytes[size + 1] = (uint8_t)(body >> 24); // written out, these become one store
        bytes[size + 2] = (uint8_t)(body >> 16);
        bytes[size + 3] = (uint8_t)(body >> 8);
        bytes[size + 4] = (uint8_t)body;
        size += length;
    }
    return size;
}
