// Telling the operator of saved progress that the world no longer has a place for.
#pragma once

#include "common/base/findings.h"
#include "common/os/log.h"
#include "server/store/saved.h"

void strays_log(const Saved *saved, const Atlas *atlas, const Log *log);

// Those among the flags that the old world could set.
void strays_find_after_reload(const Flags *flags, const Atlas *old, const Atlas *new,
                              Findings *findings);
