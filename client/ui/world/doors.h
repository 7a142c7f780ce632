// The map's doors: where each hangs, and how far it has swung.
#pragma once

#include "client/ui/ui.h"

typedef struct HungDoor {
    int object; // its place in the level
    Box box;
    Vec2 across; // along its leaf, when shut
    float half_width;
    float swing; // from 0, shut, to 1 or -1, open to the right or the left of `across`
} HungDoor;

// Zeroed is empty. Release with doors_free.
typedef struct Doors {
    HungDoor *all;
    int count;
    uint32_t version; // of the objects that they were hung from
} Doors;

// For a new map.
void doors_hang(Doors *doors, const Session *session);
void doors_follow(Doors *doors, const Session *session); // once a frame: they can come and go
void doors_free(Doors *doors);

// Once a frame. A door opens away from the nearest soldier.
void doors_swing(Doors *doors, const Status *status, const Playback *playback, float seconds);

// The one that a click at that point means, or NULL.
const HungDoor *doors_at(const Doors *doors, Vec2 point);

void draw_doors(const Ui *ui);
