#include "server/sim/fog.h"

#include "common/map/raycast.h"

#define ALERT_EYES 1.5f // a camp that is looking for someone notices this much farther off

static void expose(Body *body) {
    body->is_seen = true;
    body->seen_at = body->at;
}

// One ray serves both ways. `nearest` is how near the camp's clue is to one of its soldiers.
static void exchange_looks(Sim *sim, const PointGrid *others, Camp *camp, Body *hostile,
                           float *nearest) {
    float notices =
        hostile->hp == 0 ? 0 : sim->rules.notice_range * (camp->mood == MOOD_CALM ? 1 : ALERT_EYES);
    Nearby near = pointgrid_near(others, hostile->at, float_max(VIEW_RADIUS, notices));
    for (int i; nearby_next(&near, &i);) {
        Body *other = &sim->bodies[i];
        float distance = vec2_distance(hostile->at, other->at);
        bool sees = distance <= VIEW_RADIUS && !hostile->is_seen;
        bool is_noticed = distance <= notices && (!other->is_seen || distance < *nearest);
        if (other->team == HOSTILE_TEAM || other->hp == 0 || !(sees || is_noticed) ||
            !raycast_clear(&sim->map, hostile->at, other->at)) {
            continue;
        }
        if (sees) {
            expose(hostile);
        }
        if (is_noticed) {
            expose(other);
            camp->clue = distance < *nearest ? other->at : camp->clue;
            camp->hunted = distance < *nearest ? sim->soldiers[i].squad : camp->hunted;
            camp->saw_enemy = sim->age;
            camp->sees_enemy = true;
            *nearest = float_min(*nearest, distance);
        }
    }
}

void fog_step(Sim *sim) {
    if (sim->camp_count == 0) {
        return;
    }
    for (int i = 0; i < sim->soldier_top; i++) {
        sim->bodies[i].is_seen = false;
    }
    for (int number = 0; number < sim->camp_count; number++) {
        const Squad *squad = &sim->squads[sim->max_squads + number];
        float nearest = INFINITY;
        sim->camps[number].sees_enemy = false;
        for (int side = 0; side < COUNT_OF(sim->side_grids); side++) {
            const PointGrid *others = enemies_on_side(sim, HOSTILE_TEAM, side);
            for (int i = 0; others && i < squad->count; i++) {
                exchange_looks(sim, others, &sim->camps[number], &sim->bodies[squad->soldiers[i]],
                               &nearest);
            }
        }
    }
    for (int i = 0; i < sim->soldier_top; i++) {
        Weapon *weapon = &sim->soldiers[i].weapon;
        if (sim->bodies[i].hp > 0 && weapon->foe != NOBODY &&
            !fog_shows(sim, sim->soldiers[i].squad, weapon->foe)) {
            weapon->foe = NOBODY;
            weapon->holding = HOLD_NONE;
        }
    }
}
