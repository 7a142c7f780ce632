// Starting and ending a soldier's walk.
#pragma once

#include "server/sim/state.h"

// Where a soldier wants to go this tick, before others are taken into account.
typedef struct Intent {
    Vec2 aim;
    float pace;   // a share of full speed; zero to stand
    bool arrives; // it is to stop exactly at `aim`
} Intent;

// Sets off with no route yet.
void walk_begin(Sim *sim, int soldier, Motion motion, Vec2 goal);

// Sets off straight if the way is short and clear, and otherwise asks for a path.
void walk_to(Sim *sim, int soldier, Motion motion, Vec2 goal);

// Goes on with the same walk by another route, now in sim->routes, or towards another goal.
void walk_take_route(Sim *sim, int soldier);
void walk_redirect(Sim *sim, int soldier, Vec2 goal);

// Redirects a soldier who is already walking for that reason, and sets any other off.
void walk_send(Sim *sim, int soldier, Motion motion, Vec2 goal);

// Stops where it is. Unless it only moved to fight, this becomes its post.
void walk_finish(Sim *sim, int index);

// As nav_can_walk, but someone standing on a dead target's home is allowed to walk off it.
bool walk_is_clear(const Sim *sim, Vec2 from, Vec2 to);
