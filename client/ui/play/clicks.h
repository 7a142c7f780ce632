// What each button, field and row does when it is clicked or chosen.
#pragma once

#include "client/ui/ui.h"

void ui_click(Ui *ui, const Hotspot *spot);
