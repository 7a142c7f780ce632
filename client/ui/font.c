#include "client/ui/font.h"

#include "common/base/alloc.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <string.h>

enum {
    CACHED_TEXTS = 128
};

// Most text stays the same from frame to frame, so each string is drawn into a texture once.
typedef struct Cached {
    char *text;
    SDL_Texture *texture;
    int width, height;
    uint64_t used;
} Cached;

struct Font {
    SDL_Renderer *renderer;
    TTF_Font *face;
    uint64_t uses;
    Cached cache[CACHED_TEXTS];
};

static TTF_Font *open_system_face(int pixels) {
    FcConfig *config = FcInitLoadConfigAndFonts();
    FcPattern *wanted = FcNameParse((const FcChar8 *)"DejaVu Sans,sans-serif");
    FcConfigSubstitute(config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcPattern *found = FcFontMatch(config, wanted, &result);
    FcChar8 *path = NULL;
    TTF_Font *face = NULL;
    if (found) {
        face = FcPatternGetString(found, FC_FILE, 0, &path) == FcResultMatch
                   ? TTF_OpenFont((const char *)path, pixels)
                   : NULL;
        FcPatternDestroy(found);
    }
    FcPatternDestroy(wanted);
    FcConfigDestroy(config);
    return face;
}

Font *font_open(SDL_Renderer *renderer, int pixels, Error *error) {
    TTF_Font *face = TTF_Init() == 0 ? open_system_face(pixels) : NULL;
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

static const Cached *texture_of(Font *font, const char *text) {
    Cached *oldest = font->cache;
    for (Cached *cached = font->cache; cached < font->cache + CACHED_TEXTS; cached++) {
        if (cached->text && strcmp(cached->text, text) == 0) {
            cached->used = ++font->uses;
            return cached;
        }
        oldest = cached->used < oldest->used ? cached : oldest;
    }
    evict(oldest);
    *oldest = (Cached){.text = alloc_text(text), .used = ++font->uses};
    SDL_Surface *surface =
        TTF_RenderUTF8_Blended(font->face, text, (SDL_Color){255, 255, 255, 255});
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
    return (float)texture_of(font, text)->width;
}

void font_draw(Font *font, Canvas *canvas, Vec2 at, SDL_Color colour, const char *text) {
    const Cached *cached = texture_of(font, text);
    if (cached->texture) {
        canvas_flush(canvas);
        SDL_SetTextureColorMod(cached->texture, colour.r, colour.g, colour.b);
        SDL_SetTextureAlphaMod(cached->texture, colour.a);
        SDL_RenderCopy(
            font->renderer, cached->texture, NULL,
            &(SDL_Rect){round_to_int(at.x), round_to_int(at.y), cached->width, cached->height});
    }
}

// How many bytes of `line`, which has no line feed, go on one row.
static size_t row_length(const Font *font, const char *line, float width) {
    int letters = 0;
    TTF_MeasureUTF8(font->face, line, (int)width, NULL, &letters);
    size_t end = 0;
    for (letters = int_max(letters, 1); line[end] && letters > 0; letters--) {
        for (end++; (line[end] & 0xc0) == 0x80;) {
            end++;
        }
    }
    size_t space = end;
    while (line[end] && space > 0 && line[space] != ' ') {
        space--;
    }
    return space > 0 ? space : end;
}

float font_draw_wrapped(Font *font, Canvas *canvas, Vec2 at, float width, SDL_Color colour,
                        const char *text) {
    float height = 0;
    while (*text) {
        char *row = alloc_text_from((Bytes){(const uint8_t *)text, strcspn(text, "\n")});
        size_t length = row_length(font, row, width);
        row[length] = '\0';
        if (canvas) {
            font_draw(font, canvas, vec2(at.x, at.y + height), colour, row);
        }
        free(row);
        text += length + (text[length] == ' ' || text[length] == '\n');
        height += 1.1f * font_height(font);
    }
    return height;
}
