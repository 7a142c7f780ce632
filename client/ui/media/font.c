#include "client/ui/media/font.h"

#include "common/base/alloc.h"
#include "common/base/hash.h"

#include <SDL_ttf.h>
#include <string.h>

// Every screen is laid out to fit in this many lines, across and down.
#define LEAST_LINES_ACROSS 48.0f
#define LEAST_LINES_DOWN 28.5f
#define LINE_TO_FONT 1.19f

enum {
    CACHED_TEXTS = 256
};

// Most text stays the same from frame to frame, so each string is drawn into a texture once.
typedef struct Cached {
    char *text;
    SDL_Texture *texture;
    int wrap, width, height; // the first is zero for one line
    uint64_t hash, used;
} Cached;

struct Font {
    SDL_Renderer *renderer;
    TTF_Font *face;
    float height;
    uint64_t uses;
    Cached cache[CACHED_TEXTS];
};

// The typeface is built in, so text takes the same room on every system. NULL if it fails.
static Font *font_open(SDL_Renderer *renderer, int pixels, bool is_bold, Error *error) {
    static const char MEDIUM[] =
#include "Inter-Medium.inc"
        ;
    static const char BOLD[] =
#include "Inter-ExtraBold.inc"
        ;
    SDL_RWops *file = is_bold ? SDL_RWFromConstMem(BOLD, sizeof BOLD - 1)
                              : SDL_RWFromConstMem(MEDIUM, sizeof MEDIUM - 1);
    TTF_Font *face = TTF_Init() == 0 ? TTF_OpenFontRW(file, true, pixels) : NULL;
    if (!face) {
        error_format(error, "the typeface cannot be used: %s", TTF_GetError());
        return NULL;
    }
    TTF_SetFontHinting(face, TTF_HINTING_LIGHT_SUBPIXEL);
    Font *font = ALLOC(Font, 1);
    font->renderer = renderer;
    font->face = face;
    font->height = roundf(LINE_TO_FONT * (float)pixels);
    return font;
}

static void evict(Cached *cached) {
    SDL_DestroyTexture(cached->texture);
    free(cached->text);
    *cached = (Cached){0};
}

static void font_close(Font *font) {
    if (!font) {
        return;
    }
    for (int i = 0; i < CACHED_TEXTS; i++) {
        evict(&font->cache[i]);
    }
    TTF_CloseFont(font->face);
    TTF_Quit();
    free(font);
}

static const Cached *texture_of(Font *font, const char *text, int wrap) {
    Cached *oldest = font->cache;
    uint64_t hash = hash_text(hash_int(HASH_START, wrap), text);
    for (Cached *cached = font->cache; cached < font->cache + CACHED_TEXTS; cached++) {
        if (cached->hash == hash && cached->text && cached->wrap == wrap &&
            strcmp(cached->text, text) == 0) {
            cached->used = ++font->uses;
            return cached;
        }
        oldest = cached->used < oldest->used ? cached : oldest;
    }
    evict(oldest);
    *oldest = (Cached){.text = alloc_text(text), .wrap = wrap, .hash = hash, .used = ++font->uses};
    SDL_Color white = {255, 255, 255, 255};
    SDL_Surface *surface =
        wrap ? TTF_RenderUTF8_Blended_Wrapped(font->face, text, white, (Uint32)wrap)
             : TTF_RenderUTF8_Blended(font->face, text, white);
    if (surface) { // there is none for text with no width
        oldest->texture = SDL_CreateTextureFromSurface(font->renderer, surface);
        oldest->width = surface->w;
        oldest->height = surface->h;
        SDL_FreeSurface(surface);
    }
    return oldest;
}

float font_height(const Font *font) {
    return font->height;
}

float font_width(Font *font, const char *text) {
    return (float)texture_of(font, text, 0)->width;
}

static void put(Canvas *canvas, const Cached *cached, Vec2 at, int width, SDL_Color colour) {
    if (canvas && cached->texture) {
        canvas_flush(canvas);
        SDL_SetTextureColorMod(cached->texture, colour.r, colour.g, colour.b);
        SDL_SetTextureAlphaMod(cached->texture, colour.a);
        width = int_min(width, cached->width);
        SDL_RenderCopy(canvas->renderer, cached->texture, &(SDL_Rect){0, 0, width, cached->height},
                       &(SDL_Rect){round_to_int(at.x), round_to_int(at.y), width, cached->height});
    }
}

void font_draw(Font *font, Canvas *canvas, Vec2 at, SDL_Color colour, const char *text) {
    put(canvas, texture_of(font, text, 0), at, INT32_MAX, colour);
}

void font_draw_outlined(Font *font, Canvas *canvas, Vec2 at, SDL_Color colour, const char *text) {
    const Cached *cached = texture_of(font, text, 0);
    for (int side = 0; side < 4; side++) {
        put(canvas, cached, vec2_along(at, vec2_compass(4 * side), ceilf(font->height / 20)),
            INT32_MAX, (SDL_Color){0, 0, 0, colour.a});
    }
    put(canvas, cached, at, INT32_MAX, colour);
}

void font_draw_clipped(Font *font, Canvas *canvas, Vec2 at, float width, SDL_Color colour,
                       const char *text) {
    put(canvas, texture_of(font, text, 0), at, (int)width, colour);
}

float font_draw_wrapped(Font *font, Canvas *canvas, Vec2 at, float width, SDL_Color colour,
                        const char *text) {
    const Cached *cached = texture_of(font, text, int_max(1, (int)width));
    put(canvas, cached, at, INT32_MAX, colour);
    return (float)cached->height;
}

#define FONT_SHARE_OF_HEIGHT (15.0f / 720)
#define FONT_SHARE_OF_WIDTH (15.0f / 1200)
#define LEAST_READABLE 11.0f // pixels
#define SMALL_FONT 0.82f
#define HEADING_FONT 1.5f
#define LARGE_FONT 3.4f

bool fonts_fit(Fonts *fonts, SDL_Renderer *renderer, Vec2 size, float scale, Error *error) {
    float usual = float_min(size.y * FONT_SHARE_OF_HEIGHT, size.x * FONT_SHARE_OF_WIDTH);
    float most = float_min(size.x / LEAST_LINES_ACROSS, size.y / LEAST_LINES_DOWN) / LINE_TO_FONT;
    int pixels = int_max(
        8, int_min(round_to_int(scale * float_max(LEAST_READABLE, usual)), floor_to_int(most)));
    if (pixels == fonts->pixels) {
        return true;
    }
    fonts_close(fonts);
    fonts->pixels = pixels;
    fonts->small = font_open(renderer, round_to_int(SMALL_FONT * (float)pixels), false, error);
    fonts->body = font_open(renderer, pixels, false, error);
    fonts->heading = font_open(renderer, round_to_int(HEADING_FONT * (float)pixels), true, error);
    fonts->large = font_open(renderer, round_to_int(LARGE_FONT * (float)pixels), true, error);
    fonts->line = fonts->body ? font_height(fonts->body) : 1;
    return fonts->small && fonts->body && fonts->heading && fonts->large;
}

void fonts_close(Fonts *fonts) {
    font_close(fonts->small);
    font_close(fonts->body);
    font_close(fonts->heading);
    font_close(fonts->large);
    *fonts = (Fonts){0};
}
