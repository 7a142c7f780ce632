// A dialogue, and its answers.
#pragma once

#include "client/ui/ui.h"

void draw_talk(const Ui *ui);
