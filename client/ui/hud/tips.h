// Words beside things in the world: the prompt on what the leader faces, and the pointer's tip.
#pragma once

#include "client/ui/ui.h"

void draw_prompt(const Ui *ui);

void draw_tip(const Ui *ui);
