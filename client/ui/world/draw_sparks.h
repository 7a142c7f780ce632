// Tracers, hits, blows, deaths, and the markers of orders and pings.
#pragma once

#include "client/ui/media/canvas.h"
#include "client/ui/state/sparks.h"

void draw_sparks(const Sparks *sparks, Canvas *canvas, const Camera *camera,
                 const Playback *playback, const Welcome *looks);
void draw_markers(const Sparks *sparks, Canvas *canvas, const Camera *camera, Micros now);
