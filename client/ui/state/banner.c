#include "client/ui/state/banner.h"

#include "common/base/scalar.h"
#include "common/base/text.h"

#include <string.h>

#define BANNER_TIME (2800 * MILLISECOND)
#define READING_TIME (35 * MILLISECOND) // for each byte
#define FADE_IN 0.18f                   // seconds
#define FADE_OUT 0.5f

void banner_show(Banner *banner, const char *text, Micros now) {
    TEXT_COPY(banner->text, text);
    banner->shown = now;
    banner->expires = now + BANNER_TIME + READING_TIME * (Micros)strlen(banner->text);
}

void banner_note_title(Banner *banner, const char *title, Micros now) {
    if (title[0] && strcmp(title, banner->title) != 0) {
        TEXT_COPY(banner->title, title);
        if (banner->expires <= now) {
            banner_show(banner, title, now);
        }
    }
}

void banner_clear(Banner *banner) {
    *banner = (Banner){0};
}

float banner_strength(const Banner *banner, Micros now) {
    return float_clamp(float_min((float)micros_to_seconds(now - banner->shown) / FADE_IN,
                                 (float)micros_to_seconds(banner->expires - now) / FADE_OUT),
                       0, 1);
}
