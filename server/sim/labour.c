#include "server/sim/labour.h"

#include "server/sim/outbox.h"

#define FARTHEST_FROM_IT 2.5f

static void end(Sim *sim, Squad *squad) {
    int soldier = body_of_id(sim, squad->labour.soldier);
    if (squad->labour.ends && soldier != NOBODY && !task_of(sim, soldier)) {
        sim->soldiers[soldier].holds_ground = squad->labour.held_ground;
    }
    squad->labour = (Labour){0};
}

void labour_begin(Sim *sim, int soldier, EntityId object, int ticks, Request request) {
    Squad *squad = squad_of(sim, soldier);
    if (squad->labour.ends && squad->labour.object == object) {
        return;
    }
    end(sim, squad);
    squad->labour = (Labour){request, object, body_id(sim, soldier), sim->age + ticks,
                             sim->soldiers[soldier].holds_ground};
    sim->soldiers[soldier].holds_ground = true;
    sim->has_labour = true;
    sim_emit(sim, (Event){EVENT_USING, .by = squad->labour.soldier, .on = object,
                          .squad = (uint32_t)request.squad, .amount = (uint32_t)ticks,
                          .at = object ? sim->objects.all[request.object].view.at
                                       : sim->bodies[soldier].at});
}

static bool can_go_on(const Sim *sim, const Labour *labour, int soldier) {
    int object = object_of_id(sim, labour->object);
    return soldier != NOBODY && soldier_has_its_hands_free(sim, soldier) &&
           !task_of(sim, soldier) &&
           (!labour->object || (object != NOBODY && object_use(sim, object) != USE_NONE &&
                                vec2_within(sim->bodies[soldier].at, sim->level.objects[object].at,
                                            FARTHEST_FROM_IT)));
}

// It does not fight meanwhile.
static void go_on(Sim *sim, Squad *squad) {
    Labour labour = squad->labour;
    int soldier = body_of_id(sim, labour.soldier);
    if (!can_go_on(sim, &labour, soldier)) {
        end(sim, squad);
        sim_emit_for_squad(sim, EVENT_REFUSED, labour.request.squad, REFUSAL_INTERRUPTED);
    } else if (sim->age >= labour.ends) {
        end(sim, squad);
        sim_request(sim, labour.request);
    } else {
        sim->soldiers[soldier].weapon.next_look = sim->age + 2;
        sim->has_labour = true;
    }
}

void labour_step(Sim *sim) {
    int count = sim->has_labour ? sim->roll.squad_count : 0;
    sim->has_labour = false;
    for (int i = 0; i < count; i++) {
        if (sim->squads[sim->roll.squad_numbers[i]]->labour.ends) {
            go_on(sim, sim->squads[sim->roll.squad_numbers[i]]);
        }
    }
}
