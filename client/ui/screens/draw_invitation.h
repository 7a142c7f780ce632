#pragma once

#include "client/ui/ui.h"

// What a host gives to friends.
void draw_invitation(Ui *ui);
