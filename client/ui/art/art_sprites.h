// The sprites, portraits and sounds that a world gives its units, gear, objects and speakers.
#pragma once

#include "client/ui/art/art.h"
#include "client/ui/state/camera.h"

// Each is NULL if the world has none, or it has not come. Good until the next update.
const Look *art_look(const Art *art, LookSubject subject, const char *name, LookRole role);
const Look *art_unit_look(const Art *art, uint32_t unit, LookRole role);
const Look *art_gear_look(const Art *art, uint32_t gear, LookRole role);
const Look *art_object_look(const Art *art, int object, LookRole role); // by name, or else type
const Look *art_speaker_look(const Art *art, LookRole role);            // of whoever is talking

// In the world. `facing` is a unit vector. NULL draws nothing.
bool art_draw_look(const Art *art, const Look *look, const Camera *camera, Vec2 at, Vec2 facing);

// In a box of the window's pixels, as large as fits: a portrait, or an item's picture.
bool art_draw_in_box(const Art *art, const Look *look, Box box);

// A soldier with its weapon, a grenade or a target, but nothing that tells its side or health.
bool art_draw_entity(const Art *art, const Camera *camera, const ViewEntity *entity, Vec2 at,
                     Vec2 facing, bool is_walking);

// True too if a layer shows it.
bool art_draw_object(const Art *art, const Camera *camera, int object);

// NULL for NULL. A reload frees the samples at the next update, so a mixer must copy them.
const Wave *art_sound(const Art *art, const Look *look);
