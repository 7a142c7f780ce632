// Grenades in the air and on the ground, and their smoke.
#pragma once

#include "client/ui/ui.h"

// `height` is in units above the ground. Returns where that is drawn, in pixels.
static inline Vec2 pixel_in_air(const Ui *ui, Vec2 at, float height) {
    return camera_to_pixels(&ui->camera, vec2(at.x, at.y - 0.7f * height));
}

void draw_grenades(Ui *ui);
void draw_clouds(Ui *ui);
