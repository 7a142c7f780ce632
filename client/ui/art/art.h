// A world's own art in the window: its map's layers, and its sprites, portraits and sounds. Each
// function that draws says whether it did, so that the caller can draw the default look instead.
// They draw straight to the renderer, so flush the canvas first.
#pragma once

#include "client/core/session_state.h"
#include "client/ui/media/camera.h"

#include <SDL.h>

// Zeroed is empty. Release with textures_free, before the renderer goes.
typedef struct Textures {
    SDL_Renderer *renderer; // not owned
    uint32_t serial;        // of the shelf
    SDL_Texture **by_file;  // NULL for a sound, or an image that has not come
    int count, ready_count;
    bool has_failed; // the renderer would not take one
} Textures;

// Zeroed has no art, and every function takes that. Release with art_close, before the renderer.
typedef struct Art {
    ArtFetch *fetch;
    const Session *session;
    Textures map, looks;
    int64_t time_ms; // for animations
    bool has_map;    // all of its layers' images
    bool has_ground; // those include some under the soldiers, which replace the default
    int *piece_of;   // by object: one more than the number of its tile object, or zero
    bool is_shown[MAX_ART_LAYERS]; // as the script now has them
} Art;

// For a session that has just been started, or opened on the recording at `replay_path`.
void art_open(Art *art, Session *session, const char *replay_path);
void art_close(Art *art); // after the session's last update

// Each frame, between the session's update and any drawing.
void art_update(Art *art, SDL_Renderer *renderer, Micros now);

ArtProgress art_progress(const Art *art);

// If the art `has_ground`, those under the soldiers replace the default floor and walls. Otherwise
// they go on top of them.
void art_draw_layers(const Art *art, const Camera *camera, ArtDepth depth);

// The same for one box of the world, whose cells are taken from `shift` further on.
void art_draw_patch(const Art *art, const Camera *camera, Box box, Vec2 shift);

// Whether the script has shown or hidden a tile of the ground's picture at that point.
bool art_is_redrawn_at(const Art *art, Vec2 at);

// Each is NULL if the world has none, or it has not come. Good until the next update.
const Look *art_look(const Art *art, LookSubject subject, const char *name, LookRole role);
const Look *art_unit_look(const Art *art, uint32_t unit, LookRole role);
const Look *art_gear_look(const Art *art, uint32_t gear, LookRole role);
const Look *art_object_look(const Art *art, int object, LookRole role); // by name, or else type
const Look *art_speaker_look(const Art *art, LookRole role);            // of whoever is talking

// In a box of the window's pixels, as large as fits: a portrait, or an item's picture.
bool art_draw_in_box(const Art *art, const Look *look, Box box);

// A soldier with its weapon, a grenade or a target, but nothing that tells its side or health.
bool art_draw_entity(const Art *art, const Camera *camera, const ViewEntity *entity, Vec2 at,
                     Vec2 facing, bool is_walking);

// True too if a layer shows it.
bool art_draw_object(const Art *art, const Camera *camera, int object, Vec2 at);

// NULL for NULL. A reload frees the samples at the next update, so a mixer must copy them.
const Wave *art_sound(const Art *art, const Look *look);
