// common/base: small pure building blocks that every other folder may use.
#pragma once

#include "common/base/alloc.h"   // memory that is there or ends the process
#include "common/base/bitgrid.h" // one bit a cell, read 64 at a time
#include "common/base/box.h"
#include "common/base/crew.h"      // work that threads may share
#include "common/base/error.h"     // a failure, in words
#include "common/base/findings.h"  // faults that do not stop the work
#include "common/base/groups.h"    // disjoint sets
#include "common/base/guess.h"     // the name that was meant
#include "common/base/hash.h"      // FNV-1a
#include "common/base/pointgrid.h" // what is near a point
#include "common/base/progress.h"  // news of long work
#include "common/base/rng.h"       // seeded random numbers
#include "common/base/scalar.h"    // min, max, clamp
#include "common/base/text.h"      // UTF-8 that is safe to show
#include "common/base/tick.h"      // a counter that may wrap
#include "common/base/vec2.h"      // points, directions and segments
