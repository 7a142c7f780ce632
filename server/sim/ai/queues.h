// Waiting for a path. Short, middling and long paths each have a desk, with a queue for players and
// one for camps; paths.c serves them. A soldier is in one queue at most.
#pragma once

#include "server/sim/state.h"

enum {
    DESK_COUNT = 3
};

void queues_open(Sim *sim);
void queues_reserve(Sim *sim); // after the roll has grown
void queues_close(Sim *sim);
void queues_unshare(Sim *sim);

// The longest path that a desk looks for. The last has no limit.
float queues_longest_path(int desk);

// Replaces whatever the soldier had asked for; PATH_NONE withdraws it. Until the answer comes, a
// soldier keeps to the route that it has, or stands if it has none.
void queues_request(Sim *sim, int index, PathRequest request);

// Where the path that it has asked for should lead.
Vec2 queues_destination(const Sim *sim, int index);

// Calls the next soldier to the desk, which must have one waiting. NOBODY if that one has
// withdrawn.
int queues_call_next(Sim *sim, int desk);

// Who was called, until it is answered, withdraws, or is passed on to the next desk.
int queues_serving(const Sim *sim, int desk);
void queues_pass_on(Sim *sim, int desk);

int queues_waiting(const Sim *sim, int desk);

// How many ticks the first player at the desk has waited.
Age queues_longest_wait(const Sim *sim, int desk);

uint64_t queues_hash(const Sim *sim, uint64_t hash);
