// The screens before a game: the start, and choosing a world to play alone or to host.
#pragma once

#include "client/ui/gui/widgets.h"

#define MENU_HEIGHT 26.0f

Column draw_title(const Ui *ui, const char *subtitle);

// The room to the right of the first buttons.
Column beside(const Ui *ui, Column column);
void draw_remark(const Ui *ui, Column *side, SDL_Color colour, const char *text);
void draw_name_field(const Ui *ui, Column *column, Click submit);
