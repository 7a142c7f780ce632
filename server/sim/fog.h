// Which sides can see whom. No soldier acts on an enemy that its side cannot see, so not even its
// behaviour gives one away. Targets are in plain view, until there are rivals who might hurt one.
#pragma once

#include "server/sim/state.h"

// Those of a squad who stand near enough together to share a search.
typedef struct Cluster {
    Members members;
    Box box;
} Cluster;

// The first of those, and any within that distance of it.
static inline Cluster cluster_among(const Sim *sim, const Squad *squad, Members among,
                                    float distance) {
    Vec2 first = sim->bodies[squad->soldiers[__builtin_ctz(among)]].at;
    Cluster cluster = {.box = {first, first}};
    for (; among; among &= among - 1) {
        Vec2 at = sim->bodies[squad->soldiers[__builtin_ctz(among)]].at;
        if (vec2_within(at, first, distance)) {
            cluster.members |= among & -among;
            cluster.box = box_with(cluster.box, at);
        }
    }
    return cluster;
}

// What a camp has noticed.
typedef struct Sighting {
    float distance; // to the nearest enemy; INFINITY if there is none
    Vec2 at;
    int soldier;
} Sighting;

typedef enum Watch {
    WATCH_CALM,
    WATCH_ALERT,
    WATCH_ALL_ROUND, // as far as when alert
    WATCH_LIKE_A_PLAYER,
} Watch;

// Digests of all that bears on seeing the soldiers in each of the sides' grids.
typedef struct Scenery {
    uint64_t sides[2];

    int shown_count; // some of those whom an enemy's players saw a tick ago
    struct Shown {
        int soldier;
        Sides to;
        Vec2 at;
    } shown[MAX_MAP_CONTACTS];
} Scenery;

// After everyone has moved: begin; if there are camps, digest, and look for each; and then end.
// `blank` is the camp's own. It stands for how things were when the camp last neither saw nor was
// seen, and while they stay so, no ray is cast.
void fog_begin(Sim *sim, Scenery *scenery);
void fog_digest(const Sim *sim, Scenery *scenery);
Sighting fog_look(Sim *sim, const Scenery *scenery, const Squad *squad, Watch watch,
                  uint64_t *blank);
void fog_end(Sim *sim, const Scenery *scenery);

// Whether any of a squad would notice that soldier just now.
bool fog_squad_sees(const Sim *sim, const Squad *squad, Watch watch, int other);

// Those of the players' sides that have a line to some part of it, whatever the smoke.
Sides fog_sides_seeing(const Sim *sim, Box box, Sides among);

// Whether the soldiers of a squad may take a body for their enemy. Hostiles have no use for target
// practice.
static inline bool fog_shows(const Sim *sim, int squad, int body) {
    return (sim->bodies[body].seen_by >> squad_team(sim, squad) & 1) &&
           (sim->bodies[body].kind != KIND_TARGET || !squad_is_camp(sim, squad));
}

// For one that has been moved since everyone looked: who saw it there must not learn where it is.
static inline void fog_lose_sight_of(Body *body) {
    body->seen_by = (Sides)(1 << body->team);
}

static inline Sides fog_hides_from(const Sim *sim, int body) {
    return body == NOBODY ? 0 : (Sides)~sim->bodies[body].seen_by;
}
