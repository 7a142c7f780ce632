#include "server/sim/ai/vantages.h"

#include "common/map/raycast.h"

enum {
    RAYS = 64,
    MAX_PLACES = 3 * RAYS,
};

#define STRIDE 0.5f
#define FARTHEST 0.97f   // as shares of the range
#define COMFORTABLE 0.8f // beyond this, an enemy that drifts is soon out of range
#define FOR_DISCOMFORT 4.0f

typedef struct Places {
    int count;
    Vec2 at[MAX_PLACES];
    float costs[MAX_PLACES];
} Places;

typedef struct Lookout {
    const Sim *sim;
    const Nav *nav;
    float range;
    Vec2 from, enemy;
    int region;
    Places places;
} Lookout;

static Vec2 ray_direction(int ray) {
    int between = RAYS / 16;
    return vec2_unit(vec2_lerp(vec2_compass(ray / between), vec2_compass(ray / between + 1),
                               (float)(ray % between) / (float)between));
}

static bool can_stand_at(const Lookout *lookout, Vec2 at) {
    const Nav *nav = lookout->nav;
    Node node;
    return nav_fits(nav, at) && nav_find_node(nav, at, &node) &&
           nav_region(nav, node) == lookout->region;
}

// Keeps the best place of each stretch of floor that the ray crosses after its first low tile.
static void follow_ray(Lookout *lookout, Vec2 direction) {
    const Sim *sim = lookout->sim;
    Places *places = &lookout->places;
    float range = lookout->range;
    Vec2 end = vec2_along(lookout->enemy, direction, FARTHEST * range);
    float share = 1;
    if (raycast_hits(&sim->map, lookout->enemy, end, &share)) {
        end = vec2_lerp(lookout->enemy, end, 0.99f * share);
    }
    bool is_new_stretch = true;
    for (int back = 0; (float)back * STRIDE < vec2_distance(lookout->enemy, end); back++) {
        Vec2 at = vec2_along(end, direction, -(float)back * STRIDE);
        if (collide_sweep_clear(&sim->map, at, lookout->enemy, 2 * COLLIDE_GRAZE)) {
            return;
        }
        float cost = vec2_distance(lookout->from, at) +
                     (vec2_within(at, lookout->enemy, COMFORTABLE * range) ? 0 : FOR_DISCOMFORT);
        if (!can_stand_at(lookout, at) || places->count == MAX_PLACES) {
            is_new_stretch = true;
        } else if (is_new_stretch || cost < places->costs[places->count - 1]) {
            places->count += is_new_stretch;
            places->at[places->count - 1] = at;
            places->costs[places->count - 1] = cost;
            is_new_stretch = false;
        }
    }
}

static Vec2 take_cheapest(const Sim *sim, Places *places) {
    int best = 0;
    for (int i = 1; i < places->count; i++) {
        best = places->costs[i] < places->costs[best] ? i : best;
    }
    Vec2 taken = places->at[best];
    int kept = 0;
    for (int i = 0; i < places->count; i++) {
        if (i != best && !collide_sweep_clear(&sim->map, taken, places->at[i], 2 * COLLIDE_GRAZE)) {
            places->at[kept] = places->at[i];
            places->costs[kept++] = places->costs[i];
        }
    }
    places->count = kept;
    return taken;
}

int vantages_list(const Sim *sim, int soldier, Vec2 enemy, float range, Vec2 places[MAX_VANTAGES]) {
    Lookout lookout = {sim,   nav_of(sim, soldier), range, sim->bodies[soldier].at,
                       enemy, .region = NO_REGION};
    Node start;
    if (nav_find_node(lookout.nav, lookout.from, &start)) {
        lookout.region = nav_region(lookout.nav, start);
    }
    for (int ray = 0; ray < RAYS; ray++) {
        follow_ray(&lookout, ray_direction(ray));
    }
    int count = 0;
    while (count < MAX_VANTAGES && lookout.places.count > 0) {
        places[count++] = take_cheapest(sim, &lookout.places);
    }
    return count;
}
