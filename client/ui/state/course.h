// The places that the squad was last sent to, in turn.
#pragma once

#include "client/ui/state/selection.h"

typedef struct Course {
    int count;
    Order orders[MAX_QUEUED_ORDERS];
    Selection selection;
    Micros given;
} Course;

// For each order that has been sent.
void course_note_order(Course *course, const Order *order, const Selection *selection, Micros now);

// Drops each place as the squad gets to it, and all once it has stopped. Returns the soldier whom
// the course starts from, or NULL if no places are left.
const Sprite *course_follow(Course *course, const Playback *playback, uint32_t squad, Micros now);

// For a place that the squad will not get to.
void course_skip(Course *course);

void course_clear(Course *course);
