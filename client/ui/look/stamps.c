#include "client/ui/look/stamps.h"

#include "common/base/alloc.h"

#define FINER 1.4f    // than they are shown, since turning a picture blurs it
#define FINEST 220.0f // pixels to a unit
#define LEEWAY 1.25f

enum {
    WIDTH = 2048,
    GAP = 2
};

// In rows, from the top left. Returns the height that they take.
static int lay_out(float scale, SDL_Rect cells[STAMP_COUNT]) {
    SDL_Point next = {GAP, GAP};
    int height = 0;
    for (int i = 0; i < STAMP_COUNT; i++) {
        const Drawing *drawing = drawing_of((Stamp)i);
        int side = ceil_to_int(2 * drawing->reach * drawing->usual_radius * scale);
        next = next.x + side + GAP > WIDTH ? (SDL_Point){GAP, height} : next;
        cells[i] = (SDL_Rect){next.x, next.y, side, side};
        next.x += side + GAP;
        height = int_max(height, next.y + side + GAP);
    }
    return height;
}

void stamps_fit(Stamps *stamps, SDL_Renderer *renderer, float pixels_per_unit) {
    float scale = float_clamp(FINER * pixels_per_unit, 16, FINEST);
    if (scale < stamps->pixels_per_unit * LEEWAY && scale > stamps->pixels_per_unit / LEEWAY) {
        return;
    }
    SDL_Rect cells[STAMP_COUNT];
    int height = lay_out(scale, cells);
    SDL_Color *pixels = ALLOC(SDL_Color, WIDTH * height);
    for (int i = 0; i < STAMP_COUNT; i++) {
        SDL_Rect cell = cells[i];
        paint_drawing(drawing_of((Stamp)i), pixels + cell.y * WIDTH + cell.x, cell.w, WIDTH);
        stamps->parts[i] = (Box){
            {(float)cell.x / (float)WIDTH, (float)cell.y / (float)height},
            {(float)(cell.x + cell.w) / (float)WIDTH, (float)(cell.y + cell.h) / (float)height}};
    }
    stamps_free(stamps);
    stamps->texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                        WIDTH, height);
    stamps->pixels_per_unit = scale;
    SDL_UpdateTexture(stamps->texture, NULL, pixels, WIDTH * (int)sizeof *pixels);
    SDL_SetTextureBlendMode(stamps->texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(stamps->texture, SDL_ScaleModeLinear);
    free(pixels);
}

void stamps_free(Stamps *stamps) {
    SDL_DestroyTexture(stamps->texture);
    stamps->texture = NULL;
    stamps->pixels_per_unit = 0;
}
