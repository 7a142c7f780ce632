// What walls stop: light, a blast, a hostile's sight, and the squad's own, beyond which is fog.
#pragma once

#include "client/ui/media/veil.h"
#include "client/ui/ui.h"

// The ground that a blast would cover, with an edge.
void draw_reach(const Ui *ui, Circle blast, SDL_Color colour);

// Light on the floor, which stops at walls and fades with distance as a glow or a pool does.
void draw_light(const Ui *ui, Stamp stamp, Circle light, SDL_Color colour);

enum {
    MOST_CONES = 32 // of soldiers, and as many of objects
};

// `facing` is in turns, and `field_of_view` in degrees.
void draw_cone(const Ui *ui, Circle sight, float facing, float field_of_view, SDL_Color colour);

// Where each hostile that has noticed nothing is looking.
void draw_view_cones(const Ui *ui);

// Where a soldier sees from: just past the door, if it is peeking.
Vec2 eye_of_soldier(const Ui *ui, const Sprite *soldier);

// Makes the fog's veil, and leaves it to be laid. False if there is none.
bool fog_prepare(const Ui *ui, SDL_Color colour);
