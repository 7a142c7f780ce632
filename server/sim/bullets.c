#include "server/sim/bullets.h"

#include "common/base/hash.h"
#include "common/map/raycast.h"
#include "server/sim/ai/lanes.h"
#include "server/sim/harm.h"
#include "server/sim/outbox.h"

#define NEAR_MISS 1.0f

typedef struct Bullet {
    Vec2 at, direction;
    float flight_left;
    EntityId by, aimed_at;
    int squad, team, gear;
    int promised; // the damage that it has added to what is incoming there
} Bullet;

struct Bullets {
    Bullet *all;
    int count, capacity;
};

// The first thing that a bullet meets on this tick's stretch.
typedef struct Impact {
    bool happened;
    float fraction;
    int body; // NOBODY for a wall
} Impact;

void bullets_open(Sim *sim) {
    sim->bullets = ALLOC(struct Bullets, 1);
}

void bullets_reserve(Sim *sim) {
    struct Bullets *bullets = sim->bullets;
    bullets->capacity = (sim->roll.body_capacity - sim->roll.target_count) * BULLETS_PER_SOLDIER *
                        sim->most_pellets;
    RESIZE(bullets->all, bullets->count, bullets->capacity);
}

void bullets_unshare(Sim *sim) {
    UNSHARE(sim->bullets, 1, 1);
    UNSHARE(sim->bullets->all, sim->bullets->count, sim->bullets->capacity);
}

void bullets_close(Sim *sim) {
    FREE_ALL(sim->bullets->all, sim->bullets);
}

void bullets_clear(Sim *sim) {
    sim->bullets->count = 0;
    for (int i = 0; i < sim->roll.body_top; i++) {
        sim->bodies[i].incoming = 0;
    }
}

uint64_t bullets_hash(const Sim *sim, uint64_t hash) {
    for (int i = 0; i < sim->bullets->count; i++) {
        hash = hash_vec2(hash_vec2(hash, sim->bullets->all[i].at), sim->bullets->all[i].direction);
    }
    return hash;
}

bool bullets_have_room(const Sim *sim) {
    return sim->bullets->count + sim->most_pellets <= sim->bullets->capacity;
}

void bullets_fire(Sim *sim, const Shooter *shooter, int foe, Vec2 aim) {
    const Gear *gun = &sim->armoury.gear[shooter->gear];
    float distance = vec2_distance(shooter->at, aim);
    Bullet bullet = {shooter->at,
                     shooter->facing,
                     distance + LANE_OVERSHOOT,
                     shooter->id,
                     foe == NOBODY ? 0 : body_id(sim, foe),
                     shooter->squad,
                     shooter->side,
                     shooter->gear,
                     .promised = gun->spread > 0 || foe == NOBODY ? 0 : harm_of(sim, gun, foe, 1)};
    Rng luck = sim_luck(sim, (int)entity_slot(shooter->id) - 1);
    for (int pellet = 0; pellet < (int)gun->pellets; pellet++) {
        if (gun->spread > 0) {
            Vec2 turn = vec2_from_degrees(rng_between(&luck, -gun->spread, gun->spread) / 2);
            bullet.direction = vec2_rotate(shooter->facing, turn);
            aim = vec2_along(shooter->at, bullet.direction, distance);
        }
        sim->bullets->all[sim->bullets->count++] = bullet;
        if (foe != NOBODY) {
            sim->bodies[foe].incoming += bullet.promised;
        }
        sim_emit(sim,
                 (Event){EVENT_SHOT, .by = bullet.by, .on = bullet.aimed_at,
                         .squad = (uint32_t)bullet.squad, .gear = (uint32_t)bullet.gear,
                         .at = shooter->at, .to = aim, .by_hidden_from = shooter->hidden_from});
    }
}

static void sweep_bodies(const Sim *sim, const PointGrid *grid, const Bullet *bullet, Vec2 to,
                         Impact *impact) {
    float largest = float_max(sim->ground->largest_body, sim->rules.target_radius);
    Nearby near = pointgrid_around(
        grid, bullet->at, to,
        grid == &sim->grids.targets && sim->objects.awake.count > 0 ? MAX_OBJECT_RADIUS : largest);
    for (int i; nearby_next(&near, &i);) {
        const Body *body = &sim->bodies[i];
        float fraction;
        bool is_missed = body->kind == KIND_OBJECT && body_id(sim, i) != bullet->aimed_at;
        if (body->hp > 0 && body_id(sim, i) != bullet->by && !is_missed &&
            segment_enters_circle(bullet->at, to, (Circle){body->at, body->radius}, &fraction) &&
            (!impact->happened || fraction < impact->fraction)) {
            *impact = (Impact){true, fraction, i};
        }
    }
}

static bool strikes_cover(const Sim *sim, const Bullet *bullet, int body) {
    Rng luck = sim_luck(sim, (int)entity_slot(bullet->by));
    luck.state = hash_vec2(luck.state, bullet->direction); // each pellet has its own
    return body_is_soldier(sim, body) &&
           lane_has_cover(sim, sim->bodies[body].at, bullet->direction) &&
           rng_chance(&luck, sim->rules.cover_share);
}

// Returns whether it flies on.
static bool fly(Sim *sim, Bullet *bullet) {
    const Gear *gun = &sim->armoury.gear[bullet->gear];
    float stretch = float_min(bullet->flight_left, gun->speed * TICK_SECONDS);
    Vec2 to = vec2_along(bullet->at, bullet->direction, stretch);
    Impact impact = {.body = NOBODY};
    impact.happened = raycast_hits(&sim->map, bullet->at, to, &impact.fraction);
    sweep_bodies(sim, &sim->grids.targets, bullet, to, &impact);
    sweep_bodies(sim, &sim->grids.soldiers, bullet, to, &impact);
    // A friend who steps into a bullet stops it, unhurt.
    if (impact.body != NOBODY && sim->bodies[impact.body].team != bullet->team &&
        !strikes_cover(sim, bullet, impact.body)) {
        harm_deal(sim, impact.body,
                  (Event){.by = bullet->by,
                          .squad = (uint32_t)bullet->squad,
                          .gear = (uint32_t)bullet->gear},
                  1);
    }
    bullet->at = impact.happened ? vec2_lerp(bullet->at, to, 0.98f * impact.fraction) : to;
    bullet->flight_left -= stretch;
    return !impact.happened && bullet->flight_left > 0;
}

void bullets_step(Sim *sim) {
    int kept = 0;
    for (int i = 0; i < sim->bullets->count; i++) {
        Bullet bullet = sim->bullets->all[i];
        if (fly(sim, &bullet)) {
            sim->bullets->all[kept++] = bullet;
            continue;
        }
        int foe = body_of_id(sim, bullet.aimed_at);
        if (foe != NOBODY) {
            sim->bodies[foe].incoming -= bullet.promised;
        }
        if (body_is_soldier(sim, foe)) {
            harm_suppress(sim, (Circle){bullet.at, NEAR_MISS}, bullet.team,
                          sim->armoury.gear[bullet.gear].suppression);
        }
    }
    sim->bullets->count = kept;
}
