#include "client/ui/state/ground.h"

#include "common/base/alloc.h"

const Square *ground_find(PaintedGround *ground, SquareKey key) {
    for (Square *square = ground->squares; square < ground->squares + ground->count; square++) {
        if (square->key.column == key.column && square->key.row == key.row &&
            square->key.texels_per_unit == key.texels_per_unit) {
            square->used = ++ground->uses;
            return square;
        }
    }
    return NULL;
}

void ground_paint(PaintedGround *ground, SDL_Renderer *renderer, const Level *level,
                  const Tilemap *map, SquareKey key, int most) {
    Square *taken = ground->squares;
    if (ground->count < int_min(most, MAX_GROUND_SQUARES)) {
        taken += ground->count++;
        taken->texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888,
                                           SDL_TEXTUREACCESS_STATIC, RELIEF_SIDE, RELIEF_SIDE);
        SDL_SetTextureScaleMode(taken->texture, SDL_ScaleModeLinear);
    } else {
        for (Square *square = ground->squares; square < ground->squares + ground->count; square++) {
            taken = square->used < taken->used ? square : taken;
        }
    }
    SDL_Color *colours = ALLOC(SDL_Color, RELIEF_SIDE * RELIEF_SIDE);
    Uint32 *pixels = ALLOC(Uint32, RELIEF_SIDE * RELIEF_SIDE);
    int pitch = RELIEF_SIDE * (int)sizeof *pixels;
    relief_paint(level, map, square_box(key).low, (float)key.texels_per_unit, colours);
    // To the format that windows have, which a renderer with no graphics card only copies.
    SDL_ConvertPixels(RELIEF_SIDE, RELIEF_SIDE, SDL_PIXELFORMAT_RGBA32, colours, pitch,
                      SDL_PIXELFORMAT_RGB888, pixels, pitch);
    SDL_UpdateTexture(taken->texture, NULL, pixels, pitch);
    FREE_ALL(colours, pixels);
    taken->key = key;
    taken->used = ++ground->uses;
}

void ground_clear(PaintedGround *ground) {
    while (ground->count > 0) {
        SDL_DestroyTexture(ground->squares[--ground->count].texture);
    }
}
