#include "server/sim/ai/spots.h"

#include "server/sim/ai/walk.h"

#define ELBOW_ROOM 0.2f // between the bodies of two who stand
#define MOUTH_DEPTH 0.8f
#define CHOOSY_WALK 6.0f // within this walk of the centre, only a good place will do

bool spots_blocks_passage(const Sim *sim, Vec2 at) {
    bool blocks = nav_space_at(&sim->nav, at) == SPACE_SINGLE;
    for (int side = 0; side < 8 && !blocks; side++) {
        Vec2 probe =
            vec2_along(at, vec2_compass(4 * side), side < 4 ? MOUTH_DEPTH : MOUTH_DEPTH / 2);
        blocks = nav_space_at(&sim->nav, probe) == SPACE_SINGLE;
    }
    return blocks;
}

static bool is_leaving(const Sim *sim, const Spots *spots, int soldier) {
    if (sim->soldiers[soldier].squad != spots->squad) {
        return false;
    }
    Party party = party_of(&sim->squads[spots->squad], spots->leaving);
    for (int i = 0; i < party.count; i++) {
        if (party.soldiers[i] == soldier) {
            return true;
        }
    }
    return false;
}

static bool is_vacant(const Sim *sim, const Spots *spots, Vec2 at) {
    float apart = 2 * sim->rules.soldier_radius + ELBOW_ROOM;
    for (int i = 0; i < spots->count; i++) {
        if (vec2_within(spots->taken[i], at, apart)) {
            return false;
        }
    }
    Nearby near = pointgrid_near(&sim->soldier_grid, at, apart);
    for (int i; nearby_next(&near, &i);) {
        // Newcomers to the map must not appear on top of passers-by either.
        bool stays = sim->soldiers[i].walk.motion == MOTION_REST || spots->squad == NOBODY;
        if (body_is_alive(sim, i) && stays && vec2_within(sim->bodies[i].at, at, apart) &&
            !is_leaving(sim, spots, i)) {
            return false;
        }
    }
    float touching = sim->rules.soldier_radius + sim->rules.target_radius;
    near = pointgrid_near(&sim->target_grid, at, touching);
    for (int i; nearby_next(&near, &i);) {
        if (body_is_alive(sim, i) && vec2_within(sim->bodies[i].at, at, touching - 0.01f)) {
            return false;
        }
    }
    return true;
}

// Only someone who was sent to exactly that place rests in a doorway.
static bool is_good(const Sim *sim, const Spots *spots, Vec2 at) {
    bool ordered = vec2_within(at, spots->centre, 0.01f) ||
                   nav_space_at(&sim->nav, spots->centre) == SPACE_SINGLE;
    return (ordered || !spots_blocks_passage(sim, at)) && is_vacant(sim, spots, at) &&
           nav_fits(&sim->nav, at) && walk_is_clear(sim, spots->centre, at);
}

static Vec2 nearest_free(Sim *sim, const Spots *spots) {
    Vec2 fallback = spots->centre;
    int fallback_merit = 0; // 1 if it is vacant, 2 if it is out of doorways too
    Vec2 at;
    float walk;
    flood_begin(&sim->flood, &sim->nav, spots->centre);
    while (flood_next(&sim->flood, &at, &walk) && (walk <= CHOOSY_WALK || fallback_merit == 0)) {
        if (!is_vacant(sim, spots, at)) {
            continue;
        }
        if (is_good(sim, spots, at)) {
            return at;
        }
        int merit = spots_blocks_passage(sim, at) ? 1 : 2;
        fallback = merit > fallback_merit ? at : fallback;
        fallback_merit = int_max(merit, fallback_merit);
    }
    return fallback;
}

Vec2 spots_take(Sim *sim, Spots *spots, Vec2 wanted) {
    Vec2 spot = is_good(sim, spots, wanted) ? wanted : nearest_free(sim, spots);
    spots->taken[spots->count++] = spot;
    return spot;
}

// The places that its squadmates are walking to are spoken for.
Vec2 spots_near(Sim *sim, int soldier, Vec2 wanted) {
    const Squad *squad = squad_of(sim, soldier);
    Spots spots = {.centre = wanted, .squad = sim->soldiers[soldier].squad};
    for (int i = 0; i < squad->count; i++) {
        const Walk *walk = &sim->soldiers[squad->soldiers[i]].walk;
        if (squad->soldiers[i] == soldier) {
            spots.leaving = 1u << i;
        } else if (walk->motion != MOTION_REST) {
            spots.taken[spots.count++] = walk->goal;
        }
    }
    return spots_take(sim, &spots, wanted);
}

void spots_review_goal(Sim *sim, int soldier, const Neighbours *near) {
    Walk *walk = &sim->soldiers[soldier].walk;
    if (walk->motion == MOTION_DRIVEN || sim->age < walk->may_replan) {
        return;
    }
    for (const Neighbour *other = near->all; other < near->all + near->count; other++) {
        if (other->soldier != NOBODY && vec2_within(other->at, walk->goal, other->touching) &&
            sim->soldiers[other->soldier].walk.motion == MOTION_REST &&
            !soldier_is_yielding(sim, other->soldier)) {
            // Looking from its own side of the occupant saves pushing through a settled crowd.
            Vec2 from = vec2_lerp(sim->bodies[soldier].at, walk->goal, 0.4f);
            from =
                nav_fits(&sim->nav, from) && !spots_blocks_passage(sim, from) ? from : walk->goal;
            walk->may_replan = sim->age + TICKS_PER_SECOND / 4;
            walk_redirect(sim, soldier, spots_near(sim, soldier, from));
            return;
        }
    }
}
