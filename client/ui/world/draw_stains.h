// Scorches, blood, bullet holes, and the bodies that the server no longer shows.
#pragma once

#include "client/ui/ui.h"

void draw_stains(Ui *ui);
