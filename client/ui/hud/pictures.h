// Icons and portraits, by name: the world's own where it has one, and otherwise one made of stamps.
#pragma once

#include "client/ui/ui.h"

// Of a picture, an item, a weapon or a unit. `colour` is for one that has none of its own.
void draw_icon(const Ui *ui, const char *name, Box box, SDL_Color colour);

// Of a unit or a speaker. Each name has a face of its own, which goes by its last word, so that a
// promotion does not change it. The box is square.
void draw_portrait(const Ui *ui, const char *subject, const char *name, Box box, SDL_Color colour);

void draw_emblem(const Ui *ui, uint32_t squad, Circle place);

static inline const char *last_word(const char *text) {
    const char *space = SDL_strrchr(text, ' ');
    return space ? space + 1 : text;
}
