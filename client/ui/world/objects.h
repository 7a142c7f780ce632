// What is not a soldier: chests, signs, people, props, portals, grenades and their smoke.
#pragma once

#include "client/ui/ui.h"

// `height` is in units above the ground. Returns where that is drawn.
static inline Vec2 point_in_air(Vec2 at, float height) {
    return vec2(at.x, at.y - 0.7f * height);
}

static inline Vec2 pixel_in_air(const Ui *ui, Vec2 at, float height) {
    return ui_pixel(ui, point_in_air(at, height));
}

// One of the pictures that a map may ask for by a sign's `style`, and the words for using it.
typedef struct SignStyle {
    const char *name;
    Stamp stamp;
    const char *prompt;
} SignStyle;

SignStyle sign_style(const LevelObject *sign);

void draw_grenades(const Ui *ui);
void draw_clouds(const Ui *ui);

typedef enum ObjectTier {
    TIER_SCENERY, // under the fog, as the ground is
    TIER_STANDING,
    TIER_CARRIED, // over the soldiers
} ObjectTier;

void draw_objects(const Ui *ui, ObjectTier tier);
