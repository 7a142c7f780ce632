// Shots, hits and soldiers' plans as flat lists of numbers. Each item says how long it is, so a
// reader can skip kinds and trailing numbers that it does not know.
#pragma once

#include "protocol/codec/message.h"

enum {
    MAX_EFFECT_NUMBERS = 10,
    MAX_PLAN_NUMBERS = 5 + 2 * MAX_PLAN_POINTS
};

// Writes a shot or a hit for the snapshot of tick `now`. Returns how many numbers that took.
int effect_write(const Event *event, Tick now, int32_t *numbers);

// Takes the next effect that this version knows off `list`. A hit comes without its `at`.
bool effect_read(Ints *list, Tick now, Event *event);

int plan_write(const SoldierPlan *plan, int32_t *numbers);
bool plan_read(Ints *list, SoldierPlan *plan);
