// The prompt on the object that the leader is facing.
#pragma once

#include "client/ui/ui.h"

void draw_prompt(Ui *ui);
