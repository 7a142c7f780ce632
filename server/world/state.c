#include "server/world/state.h"

#include <assert.h>

void world_emit(World *world, int squad, Event event) {
    assert(world->event_count < world->max_events);
    event.tick = world->tick + 1;
    event.squad = (uint32_t)squad;
    world->events[world->event_count++] = event;
}

void world_refuse(World *world, int squad, Refusal refusal, const char *subject, const char *text) {
    world_emit(world, squad,
               (Event){.type = EVENT_REFUSED, .amount = refusal, .subject = subject, .text = text});
}

void world_report_use(World *world, int squad, FamilyId family, const char *key, const char *text) {
    world_emit(world, squad,
               (Event){.type = EVENT_INTERACTED, .amount = family, .subject = key, .text = text});
}
