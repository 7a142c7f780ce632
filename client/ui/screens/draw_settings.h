// The settings, and the list of keys.
#pragma once

#include "client/ui/ui.h"

void draw_settings(Ui *ui);
void draw_keys(Ui *ui);
