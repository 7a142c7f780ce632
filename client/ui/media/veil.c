#include "client/ui/media/veil.h"

static SDL_Texture *make_target(SDL_Renderer *renderer, int width, int height) {
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888,
                                             SDL_TEXTUREACCESS_TARGET, width, height);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_NONE);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    return texture;
}

bool veil_begin(Veil *veil, Canvas *canvas, Vec2 window, int height, SDL_Color colour) {
    SDL_Renderer *renderer = canvas->renderer;
    int width = 4 * ceil_to_int(window.x / window.y * (float)height / 4);
    int old_width = 0;
    canvas_flush(canvas);
    SDL_QueryTexture(veil->drawn, NULL, NULL, &old_width, NULL);
    if (old_width != width) {
        veil_free(veil);
        *veil = (Veil){make_target(renderer, width, height),
                       make_target(renderer, width / 2, height / 2)};
    }
    if (!veil->drawn || !veil->halved) {
        return false;
    }
    SDL_SetRenderTarget(renderer, veil->drawn);
    SDL_RenderSetScale(renderer, (float)width / window.x, (float)height / window.y);
    SDL_SetRenderDrawColor(renderer, colour.r, colour.g, colour.b, colour.a);
    SDL_RenderClear(renderer);
    return true;
}

void veil_end(Veil *veil, Canvas *canvas) {
    canvas_flush(canvas);
    SDL_SetRenderTarget(canvas->renderer, veil->halved);
    SDL_RenderCopy(canvas->renderer, veil->drawn, NULL, NULL);
    SDL_SetRenderTarget(canvas->renderer, NULL);
}

void veil_lay(const Veil *veil, Canvas *canvas, SDL_BlendMode mode) {
    Vec2 scale;
    canvas_flush(canvas);
    SDL_RenderGetScale(canvas->renderer, &scale.x, &scale.y);
    SDL_RenderSetScale(canvas->renderer, 1, 1);
    SDL_SetTextureBlendMode(veil->halved, mode);
    SDL_RenderCopy(canvas->renderer, veil->halved, NULL, NULL);
    SDL_RenderSetScale(canvas->renderer, scale.x, scale.y);
}

void veil_free(Veil *veil) {
    SDL_DestroyTexture(veil->drawn);
    SDL_DestroyTexture(veil->halved);
    *veil = (Veil){0};
}
