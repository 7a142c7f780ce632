#include "server/sim/outbox.h"

#include "server/sim/fog.h"

#include <assert.h>

enum {
    USUAL_ORDERS = 4, // for each squad in one tick; more make room for themselves
};

// The most that one tick can give: every bullet hits, every soldier attacks, throws, opens a door,
// is caught in each blast, dies, returns and reports, every target dies and returns, and every
// order, given or queued, is rejected.
void outbox_reserve(Sim *sim, int orders) {
    Outbox *outbox = &sim->outbox;
    const Roll *roll = &sim->roll;
    int squads = roll->squad_count + roll->camp_count + 1;
    orders = outbox->order_room = int_max(orders, USUAL_ORDERS * squads);
    int events =
        roll->body_capacity * ((BULLETS_PER_SOLDIER + 1) * sim->most_pellets + BLASTS_A_TICK + 12) +
        2 * (orders + squads * MAX_QUEUED_ORDERS) + BLASTS_A_TICK * (1 + MAX_DOORS_BLOWN);
    int requests = orders + 2 * roll->camp_count + 3 * roll->body_capacity +
                   BLASTS_A_TICK * MAX_DOORS_BLOWN +
                   squads * (MAX_QUEUED_ORDERS + MAX_SQUAD_SOLDIERS + MAX_UNDERFOOT);
    if (events > outbox->event_capacity) {
        outbox->event_capacity = events + events / 2;
        RESIZE(outbox->events, outbox->event_count, outbox->event_capacity);
    }
    if (requests > outbox->request_capacity) {
        outbox->request_capacity = requests + requests / 2;
        RESIZE(outbox->requests, outbox->request_count, outbox->request_capacity);
    }
}

void outbox_clear(Sim *sim) {
    sim->outbox.event_count = sim->outbox.request_count = 0;
}

void sim_emit(Sim *sim, Event event) {
    Outbox *outbox = &sim->outbox;
    assert(outbox->event_count < outbox->event_capacity);
    event.tick = sim->clock.tick;
    event.by_is_hidden = fog_hides(sim, body_of_id(sim, event.by));
    event.on_is_hidden = fog_hides(sim, body_of_id(sim, event.on));
    outbox->events[outbox->event_count++] = event;
}

void sim_emit_for_squad(Sim *sim, EventType type, int squad, uint32_t amount) {
    sim_emit(sim, (Event){.type = type, .squad = (uint32_t)squad, .amount = amount});
}

void sim_request(Sim *sim, Request request) {
    assert(sim->outbox.request_count < sim->outbox.request_capacity);
    sim->outbox.requests[sim->outbox.request_count++] = request;
}

const Request *sim_requests(const Sim *sim, int *count) {
    *count = sim->outbox.request_count;
    return sim->outbox.requests;
}

const Event *sim_events(const Sim *sim, int *count) {
    *count = sim->outbox.event_count;
    return sim->outbox.events;
}
