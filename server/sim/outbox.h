// What a tick has to tell: events, and requests to the world.
#pragma once

#include "server/sim/types.h"

// Those of the last step, good until the next call that changes the Sim.
const Event *sim_events(const Sim *sim, int *count);
const Request *sim_requests(const Sim *sim, int *count);
const MapUpdate *sim_updates(const Sim *sim, int *count);

static inline int sim_max_requests(int squads) {
    return MAX_TICK_INPUTS + MAX_MAP_CAMPS * MAX_SQUAD_SOLDIERS +
           squads * (MAX_QUEUED_ORDERS + 3 * MAX_SQUAD_SOLDIERS + MAX_UNDERFOOT);
}

// Makes room for the most that one tick could give, with that many orders.
void outbox_reserve(Sim *sim, int orders);
void outbox_make_room(Sim *sim); // for what one call could add to a step that is over
void outbox_clear(Sim *sim);
void outbox_unshare(Sim *sim); // and empties it

void sim_emit(Sim *sim, Event event);
void sim_emit_for_squad(Sim *sim, EventType type, int squad, uint32_t amount);
struct Directive;
void sim_emit_unreachable(Sim *sim, int squad, const struct Directive *order);
void sim_request(Sim *sim, Request request);
void outbox_update(Sim *sim, MapUpdate update);
