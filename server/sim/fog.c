#include "server/sim/fog.h"

#include "common/map/raycast.h"

#define ALERT_EYES 1.5f // a camp that is looking for someone notices this much farther off

static void expose(Body *body) {
    body->is_seen = true;
    body->seen_at = body->at;
}

// One ray serves both ways.
static void exchange_looks(Sim *sim, const PointGrid *others, Body *hostile, float range,
                           Sighting *nearest) {
    float notices = hostile->hp == 0 ? 0 : range;
    Nearby near = pointgrid_near(others, hostile->at, float_max(VIEW_RADIUS, notices));
    for (int i; nearby_next(&near, &i);) {
        Body *other = &sim->bodies[i];
        float distance = vec2_distance(hostile->at, other->at);
        bool sees = distance <= VIEW_RADIUS && !hostile->is_seen;
        bool is_noticed = distance <= notices && (!other->is_seen || distance < nearest->distance);
        if (other->team == HOSTILE_TEAM || other->hp == 0 || !(sees || is_noticed) ||
            !raycast_clear(&sim->map, hostile->at, other->at)) {
            continue;
        }
        if (sees) {
            expose(hostile);
        }
        if (is_noticed) {
            expose(other);
            *nearest = distance < nearest->distance
                           ? (Sighting){distance, other->at, sim->soldiers[i].squad}
                           : *nearest;
        }
    }
}

void fog_begin(Sim *sim) {
    EACH_SOLDIER (sim, i) {
        sim->bodies[i].is_seen = false;
    }
}

Sighting fog_look(Sim *sim, const Squad *camp, bool is_alert) {
    Sighting nearest = {.distance = INFINITY};
    float range = sim->rules.notice_range * (is_alert ? ALERT_EYES : 1);
    for (int side = 0; side < COUNT_OF(sim->grids.sides); side++) {
        const PointGrid *others = enemies_on_side(sim, HOSTILE_TEAM, side);
        for (int i = 0; others && i < camp->count; i++) {
            exchange_looks(sim, others, &sim->bodies[camp->soldiers[i]], range, &nearest);
        }
    }
    return nearest;
}

void fog_end(Sim *sim) {
    EACH_SOLDIER (sim, i) {
        Weapon *weapon = &sim->soldiers[i].weapon;
        if (sim->bodies[i].hp > 0 && weapon->foe != NOBODY &&
            !fog_shows(sim, sim->soldiers[i].squad, weapon->foe)) {
            weapon->foe = NOBODY;
            weapon->holding = HOLD_NONE;
        }
    }
}
