// The minimap, with who and what is on it, and the part that the window shows.
#pragma once

#include "client/ui/ui.h"

// Returns the height that it takes.
float draw_minimap(Ui *ui);
