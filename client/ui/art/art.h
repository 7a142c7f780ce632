// client/ui/art: a world's own art in the window. Each function that draws says whether it did, so
// that the caller can draw the default look instead. They draw straight to the renderer, so flush
// the canvas first.
//
//   art_layers    the map, under and over the soldiers
//   art_sprites   units, gear, objects and speakers: their sprites, portraits and sounds
//   art           what has come so far;  textures: its images, as the renderer has them
#pragma once

#include "client/core/session.h"
#include "client/ui/art/textures.h"

// Zeroed has no art, and every function takes that. Release with art_close, before the renderer.
typedef struct Art {
    ArtFetch *fetch;
    const Session *session;
    Textures map, looks;
    int64_t time_ms; // for animations
    bool has_map;    // all of its layers' images
    bool
        has_ground; // those include tiles or an image under the soldiers, which replace the default
    bool *is_pictured; // by object: a layer has it as a tile object
} Art;

// For a session that has just been started, or opened on the recording at `replay_path`.
void art_open(Art *art, Session *session, const char *replay_path);
void art_close(Art *art); // after the session's last update

// Each frame, between the session's update and any drawing.
void art_update(Art *art, SDL_Renderer *renderer, Micros now);

ArtProgress art_progress(const Art *art);
