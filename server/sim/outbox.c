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
    int squads = roll->squad_count + int_min(roll->camp_count, roll->soldiers_owed) + 1;
    orders = outbox->order_room = int_max(orders, USUAL_ORDERS * squads);
    int events =
        roll->body_capacity * ((BULLETS_PER_SOLDIER + 1) * sim->most_pellets + BLASTS_A_TICK + 14) +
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

void outbox_make_room(Sim *sim) {
    Outbox *outbox = &sim->outbox;
    int spare = 4 * MAX_SQUAD_SOLDIERS;
    if (outbox->event_count + spare > outbox->event_capacity) {
        outbox->event_capacity = 2 * outbox->event_capacity + spare;
        RESIZE(outbox->events, outbox->event_count, outbox->event_capacity);
    }
    if (outbox->request_count + spare > outbox->request_capacity) {
        outbox->request_capacity = 2 * outbox->request_capacity + spare;
        RESIZE(outbox->requests, outbox->request_count, outbox->request_capacity);
    }
}

void outbox_clear(Sim *sim) {
    sim->outbox.event_count = sim->outbox.request_count = sim->outbox.update_count = 0;
}

void outbox_unshare(Sim *sim) {
    outbox_clear(sim);
    UNSHARE(sim->outbox.events, 0, sim->outbox.event_capacity);
    UNSHARE(sim->outbox.requests, 0, sim->outbox.request_capacity);
    UNSHARE(sim->outbox.updates, 0, sim->outbox.update_capacity);
}

// A side hears of a blow to someone whom it sees, of a blast or a door that it has a line to, and
// of anything else only if it sees all who had a part in it.
static Sides hidden_from(const Sim *sim, const Event *event) {
    Sides by_victim = fog_hides_from(sim, body_of_id(sim, event->on));
    switch (event->type) {
    case EVENT_HIT:
    case EVENT_KILLED:
    case EVENT_RESPAWNED:
    case EVENT_DIED:
        return by_victim | event->hidden_from;
    case EVENT_BLAST:
    case EVENT_DOOR:
    case EVENT_DESTROYED:
    case EVENT_DROPPED:
    case EVENT_SWITCHED:
    case EVENT_SMASHED:
        return event->hidden_from;
    case EVENT_GO:
        return (Sides) ~(1 << squad_team(sim, (int)event->squad));
    default:
        return by_victim | event->by_hidden_from;
    }
}

void sim_emit(Sim *sim, Event event) {
    Outbox *outbox = &sim->outbox;
    assert(outbox->event_count < outbox->event_capacity);
    event.tick = sim->clock.tick;
    event.by_hidden_from |= fog_hides_from(sim, body_of_id(sim, event.by));
    event.hidden_from = hidden_from(sim, &event);
    outbox->events[outbox->event_count++] = event;
}

void sim_emit_for_squad(Sim *sim, EventType type, int squad, uint32_t amount) {
    sim_emit(sim, (Event){.type = type, .squad = (uint32_t)squad, .amount = amount});
}

void sim_emit_unreachable(Sim *sim, int squad, const Directive *order) {
    sim_emit(sim, (Event){EVENT_UNREACHABLE, .squad = (uint32_t)squad, .number = order->ref,
                          .subject = order_form(order->kind)->name});
}

void sim_request(Sim *sim, Request request) {
    assert(sim->outbox.request_count < sim->outbox.request_capacity);
    sim->outbox.requests[sim->outbox.request_count++] = request;
}

void outbox_update(Sim *sim, MapUpdate update) {
    Outbox *outbox = &sim->outbox;
    if (outbox->update_count == outbox->update_capacity) {
        outbox->update_capacity = 2 * outbox->update_capacity + 16;
        RESIZE(outbox->updates, outbox->update_count, outbox->update_capacity);
    }
    outbox->updates[outbox->update_count++] = update;
}

const MapUpdate *sim_updates(const Sim *sim, int *count) {
    *count = sim->outbox.update_count;
    return sim->outbox.updates;
}

const Request *sim_requests(const Sim *sim, int *count) {
    *count = sim->outbox.request_count;
    return sim->outbox.requests;
}

const Event *sim_events(const Sim *sim, int *count) {
    *count = sim->outbox.event_count;
    return sim->outbox.events;
}
