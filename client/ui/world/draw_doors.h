// Doors: shut, locked, swinging, open or blown.
#pragma once

#include "client/ui/ui.h"

void draw_doors(Ui *ui);
