// Muzzle light, tracers, hits, blows, blasts, and the markers of orders and pings.
#pragma once

#include "client/ui/ui.h"

// What shots and blasts light up. It goes under the soldiers.
void draw_flashes(Ui *ui);

void draw_sparks(Ui *ui);
void draw_markers(const Sparks *sparks, Canvas *canvas, const Camera *camera, Micros now);
