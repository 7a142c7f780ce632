// The images of one shelf as textures, and drawing parts of them.
#pragma once

#include "client/core/art/shelf.h"
#include "protocol/types/art_view.h"

#include <SDL.h>

// Zeroed is empty. Release with textures_free, before the renderer goes.
typedef struct Textures {
    SDL_Renderer *renderer; // not owned
    uint32_t serial;        // of the shelf
    SDL_Texture **by_file;  // NULL for a sound, or an image that has not come
    int count, ready_count;
    bool has_failed; // the renderer would not take one
} Textures;

// Makes those that have come since, and drops all if the shelf has another list.
void textures_follow(Textures *textures, SDL_Renderer *renderer, const Shelf *shelf);
void textures_free(Textures *textures);

// The quad is in the window's pixels. False if its image is not there.
bool textures_draw(const Textures *textures, const ArtQuad *quad);
