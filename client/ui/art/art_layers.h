// The map's own layers, as far as the camera shows them.
#pragma once

#include "client/ui/art/art.h"
#include "client/ui/state/camera.h"

// If the art `has_ground`, those under the soldiers replace the default floor and walls. Otherwise
// they go on top of them.
void art_draw_layers(const Art *art, const Camera *camera, ArtDepth depth);
