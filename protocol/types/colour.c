#include "protocol/types/colour.h"

#include "common/base/scalar.h"

#include <string.h>

static bool read_hex(const char *text, uint32_t *rgb) {
    static const char DIGITS[] = "0123456789abcdef0123456789ABCDEF";
    bool ok = text[0] == '#' && strlen(text) == 7;
    for (int i = 1; ok && i < 7; i++) {
        const char *digit = strchr(DIGITS, text[i]);
        ok = digit != NULL;
        *rgb = *rgb << 4 | (ok ? (uint32_t)(digit - DIGITS) % 16 : 0);
    }
    return ok;
}

bool colour_read(const char *text, uint32_t *colour, Error *error) {
    static const char *const NAMES[] = {"red",  "orange", "yellow", "green",
                                        "blue", "purple", "white",  "grey"};
    static const uint32_t VALUES[] = {0xff6b5e, 0xffa94d, 0xffd866, 0x7bd88f,
                                      0x4fc3f7, 0xd7a8f0, 0xe6ebf2, 0x93a0b3};
    int named = text_find(text, NAMES, COUNT_OF(NAMES));
    uint32_t rgb = named < 0 ? 0 : VALUES[named];
    if (named < 0 && !read_hex(text, &rgb)) {
        return FAIL(error,
                    "'%.40s' is not a colour: write #rrggbb, or red, orange, yellow, green, blue, "
                    "purple, white or grey",
                    text);
    }
    *colour = COLOUR_GIVEN | rgb;
    return true;
}
