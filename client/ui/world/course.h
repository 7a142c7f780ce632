// The ways that are pointed out: where the squad has been sent, where the objective is and, for
// debugging, each soldier's path, slot and lane as the server reports them.
#pragma once

#include "client/ui/play/selection.h"

typedef struct Course {
    int count;
    Order orders[MAX_QUEUED_ORDERS];
    Selection selection;
    Micros given;
    Vec2 from; // where the first of them is now
} Course;

// For each order that has been sent.
void course_note_order(Course *course, const Order *order, const Selection *selection, Micros now);

// Drops each place as the squad gets to it, and all once it has stopped.
void course_follow(Course *course, const Playback *playback, uint32_t squad, Micros now);

// For a place that the squad will not get to.
void course_skip(Course *course);

void draw_arrow(Canvas *canvas, Circle place, Vec2 facing, SDL_Color colour);
void draw_course(const Ui *ui);
typedef struct ObjectiveMarker {
    Circle area; // with no radius, a point
    SDL_Color colour;
    bool is_optional;
} ObjectiveMarker;

// Of the objectives that are still to do. Returns how many.
int list_markers(const Ui *ui, ObjectiveMarker markers[1 + MAX_GAUGES]);
void draw_objective_markers(const Ui *ui);

void draw_plans(const Ui *ui);
