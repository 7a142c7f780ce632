// The ground is dimmed where no friendly soldier can see. This is only a picture of the fog: what
// it hides, the server never sent. It is drawn small, halved and stretched, which blurs it.
#pragma once

#include "client/ui/ui.h"

void draw_fog(Ui *ui);
