// Two squads as agents: what each soldier observes, what it may do, and the orders that come of it.
#pragma once

#include "server/library/sortie.h"
#include "server/runner/lockstep.h"

typedef struct Agent {
    BodyReport body;
    const Sim *sim;      // that it is on
    float health, range; // as they are observed
    bool is_stunned, carries;
    bool fires; // or else holds its fire
    int action; // its last
} Agent;

typedef struct Agents {
    const sortie_shape *shape;
    Lockstep *lockstep; // which says whose soldiers are under control
    Agent all[2][MAX_SQUAD_SOLDIERS];
} Agents;

sortie_shape agents_shape(const Scenario *scenario, unsigned control);

// After a restart.
void agents_begin(Agents *agents);

// After a step, and before the next two. Gives the share of its health that each squad has.
void agents_refresh(Agents *agents, float health[2]);

// Each array has a row for each soldier under control.
void agents_observe(const Agents *agents, float *observations, int8_t *masks);
void agents_act(Agents *agents, const int32_t *actions);
