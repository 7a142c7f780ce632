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

// Marches from point to point if each can be walked to in a straight line, and else to the last.
void walk_through(Sim *sim, int soldier, const Vec2 *points, int count);

// Goes on with the same walk by another route, now in sim->routes, or towards another goal.
void walk_take_route(Sim *sim, int soldier);
void walk_redirect(Sim *sim, int soldier, Vec2 goal);

// Redirects a soldier who is already walking for that reason, and sets any other off.
void walk_send(Sim *sim, int soldier, Motion motion, Vec2 goal);

// Stops where it is. Unless it only moved to fight, this becomes its post.
void walk_finish(Sim *sim, int index);

// These change a walk without changing its route.
void walk_move_goal(Sim *sim, int soldier, Vec2 goal);
void walk_take_place_in_file(Sim *sim, int soldier, Vec2 goal, float file_place);

static inline void walk_set_pace(Walk *walk, float pace) {
    walk->pace = pace;
}

static inline void walk_note_place(Walk *walk, int leg, float left, Space space_ahead) {
    walk->leg = leg;
    walk->left = left;
    walk->space_ahead = space_ahead;
}

static inline void walk_note_stride(Walk *walk, float length) {
    walk->left -= length;
    walk->headway.window_ticks++;
}

static inline void walk_end_stride(Walk *walk) {
    walk->stride.last = 0;
}

// For when the goal has moved, so that how near it had come shows nothing.
static inline void walk_forget_headway(Walk *walk) {
    walk->headway.best_left = INFINITY;
}

// For a new plan after this one, it must wait that many ticks.
static inline void walk_delay_replanning(const Sim *sim, Walk *walk, int ticks) {
    walk->may_replan = sim->age + ticks;
}

// Takes the squad's route from one of its legs, beside which it keeps to a slot.
void walk_join_formation(Sim *sim, int soldier, const Route *route, int leg, Vec2 slot);

bool walk_anyone_marches(const Sim *sim, const Party *party);

// What a player is shown of it.
SoldierState soldier_state(const Sim *sim, int index);

// As nav_can_walk, but someone standing on a dead target's home is allowed to walk off it.
bool walk_is_clear(const Nav *nav, Vec2 from, Vec2 to);
