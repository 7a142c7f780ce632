// Tiles that have changed, on a map whose ground is its author's own picture. Each borrows the
// picture of the nearest tile that was drawn as what it now is.
#pragma once

#include "client/ui/ui.h"

// After the layers that are under the soldiers.
void draw_patches(const Ui *ui);
