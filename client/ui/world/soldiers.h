// Soldiers and targets: their figures and strides, and the badges of health and marks beside them.
#pragma once

#include "client/ui/ui.h"

typedef struct Gait {
    EntityId id;
    Vec2 at, heading;
    float phase;  // in turns
    float vigour; // from 0, standing, to 1
} Gait;

// Zeroed is ready. Two whose slots clash only lose their stride.
typedef struct Gaits {
    Gait all[MAX_SPRITES];
} Gaits;

void gaits_update(Gaits *gaits, const Playback *playback, float seconds);

void draw_entities(const Ui *ui);

// The letter of a go-code, on a disc.
void draw_code_badge(const Ui *ui, Vec2 at, int code);
void draw_badges(const Ui *ui);
