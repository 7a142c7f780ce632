// The bar of throws, breaches, gifts and go-codes.
#pragma once

#include "client/ui/ui.h"

void draw_tactics(Ui *ui);
