#include "server/sim/fog.h"

#include "common/base/hash.h"
#include "common/map/raycast.h"
#include "server/sim/contacts.h"

#define ALERT_EYES 1.5f  // a camp that is looking for someone notices this much farther off,
#define ALERT_SENSE 3.0f // and this near, even behind it
#define CALM_SENSE 0.2f  // the same for a calm one, between the bodies

// What one soldier can notice just now.
typedef struct Eyes {
    Vec2 facing;
    float range, sense, dark_sight;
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
    return (Eyes){sim->soldiers[soldier].facing, range, unit->radius + sense, unit->dark_sight,
                  sim->least_cosines[sim->bodies[soldier].unit]};
}

static bool could_notice(const Eyes *eyes, Vec2 from, const Body *other, float distance) {
    return distance <= eyes->range &&
           (distance <= eyes->dark_sight || !(other->stance & STANCE_IN_DARK)) &&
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

static bool is_a_players(const Sim *sim, int soldier) {
    return !squad_is_camp(sim, sim->soldiers[soldier].squad);
}

static inline bool player_could_see(const Sim *sim, int soldier, const Body *other,
                                    float distance) {
    return distance <= VIEW_RADIUS && sim->bodies[soldier].hp > 0 &&
           (!(other->stance & STANCE_IN_DARK) || distance <= unit_of(sim, soldier)->dark_sight);
}

// For one of a camp. One ray serves both ways, where the other is a player's.
static void exchange_looks(Sim *sim, const PointGrid *others, Body *self, const Eyes *eyes,
                           Sighting *nearest) {
    Nearby near = pointgrid_near(others, self->at, float_max(VIEW_RADIUS, eyes->range));
    for (int i; nearby_next(&near, &i);) {
        Body *other = &sim->bodies[i];
        if (other->team == self->team || other->hp == 0) {
            continue;
        }
        float distance = vec2_distance(self->at, other->at);
        bool is_seen = !is_seen_by(self, other) && player_could_see(sim, i, self, distance) &&
                       is_a_players(sim, i);
        bool is_nearest =
            sides_are_enemies(self->team, other->team) && distance < nearest->distance;
        bool sees = (is_nearest || !is_seen_by(other, self)) &&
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
            *nearest = (Sighting){distance, other->at, i};
        }
    }
}

// Smoke is not worth following, so with any about nothing stays the same.
void fog_digest(const Sim *sim, Scenery *scenery) {
    scenery->sides[0] = scenery->sides[1] = hash_word(
        hash_word(HASH_START, sim->door_swings), sim->cloud_count > 0 ? (uint32_t)sim->age : 0);
    EACH_SOLDIER (sim, i) {
        const Body *body = &sim->bodies[i];
        uint64_t *side = &scenery->sides[body->team != PLAYERS_TEAM];
        *side = hash_int(hash_vec2(*side, body->at), body->generation << 20 | body->stance << 12 |
                                                         body->kind << 8 | body->team << 1 |
                                                         (body->hp > 0));
        *side += body->unit;
    }
}

void fog_begin(Sim *sim, Scenery *scenery) {
    scenery->shown_count = 0;
    EACH_SOLDIER (sim, i) {
        Body *body = &sim->bodies[i];
        Sides watchers = body->seen_by & sim->roll.player_sides & ~(1u << body->team);
        if (watchers && body->hp > 0 && body->team != NEUTRAL_TEAM &&
            scenery->shown_count < MAX_MAP_CONTACTS) {
            scenery->shown[scenery->shown_count++] = (struct Shown){i, watchers, body->seen_at};
        }
        body->seen_by = (Sides)(1 << body->team);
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

static uint64_t digest_outlook(const Sim *sim, const Scenery *scenery, const Squad *squad,
                               Watch watch) {
    uint64_t hash = hash_int(HASH_START, (int)watch);
    for (int i = 0; i < squad->count; i++) {
        int soldier = squad->soldiers[i];
        const Body *body = &sim->bodies[soldier];
        hash = hash_vec2(hash_vec2(hash, body->at), sim->soldiers[soldier].facing);
        hash = hash_int(hash, body->stance << 16 | body->unit << 8 | body->team << 2 |
                                  (body->hp > 0) << 1 | soldier_is_stunned(sim, soldier));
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

// Whether any of another side may be in sight of a camp, or have it in theirs.
static bool has_anyone_near(const Sim *sim, const Squad *squad) {
    const Body *first = &sim->bodies[squad->soldiers[0]];
    Box box = {first->at, first->at};
    float range = VIEW_RADIUS;
    for (int i = 0; i < squad->count; i++) {
        box = box_with(box, sim->bodies[squad->soldiers[i]].at);
        range = float_max(range, ALERT_EYES * unit_of(sim, squad->soldiers[i])->sight);
    }
    for (int side = 0, other; side < COUNT_OF(sim->grids.sides); side++) {
        const PointGrid *others = enemies_on_side(sim, first->team, side);
        Nearby near =
            others ? pointgrid_around(others, box.low, box.high, range) : (Nearby){.last_row = -1};
        if (nearby_next(&near, &other)) {
            return true;
        }
    }
    return false;
}

Sighting fog_look(Sim *sim, const Scenery *scenery, const Squad *squad, Watch watch,
                  uint64_t *blank) {
    Sighting nearest = {.distance = INFINITY};
    if (squad->count == 0 || !has_anyone_near(sim, squad)) {
        return nearest;
    }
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

static bool has_line_to(const Sim *sim, Vec2 from, Box box) {
    Vec2 face = box_nearest(box, from);
    return vec2_within(from, face, VIEW_RADIUS) &&
           raycast_clear(&sim->map, from, vec2_along(face, vec2_direction(face, from), 0.02f));
}

Sides fog_sides_seeing(const Sim *sim, Box box, Sides among) {
    Sides left = among & sim->roll.player_sides;
    Nearby near = pointgrid_around(&sim->grids.soldiers, box.low, box.high, VIEW_RADIUS);
    for (int i; left && nearby_next(&near, &i);) {
        const Body *body = &sim->bodies[i];
        if (body->hp > 0 && (left >> body->team & 1) &&
            (has_line_to(sim, body->at, box) ||
             (body->stance & STANCE_PEEKING && has_line_to(sim, sim->soldiers[i].eye, box)))) {
            left &= (Sides) ~(1 << body->team);
        }
    }
    return among & sim->roll.player_sides & (Sides)~left;
}

// Nobody looks back.
static void look_under_door(Sim *sim, int soldier) {
    Eyes eyes = eyes_of(sim, soldier, WATCH_LIKE_A_PLAYER);
    Vec2 eye = sim->soldiers[soldier].eye;
    Nearby near = pointgrid_near(&sim->grids.soldiers, eye, VIEW_RADIUS);
    for (int i; nearby_next(&near, &i);) {
        Body *other = &sim->bodies[i];
        if (!is_seen_by(other, &sim->bodies[soldier]) &&
            could_notice(&eyes, eye, other, vec2_distance(eye, other->at)) &&
            sight_is_clear(sim, eye, other->at)) {
            expose(other, &sim->bodies[soldier]);
        }
    }
}

// Leaves in the cluster those whom some side has still to see. One ray serves both ways, so none is
// cast again to a squad that has had its turn.
static void be_seen_by(Sim *sim, int number, Cluster *cluster, int rival) {
    Body *other = &sim->bodies[rival];
    Box both = box_with(cluster->box, other->at);
    bool is_open = sim->cloud_count == 0 && raycast_all_clear(&sim->map, both.low, both.high);
    bool has_had_its_turn = sim->soldiers[rival].squad < number;
    for (Members left = cluster->members; left; left &= left - 1) {
        int soldier = sim->squads[number]->soldiers[__builtin_ctz(left)];
        Body *self = &sim->bodies[soldier];
        float distance = vec2_distance(self->at, other->at);
        if (is_seen_by(self, other) || !player_could_see(sim, rival, self, distance)) {
            continue;
        }
        bool looks_back =
            !is_seen_by(other, self) && player_could_see(sim, soldier, other, distance);
        if (is_open ||
            (!(looks_back && has_had_its_turn) && sight_is_clear(sim, self->at, other->at))) {
            expose(self, other);
            cluster->members &= sim->roll.player_sides & ~self->seen_by ? ~0u : ~(left & -left);
            if (looks_back) {
                expose(other, self);
            }
        }
    }
}

static void be_seen_by_rivals(Sim *sim, int number, Cluster cluster) {
    int team = squad_team(sim, number);
    for (int side = 0; side < COUNT_OF(sim->grids.sides); side++) {
        const PointGrid *others = enemies_on_side(sim, team, side);
        if (!others) {
            continue;
        }
        Nearby near = pointgrid_around(others, cluster.box.low, cluster.box.high, VIEW_RADIUS);
        for (int i; cluster.members && nearby_next(&near, &i);) {
            if (body_is_alive(sim, i) && sim->bodies[i].team != team && is_a_players(sim, i)) {
                be_seen_by(sim, number, &cluster, i);
            }
        }
    }
}

static void look_between_players(Sim *sim) {
    for (int i = 0; i < sim->roll.squad_count; i++) {
        int number = sim->roll.squad_numbers[i];
        Members left = squad_is_camp(sim, number) ? 0 : (1u << sim->squads[number]->count) - 1;
        while (left) {
            Cluster cluster = cluster_among(sim, sim->squads[number], left, VIEW_RADIUS / 2.0f);
            left &= ~cluster.members;
            be_seen_by_rivals(sim, number, cluster);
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

void fog_end(Sim *sim, const Scenery *scenery) {
    if (sim_has_rivals(sim)) {
        look_between_players(sim);
        look_at_targets(sim);
    }
    for (int i = 0; sim->last_peek == sim->age && i < sim->roll.body_top; i++) {
        if (sim->bodies[i].stance & STANCE_PEEKING) {
            look_under_door(sim, i);
        }
    }
    for (const struct Shown *shown = scenery->shown; shown < scenery->shown + scenery->shown_count;
         shown++) {
        contacts_lose_sight(sim, shown->soldier, shown->at,
                            shown->to & ~sim->bodies[shown->soldier].seen_by);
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
