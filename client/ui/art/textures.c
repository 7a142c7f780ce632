#include "client/ui/art/textures.h"

#define INSET 0.02f // of a pixel, so that a tile's edge never shows its neighbour
// SDL's own rasteriser works in small integers, and a scaled copy may be made whole first.
#define FARTHEST_ON_SCREEN 8192.0f

static SDL_Texture *make_texture(SDL_Renderer *renderer, const Bitmap *image) {
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                             SDL_TEXTUREACCESS_STATIC, image->width, image->height);
    if (texture) {
        SDL_UpdateTexture(texture, NULL, image->rgba, 4 * image->width);
        SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
        SDL_SetTextureScaleMode(texture, SDL_ScaleModeNearest);
    }
    return texture;
}

void textures_follow(Textures *textures, SDL_Renderer *renderer, const Shelf *shelf) {
    if (textures->serial != shelf->serial) {
        textures_free(textures);
        textures->serial = shelf->serial;
    }
    if (!shelf_list(shelf) || textures->ready_count == shelf->in_state[SLOT_READY]) {
        return;
    }
    textures->renderer = renderer;
    textures->ready_count = shelf->in_state[SLOT_READY];
    if (!textures->by_file) {
        textures->count = shelf_list(shelf)->list.file_count;
        textures->by_file = ALLOC(SDL_Texture *, textures->count);
    }
    for (int i = 0; i < textures->count; i++) {
        const Asset *asset = shelf_file(shelf, (uint32_t)i);
        if (asset && asset->image.rgba && !textures->by_file[i]) {
            textures->by_file[i] = make_texture(renderer, &asset->image);
            textures->has_failed |= !textures->by_file[i];
        }
    }
}

void textures_free(Textures *textures) {
    for (int i = 0; i < textures->count; i++) {
        if (textures->by_file[i]) {
            SDL_DestroyTexture(textures->by_file[i]);
        }
    }
    free((void *)textures->by_file);
    memset(textures, 0, sizeof *textures);
}

static SDL_Color colour_of(uint32_t tint) {
    return (SDL_Color){(Uint8)(tint >> 24), (Uint8)(tint >> 16), (Uint8)(tint >> 8), (Uint8)tint};
}

static void set_colour(SDL_Texture *texture, SDL_Color colour) {
    SDL_SetTextureColorMod(texture, colour.r, colour.g, colour.b);
    SDL_SetTextureAlphaMod(texture, colour.a);
}

// Along one axis: the pixels of the tile that are in the window, and where they go. Each edge is
// rounded by itself, so that neighbours meet with no seam.
static void clip_span(float start, float length, int window, int *from, int *from_count, int *to,
                      int *to_count) {
    float step = length / (float)*from_count;
    int first = floor_to_int(float_clamp(-start / step, 0, (float)*from_count));
    int end = ceil_to_int(float_clamp(((float)window - start) / step, 0, (float)*from_count));
    float low = float_clamp(start + (float)first * step, -FARTHEST_ON_SCREEN, FARTHEST_ON_SCREEN);
    float high = float_clamp(start + (float)end * step, -FARTHEST_ON_SCREEN, FARTHEST_ON_SCREEN);
    *from += first;
    *from_count = end - first;
    *to = round_to_int(low);
    *to_count = round_to_int(high) - *to;
}

static void copy_upright(SDL_Renderer *renderer, SDL_Texture *texture, const ArtQuad *quad) {
    const ArtTile *tile = quad->tile;
    SDL_Rect from = {(int)tile->x, (int)tile->y, (int)tile->width, (int)tile->height};
    SDL_Rect window;
    SDL_Rect to;
    SDL_RenderGetViewport(renderer, &window);
    clip_span(quad->corner.x, quad->across.x, window.w, &from.x, &from.w, &to.x, &to.w);
    clip_span(quad->corner.y, quad->down.y, window.h, &from.y, &from.h, &to.y, &to.h);
    if (to.w > 0 && to.h > 0) {
        set_colour(texture, colour_of(quad->tint));
        SDL_RenderCopy(renderer, texture, &from, &to);
    }
}

static void draw_turned(SDL_Renderer *renderer, SDL_Texture *texture, const ArtQuad *quad) {
    static const int TRIANGLES[] = {0, 1, 3, 0, 3, 2};
    const ArtTile *tile = quad->tile;
    bool is_square_on = quad->across.x == 0 || quad->across.y == 0;
    int width;
    int height;
    SDL_QueryTexture(texture, NULL, NULL, &width, &height);
    SDL_Vertex corners[4];
    for (int i = 0; i < 4; i++) {
        Vec2 share = {(float)(i & 1), (float)(i >> 1)};
        Vec2 at = vec2_along(vec2_along(quad->corner, quad->across, share.x), quad->down, share.y);
        if (fabsf(at.x) > FARTHEST_ON_SCREEN || fabsf(at.y) > FARTHEST_ON_SCREEN) {
            return;
        }
        at = is_square_on ? vec2(floorf(at.x + 0.5f), floorf(at.y + 0.5f)) : at;
        corners[i] = (SDL_Vertex){
            {at.x, at.y},
            colour_of(quad->tint),
            {((float)tile->x + INSET + share.x * ((float)tile->width - 2 * INSET)) / (float)width,
             ((float)tile->y + INSET + share.y * ((float)tile->height - 2 * INSET)) /
                 (float)height}};
    }
    set_colour(texture, colour_of(NO_TINT));
    SDL_RenderGeometry(renderer, texture, corners, 4, TRIANGLES, COUNT_OF(TRIANGLES));
}

bool textures_draw(const Textures *textures, const ArtQuad *quad) {
    SDL_Texture *texture =
        (int)quad->tile->file < textures->count ? textures->by_file[quad->tile->file] : NULL;
    bool is_upright =
        quad->across.x > INSET && quad->down.y > INSET && quad->across.y == 0 && quad->down.x == 0;
    if (texture) {
        (is_upright ? copy_upright : draw_turned)(textures->renderer, texture, quad);
    }
    return texture != NULL;
}
