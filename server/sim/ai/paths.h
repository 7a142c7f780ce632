// Finding the paths that soldiers are queueing for, within the tick's search budget. The desks
// share that equally, so long searches hold up only each other.
#pragma once

#include "server/sim/state.h"

void paths_open(Sim *sim);
void paths_close(Sim *sim);
void paths_unshare(Sim *sim);
void paths_serve(Sim *sim);
// After the ground has been patched, or `is_new`.
void paths_follow_ground(Sim *sim, bool is_new);
int64_t paths_work_done(const Sim *sim);
