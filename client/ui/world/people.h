// The people who stand about a map. Each looks as their name says, and is labelled with it.
#pragma once

#include "client/ui/ui.h"

typedef struct Features {
    SDL_Color skin, hair, clothes;
    bool has_beard;
} Features;

Features features_of(const char *name);

// `place` is in pixels.
void draw_person(const Ui *ui, const LevelObject *person, Circle place);
void draw_people_labels(const Ui *ui);
