#include "server/sim/fog.h"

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
        bool is_nearest = nearest && other->hp > 0 && distance < nearest->distance;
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

void fog_begin(Sim *sim) {
    EACH_SOLDIER (sim, i) {
        sim->bodies[i].seen_by = (Sides)(1 << sim->bodies[i].team);
    }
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

Sighting fog_look(Sim *sim, const Squad *squad, Watch watch) {
    Sighting nearest = {.distance = INFINITY};
    look_round(sim, squad, watch, &nearest);
    return nearest;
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
    bool has_rivals = sim->roll.player_sides & (sim->roll.player_sides - 1);
    for (int i = 0; has_rivals && i < sim->roll.squad_count; i++) {
        int number = sim->roll.squad_numbers[i];
        if (!squad_is_camp(sim, number) && squad_team(sim, number) != PLAYERS_TEAM) {
            look_round(sim, sim->squads[number], WATCH_LIKE_A_PLAYER, NULL);
        }
    }
}

void fog_end(Sim *sim) {
    look_between_players(sim);
    EACH_SOLDIER (sim, i) {
        Weapon *weapon = &sim->soldiers[i].weapon;
        if (sim->bodies[i].hp > 0 && weapon->foe != NOBODY &&
            !fog_shows(sim, sim->soldiers[i].squad, weapon->foe)) {
            weapon->foe = NOBODY;
            weapon->holding = HOLD_NONE;
        }
    }
}
