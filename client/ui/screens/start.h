// The screens before a game: the start, and choosing a world to play alone or to host.
#pragma once

#include "client/ui/gui/widgets.h"

#define MENU_HEIGHT 26.0f

void draw_start(const Ui *ui);
void draw_host(const Ui *ui);
void draw_worlds(const Ui *ui);

// To go on with the chosen world's game, or to begin again.
void draw_saved_world(const Ui *ui);
Column draw_title(const Ui *ui, const char *subtitle);

// The room to the right of the first buttons.
Column beside(const Ui *ui, Column column);
void draw_remark(const Ui *ui, Column *side, SDL_Color colour, const char *text);
void draw_name_field(const Ui *ui, Column *column, Click submit);
