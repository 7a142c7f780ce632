#include "server/sim/fog.h"

#include "common/map/raycast.h"

#define ALERT_EYES 1.5f  // a camp that is looking for someone notices this much farther off,
#define ALERT_SENSE 3.0f // and this near, even behind it
#define CALM_SENSE 0.2f  // the same for a calm one, between the bodies

// What one hostile can notice just now.
typedef struct Eyes {
    Vec2 facing;
    float range, sense;
    float least_cosine;
} Eyes;

static Eyes eyes_of(const Sim *sim, int hostile, bool is_alert) {
    const Unit *unit = unit_of(sim, hostile);
    if (!body_is_alive(sim, hostile) || soldier_is_stunned(sim, hostile)) {
        return (Eyes){.range = -1};
    }
    return (Eyes){sim->soldiers[hostile].facing, unit->sight * (is_alert ? ALERT_EYES : 1),
                  unit->radius + (is_alert ? ALERT_SENSE : CALM_SENSE),
                  sim->least_cosines[sim->bodies[hostile].unit]};
}

static bool could_notice(const Eyes *eyes, Vec2 from, const Body *other, float distance) {
    return distance <= eyes->range &&
           (distance <= eyes->sense + other->radius ||
            vec2_dot(eyes->facing, vec2_sub(other->at, from)) >= eyes->least_cosine * distance);
}

static void expose(Body *body) {
    body->is_seen = true;
    body->seen_at = body->at;
}

// One ray serves both ways.
static void exchange_looks(Sim *sim, const PointGrid *others, Body *hostile, const Eyes *eyes,
                           Sighting *nearest) {
    Nearby near = pointgrid_near(others, hostile->at, float_max(VIEW_RADIUS, eyes->range));
    for (int i; nearby_next(&near, &i);) {
        Body *other = &sim->bodies[i];
        float distance = vec2_distance(hostile->at, other->at);
        bool sees = distance <= VIEW_RADIUS && !hostile->is_seen;
        bool is_noticed = could_notice(eyes, hostile->at, other, distance) &&
                          (!other->is_seen || distance < nearest->distance);
        if (other->team == HOSTILE_TEAM || other->hp == 0 || !(sees || is_noticed) ||
            !sight_is_clear(sim, hostile->at, other->at)) {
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

    for (int side = 0; side < COUNT_OF(sim->grids.sides); side++) {
        const PointGrid *others = enemies_on_side(sim, HOSTILE_TEAM, side);
        for (int i = 0; others && i < camp->count; i++) {
            Eyes eyes = eyes_of(sim, camp->soldiers[i], is_alert);
            exchange_looks(sim, others, &sim->bodies[camp->soldiers[i]], &eyes, &nearest);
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
