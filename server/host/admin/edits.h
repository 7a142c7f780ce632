// What an operator's edit does to the running game, once it is in the save.
#pragma once

#include "server/host/state.h"

void edits_carry_out(Host *host, const Edit *edit);
