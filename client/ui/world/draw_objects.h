// Chests, signs, people, props and portals.
#pragma once

#include "client/ui/ui.h"

void draw_objects(Ui *ui);
