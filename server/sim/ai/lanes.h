// The lane test: may a rifle at this place fire at that one? The trigger and the position solver
// both ask it here, so a soldier never walks to a place from which it will then refuse to fire.
#pragma once

#include "server/sim/state.h"

// A bullet that misses is spent this far past the point that it was aimed at.
#define LANE_OVERSHOOT 0.5f

// All the ground that a bullet can cover.
typedef struct Lane {
    Vec2 from, aim, end;
    float range;
    float widening; // of each side, for each unit of its length
} Lane;

Lane lane_make(const Gear *gun, Vec2 from, Vec2 aim);

// HOLD_RANGE, HOLD_WALL or HOLD_NONE: the half of the test that friends have no part in. Smoke
// counts as a wall.
HoldReason lane_check_ground(const Sim *sim, const Lane *lane);

// The other half, for one friend who stands still: whether a bullet could come too near.
bool lane_passes(const Lane *lane, Vec2 at, float radius);

// Where to aim so that the bullet and a walking foe meet.
Vec2 lane_aim(const Sim *sim, int soldier, int foe);

// Whether someone at `place` has a wall to duck behind, a step to one side, from bullets that fly
// in `direction`: a corner, a pillar or a door's frame, but not a wall that runs alongside.
// Something low just in front will do too.
bool lane_has_cover(const Sim *sim, Vec2 place, Vec2 direction);
// True only if no place in the area has any. It costs next to nothing.
bool lane_finds_no_cover(const Sim *sim, Circle area);

// Both halves, for a gun that has that body's place and side.
HoldReason lane_check_from(const Sim *sim, const Body *self, const Gear *gun, Vec2 aim);
// The whole test, for a gun or a blade, where everyone stands now.
HoldReason lane_check(const Sim *sim, int soldier, int foe);

// The place itself or, if that is in a wall or a shut door, the face of that.
Vec2 lane_aim_at_place(const Sim *sim, Vec2 from, Vec2 place);
