#include "server/sim/fog.h"

#include "common/base/hash.h"
#include "common/map/raycast.h"

#define ALERT_EYES 1.5f  // a camp that is looking for someone notices this much farther off,
#define ALERT_SENSE 3.0f // and this near, even behind it
#define CALM_SENSE 0.2f  // the same for a calm one, between the bodies

// What one soldier can notice just now.
typedef struct Eyes {
    Vec2 facing;
    float range, sense;
    float least_cosine;
} Eyes;

static Eyes eyes_of(const Sim *sim, int soldier, Watch watch) {
    const Unit *unit = unit_of(sim, soldier);
    if (!body_is_alive(sim, soldier) ||
        (watch != WATCH_LIKE_A_PLAYER && soldier_is_stunned(sim, soldier))) {
        return (Eyes){.range = -1};
    }
    float range = watch == WATCH_LIKE_A_PLAYER
                      ? VIEW_RADIUS
                      : unit->sight * (watch == WATCH_CALM ? 1 : ALERT_EYES);
    float sense = watch == WATCH_CALM ? CALM_SENSE : watch == WATCH_ALERT ? ALERT_SENSE : range;
    return (Eyes){sim->soldiers[soldier].facing, range, unit->radius + sense,
                  sim->least_cosines[sim->bodies[soldier].unit]};
}

static bool could_notice(const Eyes *eyes, Vec2 from, const Body *other, float distance) {
    return distance <= eyes->range &&
           (distance <= eyes->sense + other->radius ||
            vec2_dot(eyes->facing, vec2_sub(other->at, from)) >= eyes->least_cosine * distance);
}

static bool is_seen_by(const Body *body, const Body *watcher) {
    return body->seen_by >> watcher->team & 1;
}

static void expose(Body *body, const Body *watcher) {
    body->seen_by |= (Sides)(1 << watcher->team);
    body->seen_at = body->at;
}

// One ray serves both ways, where the other is a player's. `nearest` is NULL if that is not wanted.
static void exchange_looks(Sim *sim, const PointGrid *others, Body *self, const Eyes *eyes,
                           Sighting *nearest) {
    Nearby near = pointgrid_near(others, self->at, float_max(VIEW_RADIUS, eyes->range));
    for (int i; nearby_next(&near, &i);) {
        Body *other = &sim->bodies[i];
        if (other->team == self->team || other->kind == KIND_NONE) {
            continue;
        }
        float distance = vec2_distance(self->at, other->at);
        bool is_seen = distance <= VIEW_RADIUS && other->hp > 0 && !is_seen_by(self, other) &&
                       !squad_is_camp(sim, sim->soldiers[i].squad);
        bool is_nearest = nearest && other->hp > 0 && sides_are_enemies(self->team, other->team) &&
                          distance < nearest->distance;
        bool sees = (is_nearest || (!is_seen_by(other, self) && (other->hp > 0 || !nearest))) &&
                    could_notice(eyes, self->at, other, distance);
        if (!(is_seen || sees) || !sight_is_clear(sim, self->at, other->at)) {
            continue;
        }
        if (is_seen) {
            expose(self, other);
        }
        if (sees) {
            expose(other, self);
        }
        if (sees && is_nearest) {
            *nearest = (Sighting){distance, other->at, sim->soldiers[i].squad};
        }
    }
}

// Smoke is not worth following, so with any about nothing stays the same.
Scenery fog_begin(Sim *sim) {
    uint64_t ground = hash_word(hash_word(HASH_START, sim->door_swings),
                                sim->cloud_count > 0 ? (uint32_t)sim->age : 0);
    Scenery scenery = {{ground, ground}};
    EACH_SOLDIER (sim, i) {
        Body *body = &sim->bodies[i];
        body->seen_by = (Sides)(1 << body->team);
        uint64_t *side = &scenery.sides[body->team != PLAYERS_TEAM];
        *side = hash_int(hash_vec2(*side, body->at), body->generation << 16 | body->kind << 8 |
                                                         body->team << 1 | (body->hp > 0));
    }
    return scenery;
}

static void look_round(Sim *sim, const Squad *squad, Watch watch, Sighting *nearest) {
    for (int i = 0; i < squad->count; i++) {
        Body *body = &sim->bodies[squad->soldiers[i]];
        Eyes eyes = eyes_of(sim, squad->soldiers[i], watch);
        for (int side = 0; side < COUNT_OF(sim->grids.sides); side++) {
            const PointGrid *others = enemies_on_side(sim, body->team, side);
            if (others) {
                exchange_looks(sim, others, body, &eyes, nearest);
            }
        }
    }
}

static uint64_t digest_outlook(const Sim *sim, const Scenery *scenery, const Squad *squad,
                               Watch watch) {
    uint64_t hash = hash_int(HASH_START, (int)watch);
    for (int i = 0; i < squad->count; i++) {
        int soldier = squad->soldiers[i];
        const Body *body = &sim->bodies[soldier];
        hash = hash_vec2(hash_vec2(hash, body->at), sim->soldiers[soldier].facing);
        hash = hash_int(hash, body->unit << 8 | body->team << 2 | (body->hp > 0) << 1 |
                                  soldier_is_stunned(sim, soldier));
    }
    for (int side = 0; squad->count > 0 && side < COUNT_OF(scenery->sides); side++) {
        hash += enemies_on_side(sim, sim->bodies[squad->soldiers[0]].team, side)
                    ? scenery->sides[side]
                    : 0;
    }
    return hash;
}

static bool is_in_hiding(const Sim *sim, const Squad *squad) {
    bool is_hidden = true;
    for (int i = 0; i < squad->count; i++) {
        const Body *body = &sim->bodies[squad->soldiers[i]];
        is_hidden &= body->seen_by == 1u << body->team;
    }
    return is_hidden;
}

Sighting fog_look(Sim *sim, const Scenery *scenery, const Squad *squad, Watch watch,
                  uint64_t *blank) {
    Sighting nearest = {.distance = INFINITY};
    uint64_t outlook = digest_outlook(sim, scenery, squad, watch);
    if (outlook != *blank) {
        look_round(sim, squad, watch, &nearest);
        *blank = nearest.distance == INFINITY && is_in_hiding(sim, squad) ? outlook : 0;
    }
    return nearest;
}

bool fog_squad_sees(const Sim *sim, const Squad *squad, Watch watch, int other) {
    const Body *body = &sim->bodies[other];
    for (int i = 0; i < squad->count; i++) {
        Eyes eyes = eyes_of(sim, squad->soldiers[i], watch);
        Vec2 from = sim->bodies[squad->soldiers[i]].at;
        if (could_notice(&eyes, from, body, vec2_distance(from, body->at)) &&
            sight_is_clear(sim, from, body->at)) {
            return true;
        }
    }
    return false;
}

Sides fog_sides_seeing(const Sim *sim, Box box, Sides among) {
    Sides left = among & sim->roll.player_sides;
    Nearby near = pointgrid_around(&sim->grids.soldiers, box.low, box.high, VIEW_RADIUS);
    for (int i; left && nearby_next(&near, &i);) {
        const Body *body = &sim->bodies[i];
        Vec2 face = box_nearest(box, body->at);
        if (body->hp > 0 && (left >> body->team & 1) && vec2_within(body->at, face, VIEW_RADIUS) &&
            raycast_clear(&sim->map, body->at,
                          vec2_along(face, vec2_direction(face, body->at), 0.02f))) {
            left &= (Sides) ~(1 << body->team);
        }
    }
    return among & sim->roll.player_sides & (Sides)~left;
}

// The first side's players need not look: whoever they could see has looked back at them.
static void look_between_players(Sim *sim) {
    for (int i = 0; i < sim->roll.squad_count; i++) {
        int number = sim->roll.squad_numbers[i];
        if (!squad_is_camp(sim, number) && squad_team(sim, number) != PLAYERS_TEAM) {
            look_round(sim, sim->squads[number], WATCH_LIKE_A_PLAYER, NULL);
        }
    }
}

static void look_at_targets(Sim *sim) {
    for (int i = 0; i < sim->roll.target_count; i++) {
        Body *target = &sim->bodies[sim->roll.first_target + i];
        target->seen_by = fog_sides_seeing(sim, (Box){target->at, target->at}, ALL_SIDES);
        target->seen_at = target->at;
    }
}

void fog_end(Sim *sim) {
    if (sim_has_rivals(sim)) {
        look_between_players(sim);
        look_at_targets(sim);
    }
    EACH_SOLDIER (sim, i) {
        Weapon *weapon = &sim->soldiers[i].weapon;
        if (sim->bodies[i].hp > 0 && weapon->foe != NOBODY &&
            !fog_shows(sim, sim->soldiers[i].squad, weapon->foe)) {
            weapon->foe = NOBODY;
            weapon->holding = HOLD_NONE;
        }
    }
}
