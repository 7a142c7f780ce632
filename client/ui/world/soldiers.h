// Soldiers and targets: their figures and strides, and the badges of health and marks beside them.
// Sides differ by shape as well as by colour: friends have round shoulders and helmets, and enemies
// square ones and hoods. The weapon and the kit come from the unit's figures.
#pragma once

#include "client/ui/ui.h"

#define FIGURE_SCALE 1.28f // shoulders are wider than the circle that a body takes up

typedef struct Pose {
    Circle place; // in pixels
    Vec2 facing;
    Vec2 stride; // how far the left foot is ahead, in radii
    SDL_Color colour;
    bool is_enemy, leads;
    SDL_Color helmet; // zeroed for the same
    Stamp emblem;     // on that, or zero
} Pose;

void draw_figure(const Ui *ui, const Unit *unit, const Gear *weapon, const Pose *pose);
void draw_fallen_figure(const Ui *ui, Circle place, Vec2 facing, SDL_Color colour);

// It falls down and to the right, as the walls' do.
void draw_shadow(const Ui *ui, Circle place);

typedef struct Arms {
    Stamp stamp;
    Noise noise;
    float muzzle; // how far ahead it ends, in radii of the figure that holds it
} Arms;

Arms arms_of(const Gear *weapon);

typedef struct Gait {
    EntityId id;
    Vec2 at, heading;
    float phase;      // in turns
    float vigour;     // from 0, standing, to 1
    float fallen_for; // seconds
} Gait;

// Zeroed is ready. Two whose slots clash only lose their stride.
typedef struct Gaits {
    Gait all[MAX_SPRITES];
} Gaits;

void gaits_update(Gaits *gaits, const Playback *playback, float seconds);

void draw_entities(const Ui *ui);

// A bar over that place, unless `share` is whole.
void draw_health(const Ui *ui, Circle place, float share, SDL_Color colour);

// The letter of a go-code, on a disc.
void draw_code_badge(const Ui *ui, Vec2 at, int code);
void draw_badges(const Ui *ui);
