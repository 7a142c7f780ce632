// server/formats: files that people write, read into the simulation's own types.
#pragma once

#include "server/formats/arena.h" // the built-in map
#include "server/formats/atlas_file.h"
#include "server/formats/map_file.h"
#include "server/formats/map_render.h"
#include "server/formats/map_report.h"   // what was made of one
#include "server/formats/moving_ai.h"    // the Moving AI benchmarks' maps and queries
#include "server/formats/sandbox.h"      // a map in any format
#include "server/formats/scenario_run.h" // a scripted run
#include "server/formats/text_grid.h"    // a map typed as text
#include "server/formats/tiled/tiled.h"  // Tiled's TMX and JSON
#include "server/formats/verify.h"       // re-running a recording
