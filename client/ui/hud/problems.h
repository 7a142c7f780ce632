// For an author: what is wrong with the world that is being played, and what its scripts print. The
// client's own server keeps that in a file.
#pragma once

#include "client/ui/gui/widgets.h"
#include "common/os/path.h"

// Zeroed is none.
typedef struct Problems {
    Path path;
    Micros next_look;
    char text[12288];
    bool is_hidden; // until it changes
} Problems;

// Gives the path to tell the server, or NULL if there is nowhere.
const char *problems_begin(Problems *problems);

void problems_update(Problems *problems, Micros now);
void draw_problems(const Ui *ui);
