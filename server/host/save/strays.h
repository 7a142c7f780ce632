// Telling the operator of saved progress that the world no longer has a place for.
#pragma once

#include "common/base/findings.h"
#include "common/os/log.h"
#include "server/store/saved.h"

// Of `saved`, only the players are looked at.
void strays_find(const Saved *saved, const Flags *flags, const Atlas *atlas, Findings *findings);
