// Finding places to stand: clear of walls, of objects, of each other and of doorways.
#pragma once

#include "server/sim/movement.h"

// Places being handed out round one point.
typedef struct Spots {
    const Nav *nav; // of the body that the next place is for
    Vec2 centre;
    int squad; // with `leaving`: soldiers whose present places do not count as taken
    Members leaving;
    bool heeds_goals; // places that other squads' soldiers are about to reach are taken too
    bool may_drift;   // if a crowd covers the centre, it moves to the crowd's edge
    bool stays_near;  // if a crowd covers the centre, it gives the place that was wanted
    Vec2 leaning; // settles ties, which otherwise go east: in a fight, that would favour one side
    int count;
    Circle taken[MAX_SQUAD_SOLDIERS + 1]; // and one place that is to be kept free
} Spots;

// Gives `wanted` if it will do, and otherwise the free place nearest to the centre by walking.
// Beyond a crowd, that is some place at its edge; and where there is none at all, the roomiest.
Vec2 spots_take(Sim *sim, Spots *spots, Vec2 wanted);

bool spots_is_vacant(const Sim *sim, const Spots *spots, Vec2 at);

// The same for a place known to be on the way there, which need not be in sight of the centre.
Vec2 spots_take_on_route(Sim *sim, Spots *spots, Vec2 wanted);

// A free place a few steps from where a soldier stands. False if there is none.
bool spots_find_near(Sim *sim, int soldier, Vec2 *spot);

// Finds a walking soldier another goal if someone has come to rest on the one that it had.
void spots_review_goal(Sim *sim, int soldier, const Neighbours *near);

// Whether someone standing here would be in a passage or in the mouth of one.
bool spots_blocks_passage(const Nav *nav, Vec2 at);
