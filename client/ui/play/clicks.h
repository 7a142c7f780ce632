// What each button, field and row does when it is clicked or chosen.
#pragma once

#include "client/ui/ui.h"

void ui_click(Ui *ui, const Hotspot *clicked);

// An arrow or the D-pad: it turns the setting that has the focus, or moves the focus.
void ui_nudge(Ui *ui, const Hotspot *focused, Vec2 way);
