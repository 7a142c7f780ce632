// Judges a Stage with geometry of its own, in doubles, sharing no code with what it judges.
#pragma once

#include "tests/support/stage.h"

void referee_begin(Stage *stage);

// Call it after each step, with the bodies as they were before it.
void referee_watch(Stage *stage, const BodyReport *before);

// From a point to the nearest tile that stops bodies, if that is under `reach`; else `reach`.
double referee_clearance(const Level *level, Vec2 at, double reach);

double referee_distance_to_segment(Vec2 from, Vec2 to, Vec2 point);
