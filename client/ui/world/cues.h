// What a script stages: effects, a move of the camera, sounds, and the loops that a map plays.
#pragma once

#include "client/ui/ui.h"

enum {
    MAX_CUES = 32 // shown at once; a new one replaces the oldest
};

typedef struct StagedCue {
    Cue kind;
    Vec2 at;
    Micros began; // zero for none
} StagedCue;

// Zeroed is ready.
typedef struct Cues {
    StagedCue all[MAX_CUES];
    int next;
    Vec2 look_at;
    Micros look_until; // zero while the camera is the player's
} Cues;

void cues_take(Ui *ui, const Event *event);

// Once a frame, in a game or not.
void cues_update(Ui *ui, float seconds);
void draw_cues(const Ui *ui);
