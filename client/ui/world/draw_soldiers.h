// Soldiers and targets, the fallen under the rest.
#pragma once

#include "client/ui/ui.h"

void draw_entities(Ui *ui);
