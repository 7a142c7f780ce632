#include "protocol/types/colour.h"

#include "common/base/scalar.h"

#include <string.h>

bool colour_read(const char *text, uint32_t *colour, Error *error) {
    static const char *const NAMES[] = {"red",  "orange", "yellow", "green",
                                        "blue", "purple", "white",  "grey"};
    static const uint32_t VALUES[] = {0xff6b5e, 0xffa94d, 0xffd866, 0x7bd88f,
                                      0x4fc3f7, 0xd7a8f0, 0xe6ebf2, 0x93a0b3};
    int named = text_find(text, NAMES, COUNT_OF(NAMES));
    if (named < 0 &&
        !(text[0] == '#' && strlen(text) == 7 && strspn(text + 1, "0123456789abcdefABCDEF") == 6)) {
        return FAIL(error,
                    "'%.40s' is not a colour: write #rrggbb, or red, orange, yellow, green, blue, "
                    "purple, white or grey",
                    text);
    }
    *colour = COLOUR_GIVEN | (named >= 0 ? VALUES[named] : (uint32_t)strtoul(text + 1, NULL, 16));
    return true;
}
