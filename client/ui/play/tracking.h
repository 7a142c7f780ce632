// Whom the camera follows.
#pragma once

#include "client/ui/ui.h"

// The camera follows the first selected soldier, who is also the one that is driven. With the whole
// squad down it stays; with no squad at all it shows the middle of what is in view.
void tracking_update(Ui *ui, float seconds);
