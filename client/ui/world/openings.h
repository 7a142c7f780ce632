// Ways in that must be made: cracked walls, weak walls, and windows that can be broken.
#pragma once

#include "client/ui/ui.h"

typedef struct Opening {
    int object;
    BrokenBy by;
    Box box;
    Vec2 at; // the part of it that is meant
    bool is_whole;
} Opening;

// The one that a click at that point means. A hole in a wall is only floor, but a broken window is
// still a window.
bool openings_find(const Ui *ui, Vec2 point, Opening *opening);

// For a `breakable`.
void draw_opening(const Ui *ui, const LevelObject *breakable);
