// What walls stop: light, a blast, a hostile's sight, and the squad's own, beyond which is fog.
#pragma once

#include "client/ui/ui.h"

// The ground that a blast would cover, with an edge.
void draw_reach(const Ui *ui, Circle blast, SDL_Color colour);

// Light on the floor, which fades with distance and stops at walls.
void draw_light(const Ui *ui, Circle light, SDL_Color colour);

enum {
    MOST_CONES = 32 // of soldiers, and as many of objects
};

// `facing` is in turns, and `field_of_view` in degrees.
void draw_cone(const Ui *ui, Circle sight, float facing, float field_of_view, SDL_Color colour);

// Where each hostile that has noticed nothing is looking.
void draw_view_cones(const Ui *ui);

enum {
    FOG_STAGES = 2
};

typedef struct Fog {
    SDL_Texture *stages[FOG_STAGES];
} Fog;

void fog_free(Fog *fog);

void draw_fog(const Ui *ui);
