// The samples of a check, drawn.
#include "server/check/check.h"

#include "common/base/alloc.h"

#include <string.h>

enum {
    WANTED_SIDE = 1024,
    LARGEST_SIDE = 5120
};

void check_draw_row(const Survey *survey, int y, char *row) {
    memset(row, '#', (size_t)survey->lattice.width);
    row[survey->lattice.width] = '\0';
    for (int i = survey->row_starts[y]; i < survey->row_starts[y + 1]; i++) {
        const RowSpan *span = &survey->spans[i];
        int length = span->last - span->first + 1;
        memset(row + span->first, survey->patches[span->patch].is_reached ? '+' : '.',
               (size_t)length);
    }
}

// What is occupied is lighter where it is really solid, and not just too near something that is.
static uint32_t colour_of(const Survey *survey, char mark, int x, int y) {
    if (mark != '#') {
        return mark == '+' ? 0x3f9d6b : 0xe8564a;
    }
    Tile tile = tilemap_at(
        &survey->map, vec2(lattice_place(survey->lattice, x), lattice_place(survey->lattice, y)));
    return tile == TILE_WALL ? 0x6b7b92 : tile == TILE_LOW ? 0x2f6f8f : 0x1d232c;
}

Bitmap check_draw_picture(const Check *check) {
    const Survey *survey = &check->survey;
    int side = int_max(1, int_max(survey->lattice.width, survey->lattice.height));
    int pixels = int_max(1, WANTED_SIDE / side); // for so many samples
    int samples = (side + LARGEST_SIDE - 1) / LARGEST_SIDE;
    Bitmap image = bitmap_make_opaque(survey->lattice.width * pixels / samples,
                                      survey->lattice.height * pixels / samples);
    char *row = ALLOC(char, survey->lattice.width + 1);
    uint8_t *out = image.rgba;
    for (int y = 0; y < image.height; y++) {
        check_draw_row(survey, y * samples / pixels, row);
        for (int x = 0; x < image.width; x++) {
            int column = x * samples / pixels;
            uint32_t colour = colour_of(survey, row[column], column, y * samples / pixels);
            for (int shift = 16; shift >= 0; shift -= 8) {
                *out++ = (uint8_t)(colour >> shift);
            }
            out++;
        }
    }
    free(row);
    return image;
}
