// Shots, hits and soldiers' plans as flat lists of numbers. Each item starts with its length.
#pragma once

#include "protocol/codec/message.h"

enum {
    MAX_EFFECT_NUMBERS = 10,
    MAX_PLAN_NUMBERS = 5 + 2 * MAX_PLAN_POINTS
};

// Writes a shot or a hit for the snapshot of tick `now`. Returns how many numbers that took.
int effect_write(const Event *event, Tick now, int32_t *numbers);

// Takes the next effect off `list`; false at its end, or at anything else. A hit comes without its
// `at`.
bool effect_read(Ints *list, Tick now, Event *event);

int plan_write(const SoldierPlan *plan, int32_t *numbers);
bool plan_read(Ints *list, SoldierPlan *plan);
