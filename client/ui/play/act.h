// What each action does, whichever key or button asked for it.
#pragma once

#include "client/ui/ui.h"

void ui_act(Ui *ui, Action action);
void click_act(Ui *ui, int action);
