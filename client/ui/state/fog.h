// The textures that the fog is blurred through, each half the size of the one before.
#pragma once

#include <SDL.h>
#include <stdbool.h>

#define FOG_HEIGHT 272 // of the first, in its own pixels

enum {
    FOG_STAGES = 2
};

typedef struct Fog {
    SDL_Texture *stages[FOG_STAGES];
} Fog;

// Makes them again if `width` has changed. False if the renderer cannot draw into a texture.
bool fog_fit(Fog *fog, SDL_Renderer *renderer, int width);

void fog_free(Fog *fog);
