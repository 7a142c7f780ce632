// The ways that are pointed out: where the objective is and, for debugging, each soldier's path,
// slot and lane as the server reports them.
#pragma once

#include "client/ui/ui.h"

void draw_arrow(Canvas *canvas, Circle place, Vec2 facing, SDL_Color colour);

typedef struct ObjectiveMarker {
    Circle area; // with no radius, a point
    SDL_Color colour;
    bool is_optional;
} ObjectiveMarker;

// Of the objectives that are still to do. Returns how many.
int list_markers(const Ui *ui, ObjectiveMarker markers[1 + MAX_GAUGES]);
void draw_objective_markers(const Ui *ui);

void draw_paths(const Ui *ui);
