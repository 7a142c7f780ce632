// Who can see whom, between camps and everyone else. Neither side's soldiers act on an enemy that
// their side cannot see, so not even their behaviour gives one away.
#pragma once

#include "server/sim/state.h"

// What a camp has noticed.
typedef struct Sighting {
    float distance; // to the nearest enemy; INFINITY if there is none
    Vec2 at;
    int squad;
} Sighting;

// After everyone has moved: the first, then the second for each camp, and then the third.
void fog_begin(Sim *sim);
Sighting fog_look(Sim *sim, const Squad *camp, bool is_alert);
void fog_end(Sim *sim);

// Whether the soldiers of a squad may take a body for their enemy.
static inline bool fog_shows(const Sim *sim, int squad, int body) {
    bool is_camp = squad_is_camp(sim, squad);
    if (!body_is_soldier(sim, body)) {
        return !is_camp; // hostiles have no use for target practice
    }
    return is_camp == squad_is_camp(sim, sim->soldiers[body].squad) || sim->bodies[body].is_seen;
}

// Whether players are not to hear of it.
static inline bool fog_hides(const Sim *sim, int body) {
    return body_is_soldier(sim, body) && squad_is_camp(sim, sim->soldiers[body].squad) &&
           !sim->bodies[body].is_seen;
}
