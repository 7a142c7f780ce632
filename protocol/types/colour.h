// Colours as authors write them: a word such as "red", or "#rrggbb".
#pragma once

#include "common/base/error.h"

#include <stdint.h>

// A colour is 0xRRGGBB with this added, so that zero can mean the usual one.
#define COLOUR_GIVEN 0x1000000u

bool colour_read(const char *text, uint32_t *colour, Error *error);
