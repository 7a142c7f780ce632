// What an object's properties say that it is: whose, how strong, what it watches and what it fires.
#pragma once

#include "server/sim/state.h"

// `teams` has the world's names for them, and then NULL if they are fewer than MAX_TEAMS. It gives
// a team and no side. On failure it says what is wrong, and `traits` has the usual in place of
// that.
bool traits_read(const LevelObject *object, const Armoury *armoury, const char *const *teams,
                 Traits *traits, Error *error);
bool traits_check(const LevelObject *object, const Armoury *armoury, const char *const *teams,
                  Error *error);
