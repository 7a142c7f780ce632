#include "server/sim/harm.h"

#include "server/sim/ai/tasks.h"
#include "server/sim/outbox.h"
#include "server/sim/targets.h"

enum {
    LONGEST_PINNING = 2 * TICKS_PER_SECOND // after the fire has stopped
};

int harm_of(const Sim *sim, const Gear *gear, int victim, float share) {
    float armour = body_is_soldier(sim, victim) ? unit_of(sim, victim)->armour : 0;
    return int_max(1, round_to_int(share * gear->damage - float_max(0, armour - gear->pierce)));
}

static void fall(Sim *sim, int soldier, int killers) {
    tasks_forget(sim, soldier);
    sim->soldiers[soldier].nerve = (Nerve){0};
    if (!squad_standing(sim, squad_of(sim, soldier))) {
        sim_emit_for_squad(sim, EVENT_WIPED, sim->soldiers[soldier].squad, 0);
    }
    int squad = sim->soldiers[soldier].squad;
    bool is_earned = killers != EVERYONE && !squad_is_camp(sim, killers);
    // Those who come back for ever would be a mine for their own friends.
    bool may_lie = squad_is_camp(sim, squad) && !sim->squads[squad]->is_revived;
    if (unit_of(sim, soldier)->drops[0] && (is_earned || may_lie)) {
        Rng luck = sim_luck(sim, soldier);
        sim_request(sim,
                    (Request){REQUEST_DROP, is_earned ? killers : NOBODY,
                              .unit = (int)unit_of(sim, soldier)->base,
                              .luck = rng_below(&luck, INT32_MAX), .at = sim->bodies[soldier].at,
                              .dropper = may_lie ? squad : NOBODY});
    }
}

void harm_deal(Sim *sim, int victim, Event hit, float share) {
    const Gear *gear = &sim->armoury.gear[hit.gear];
    hit.amount = (uint32_t)harm_of(sim, gear, victim, share);
    harm_wound(sim, victim, hit);
}

void harm_wound(Sim *sim, int victim, Event hit) {
    Body *body = &sim->bodies[victim];
    hit.type = EVENT_HIT;
    hit.on = body_id(sim, victim);
    hit.at = body->at;
    body->hp = int_max(0, body->hp - (int)hit.amount);
    sim_emit(sim, hit);
    if (sim->rules.flinch_time > 0 && body_is_soldier(sim, victim)) {
        sim->soldiers[victim].nerve.flinches_until =
            sim->age + ticks_from_seconds(sim->rules.flinch_time) + 1;
    }
    if (body->hp > 0 || body->kind == KIND_OBJECT) { // which hears of it by the event
        return;
    }
    hit.type = EVENT_KILLED;
    hit.number = body_is_soldier(sim, victim) ? (uint32_t)squad_of(sim, victim)->team + 1 : 0;
    sim_emit(sim, hit);
    body->velocity = body->heading = vec2(0, 0);
    if (body_is_soldier(sim, victim)) {
        fall(sim, victim, (int)hit.squad);
    } else {
        targets_died(sim, victim);
    }
}

void harm_stun(Sim *sim, int soldier, float seconds) {
    Age *until = &sim->soldiers[soldier].nerve.stunned_until;
    Age end = sim->age + ticks_from_seconds(seconds);
    *until = end > *until ? end : *until;
}

void harm_suppress(Sim *sim, Circle area, int team, float seconds) {
    Nearby near = pointgrid_near(&sim->grids.soldiers, area.at, area.radius);
    for (int i; nearby_next(&near, &i);) {
        const Body *body = &sim->bodies[i];
        Age *until = &sim->soldiers[i].nerve.pinned_until;
        if (body->hp > 0 && body->team != team && vec2_within(body->at, area.at, area.radius) &&
            raycast_clear(&sim->map, area.at, body->at)) {
            int left = *until > sim->age ? (int)(*until - sim->age) : 0;
            *until = sim->age + int_min(left + ticks_from_seconds(seconds), LONGEST_PINNING);
        }
    }
}
