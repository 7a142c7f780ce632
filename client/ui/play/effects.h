// What an event sets off once the picture has got to it: its sound, its stain and its shake.
#pragma once

#include "client/ui/ui.h"

void effects_update(Ui *ui, float seconds);
