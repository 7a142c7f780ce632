// The network's graph and figures.
#pragma once

#include "client/ui/ui.h"

// It measures even while hidden, so that the figures are right as soon as they are shown.
void draw_network(Ui *ui);
