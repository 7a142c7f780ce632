// What is about to befall a soldier, or come of it: a friend's time to bleed out, a hostile's
// suspicion, and its call for the alarm.
#pragma once

#include "client/ui/ui.h"

void draw_conditions(const Ui *ui);
