// Finding what in a world refers to something that it does not have.
#pragma once

#include "common/base/findings.h"
#include "server/world/atlas.h"

// Checks what refers to what, and fills in `settable`. `maps` has each map's objects.
void atlas_review(Atlas *atlas, const Level *maps, Findings *findings);
