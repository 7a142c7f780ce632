#include "server/sim/casualties.h"

#include "server/sim/outbox.h"
#include "server/sim/state.h"

#define A_LEAP 1.0f // no step is as long

static void tell(Sim *sim, EventType type, int fallen) {
    outbox_make_room(sim);
    sim_emit(sim, (Event){type, .on = body_id(sim, fallen),
                          .squad = (uint32_t)sim->soldiers[fallen].squad,
                          .number = (uint32_t)soldier_rank(sim, fallen) + 1,
                          .at = sim->bodies[fallen].at});
}

void casualties_bleed(Sim *sim, int fallen) {
    if (sim->rules.bleed_out > 0 &&
        ++sim->soldiers[fallen].bled_ticks == ticks_from_seconds(sim->rules.bleed_out)) {
        tell(sim, EVENT_DIED, fallen);
    }
}

void casualties_lift(Sim *sim, int carrier, int fallen) {
    sim->soldiers[carrier].burden = body_id(sim, fallen);
    sim->soldiers[fallen].carrier = body_id(sim, carrier);
    sim->soldiers[fallen].helped_ticks = 0;
    sim->bodies[carrier].stance |= STANCE_CARRYING;
    sim->bodies[fallen].stance |= STANCE_CARRIED;
    sim->has_burdens = true;
    sim_emit(sim, (Event){EVENT_CARRIED, .by = body_id(sim, carrier), .on = body_id(sim, fallen),
                          .squad = (uint32_t)sim->soldiers[carrier].squad,
                          .at = sim->bodies[fallen].at});
}

static void lie_down(Sim *sim, int fallen) {
    sim->soldiers[fallen].carrier = 0;
    sim->bodies[fallen].stance &= (uint8_t)~STANCE_CARRIED;
}

void casualties_put_down(Sim *sim, int carrier) {
    int fallen = body_of_id(sim, sim->soldiers[carrier].burden);
    sim->soldiers[carrier].burden = 0;
    sim->bodies[carrier].stance &= (uint8_t)~STANCE_CARRYING;
    if (fallen != NOBODY) {
        lie_down(sim, fallen);
    }
}

static void go_with(Sim *sim, int fallen, const Body *carrier) {
    Body *body = &sim->bodies[fallen];
    body->jumps = (uint8_t)(body->jumps + !vec2_within(body->at, carrier->at, A_LEAP));
    body->at = sim->soldiers[fallen].post =
        body->radius > carrier->radius ? collide_push_out(&sim->map, carrier->at, body->radius)
                                       : carrier->at;
}

// Either may have fallen, got up or left the map.
void casualties_go_with_carriers(Sim *sim) {
    if (!sim->has_burdens) {
        return;
    }
    sim->has_burdens = false;
    EACH_SOLDIER (sim, i) {
        const Body *body = &sim->bodies[i];
        int fallen =
            body->stance & STANCE_CARRYING ? body_of_id(sim, sim->soldiers[i].burden) : NOBODY;
        if (fallen != NOBODY && body->hp > 0 && !body_is_alive(sim, fallen)) {
            go_with(sim, fallen, body);
            sim->has_burdens = true;
        } else if (body->stance & STANCE_CARRYING) {
            casualties_put_down(sim, i);
        } else if (body->stance & STANCE_CARRIED &&
                   body_of_id(sim, sim->soldiers[i].carrier) == NOBODY) {
            lie_down(sim, i);
        }
    }
}

void sim_count_casualties(Sim *sim, int number) {
    const Squad *squad = sim->squads[number];
    for (int i = 0; i < squad->count; i++) {
        int soldier = squad->soldiers[i];
        if (body_is_alive(sim, soldier) || soldier_is_dead(sim, soldier)) {
            continue;
        }
        if (sim->bodies[soldier].stance & STANCE_CARRIED) {
            tell(sim, EVENT_RESCUED, soldier);
        } else if (sim->rules.bleed_out > 0) {
            sim->soldiers[soldier].bled_ticks = ticks_from_seconds(sim->rules.bleed_out);
            tell(sim, EVENT_DIED, soldier);
        }
    }
}
