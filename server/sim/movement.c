#include "server/sim/movement.h"

#include "server/sim/targets.h"

// As shares of the distance at which two soldiers touch. Bodies give a little, because a crowd of
// hard discs locks solid in a doorway.
#define SLIDES_OFF_AT 0.97f
#define NEVER_CLOSER_THAN 0.84f
#define TINY_OVERLAP 0.004f // with a target or an object: not worth moving for

enum {
    SLIDE_PASSES = 2,
    MOST_IN_RANGE = 256, // more would have to be standing on each other, and are not looked at
};

// NULL if they are all nearer than `gap`.
static Neighbour *farthest_beyond(Neighbours *near, float gap) {
    Neighbour *farthest = NULL;
    for (Neighbour *kept = near->all; kept < near->all + near->count; kept++) {
        if (kept->distance - kept->touching > gap) {
            gap = kept->distance - kept->touching;
            farthest = kept;
        }
    }
    return farthest;
}

static inline void add_neighbour(Neighbours *near, const Body *self, Circle other, int soldier,
                                 bool standing) {
    float touching = self->radius + other.radius;
    if (!vec2_within(self->at, other.at, touching + NEIGHBOUR_RANGE)) {
        return;
    }
    float distance = vec2_distance(self->at, other.at);
    Neighbour *place = near->count < MAX_NEIGHBOURS ? &near->all[near->count++]
                                                    : farthest_beyond(near, distance - touching);
    if (place) {
        *place = (Neighbour){other.at, touching, distance, soldier, standing};
    }
}

// The grid is from before this tick's steps, but no step is anywhere near as long as the range.
static void add_soldiers(const Sim *sim, int soldier, float range, Neighbours *near) {
    const Body *self = &sim->bodies[soldier];
    int sifted[MOST_IN_RANGE];
    Nearby found = pointgrid_near(&sim->grids.soldiers, self->at, range);
    int count = nearby_sift(&found, (Circle){self->at, range}, soldier, sifted, MOST_IN_RANGE);
    for (int i = 0; i < count; i++) {
        const Body *other = &sim->bodies[sifted[i]];
        if (other->hp > 0) {
            add_neighbour(near, self, (Circle){other->at, other->radius}, sifted[i],
                          vec2_is_zero(other->heading));
        }
    }
}

void movement_find_neighbours(const Sim *sim, int soldier, Neighbours *near) {
    const Body *self = &sim->bodies[soldier];
    float reach = self->radius + NEIGHBOUR_RANGE;
    near->count = 0;
    add_soldiers(sim, soldier, reach + sim->ground->largest_body, near);
    Nearby found = pointgrid_near(&sim->grids.targets, self->at, reach + sim->rules.target_radius);
    for (int i; nearby_next(&found, &i);) {
        const Body *other = &sim->bodies[i];
        if (target_is_solid(sim, i)) {
            add_neighbour(near, self, (Circle){other->at, other->radius}, NOBODY, true);
        }
    }
    const Nav *nav = nav_of(sim, soldier);
    found = pointgrid_near(&nav->obstacle_grid, self->at, reach + nav->largest_obstacle);
    for (int i; nearby_next(&found, &i);) {
        if (!nav->obstacles[i].removable) {
            add_neighbour(near, self, nav->obstacles[i].body, NOBODY, true);
        }
    }
}

static Vec2 slide_off_bodies(const Sim *sim, int soldier, Vec2 at, const Neighbours *near) {
    bool slid = true;
    for (int pass = 0; pass < SLIDE_PASSES && slid; pass++) {
        slid = false;
        for (const Neighbour *other = near->all; other < near->all + near->count; other++) {
            float keep = other->touching * (other->soldier == NOBODY ? 1 : SLIDES_OFF_AT);
            if (vec2_distance_squared(at, other->at) < keep * keep) {
                Vec2 away = vec2_direction(other->at, at);
                if (vec2_is_zero(away)) {
                    Rng luck = sim_luck(sim, soldier);
                    away = vec2_compass(rng_below(&luck, 16));
                }
                at = vec2_along(other->at, away, keep);
                slid = true;
            }
        }
    }
    return at;
}

// Someone who is already too close may move away, but no closer.
static bool crowds_a_neighbour(Vec2 at, const Neighbours *near) {
    for (const Neighbour *other = near->all; other < near->all + near->count; other++) {
        float least = other->soldier == NOBODY ? other->touching - TINY_OVERLAP
                                               : other->touching * NEVER_CLOSER_THAN;
        least = float_min(least, other->distance - 1e-5f);
        if (least > 0 && vec2_distance_squared(at, other->at) < least * least) {
            return true;
        }
    }
    return false;
}

// Sliding round a corner can come out a hair longer than what went in.
static bool try_step(Sim *sim, int soldier, Vec2 motion, float longest, const Neighbours *near) {
    const Body *body = &sim->bodies[soldier];
    Vec2 end = collide_slide(&sim->map, body->at, motion, body->radius);
    if (!vec2_within(end, body->at, longest + 1e-3f) || crowds_a_neighbour(end, near)) {
        return false;
    }
    movement_step_freely(sim, soldier, end);
    return true;
}

void movement_step(Sim *sim, int soldier, Vec2 wish, const Neighbours *near) {
    Body *body = &sim->bodies[soldier];
    float longest = movement_speed(sim, soldier) * TICK_SECONDS;
    Vec2 wanted = vec2_add(body->at, vec2_limit(vec2_scale(wish, TICK_SECONDS), longest));
    Vec2 motion =
        vec2_limit(vec2_sub(slide_off_bodies(sim, soldier, wanted, near), body->at), longest);
    if (!try_step(sim, soldier, motion, longest, near) &&
        !try_step(sim, soldier, vec2_scale(motion, 0.4f), longest, near)) {
        body->velocity = vec2(0, 0);
    }
}

static bool is_overlapped(const Neighbours *near) {
    for (const Neighbour *other = near->all; other < near->all + near->count; other++) {
        float allowed = other->soldier == NOBODY
                            ? other->touching - 2 * TINY_OVERLAP
                            : other->touching * NEVER_CLOSER_THAN - TINY_OVERLAP;
        if (other->distance < allowed) {
            return true;
        }
    }
    return false;
}

bool movement_make_room(Sim *sim, int soldier, const Neighbours *near) {
    if (!is_overlapped(near)) {
        return false;
    }
    movement_step(sim, soldier, vec2(0, 0), near);
    return true;
}
