#include "protocol/codec/measure.h"

#include <stdbool.h>

// What follows a tag from 0xc0 to 0xdf: a length, and then bytes or further values.
typedef struct HeaderLayout {
    uint8_t length_bytes, fixed_bytes;
    uint8_t values_each; // 1 for an array, 2 for a map, 0 if the length counts bytes
} HeaderLayout;

static const HeaderLayout LAYOUTS[32] = {
    {0, 0, 0}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0},             // nil, unused, false, true
    {1, 0, 0}, {2, 0, 0}, {4, 0, 0},                        // bin
    {1, 1, 0}, {2, 1, 0}, {4, 1, 0},                        // ext
    {0, 4, 0}, {0, 8, 0},                                   // float
    {0, 1, 0}, {0, 2, 0}, {0, 4, 0}, {0, 8, 0},             // uint
    {0, 1, 0}, {0, 2, 0}, {0, 4, 0}, {0, 8, 0},             // int
    {0, 2, 0}, {0, 3, 0}, {0, 5, 0}, {0, 9, 0}, {0, 17, 0}, // fixext
    {1, 0, 0}, {2, 0, 0}, {4, 0, 0},                        // str
    {2, 0, 1}, {4, 0, 1}, {2, 0, 2}, {4, 0, 2},             // array, map
};

size_t measure_value(Bytes bytes) {
    uint64_t at = 0;
    // Every value takes a byte at least, so no more can be owed than there are bytes left.
    for (uint64_t owed = 1; owed > 0; owed--) {
        if (at > bytes.size || owed > bytes.size - at) {
            return 0;
        }
        uint8_t tag = bytes.data[at++];
        if (tag >= 0x80 && tag < 0xa0) {
            owed += (tag & 15u) * (tag < 0x90 ? 2u : 1u);
        } else if (tag >= 0xa0 && tag < 0xc0) {
            at += tag & 31u;
        } else if (tag >= 0xc0 && tag < 0xe0) {
            HeaderLayout layout = LAYOUTS[tag - 0xc0];
            uint64_t length = 0;
            for (int i = 0; i < layout.length_bytes; i++, at++) {
                length = length << 8 | (at < bytes.size ? bytes.data[at] : 0u);
            }
            at += layout.fixed_bytes + (layout.values_each ? 0 : length);
            owed += layout.values_each * length;
        }
    }
    return at <= bytes.size ? (size_t)at : 0;
}
