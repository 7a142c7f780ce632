// Files into and out of a browser: keys and saves both ways, and worlds and recordings in.
#pragma once

#include "client/ui/ui.h"

// Once a frame: takes a file that was dropped on the page, or chosen.
void files_update(Ui *ui);
