// What is shown while connecting, and while a map comes.
#pragma once

#include "client/ui/ui.h"

void draw_connection(Ui *ui);
