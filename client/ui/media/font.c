#include "client/ui/media/font.h"

#include "client/ui/media/face.h"
#include "common/base/alloc.h"

#include <SDL_ttf.h>
#include <string.h>

enum {
    CACHED_TEXTS = 256
};

// Most text stays the same from frame to frame, so each string is drawn into a texture once.
typedef struct Cached {
    char *text;
    SDL_Texture *texture;
    int wrap, width, height; // the first is zero for one line
    uint64_t used;
} Cached;

struct Font {
    SDL_Renderer *renderer;
    TTF_Font *face;
    uint64_t uses;
    Cached cache[CACHED_TEXTS];
};

Font *font_open(SDL_Renderer *renderer, int pixels, bool is_bold, Error *error) {
    TTF_Font *face = TTF_Init() == 0 ? face_open(pixels, is_bold) : NULL;
    if (!face) {
        error_format(error, "no font was found; install one, such as DejaVu Sans");
        return NULL;
    }
    Font *font = ALLOC(Font, 1);
    font->renderer = renderer;
    font->face = face;
    return font;
}

static void evict(Cached *cached) {
    if (cached->texture) {
        SDL_DestroyTexture(cached->texture);
    }
    free(cached->text);
    *cached = (Cached){0};
}

void font_close(Font *font) {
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
    for (Cached *cached = font->cache; cached < font->cache + CACHED_TEXTS; cached++) {
        if (cached->text && cached->wrap == wrap && strcmp(cached->text, text) == 0) {
            cached->used = ++font->uses;
            return cached;
        }
        oldest = cached->used < oldest->used ? cached : oldest;
    }
    evict(oldest);
    *oldest = (Cached){.text = alloc_text(text), .wrap = wrap, .used = ++font->uses};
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
    return (float)TTF_FontHeight(font->face);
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
