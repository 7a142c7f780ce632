// Where a body of one radius fits on a map: a square lattice of nodes, each tried with the real
// collision code, and what follows from it. It is baked once, and patched where the map changes.
#pragma once

#include "common/base/box.h"
#include "common/base/pointgrid.h"
#include "common/map/collide.h"
#include "server/nav/regions.h"

// A body that paths go round.
typedef struct Obstacle {
    Circle body;
    bool removable; // a target's home: it may be shot away, so it never counts as sealing a way
    bool is_cover;
    int owner; // the caller's number for it, from 1, if it may change
} Obstacle;

typedef struct Node {
    int x, y;
} Node;

// How much space there is to walk in.
typedef enum Space {
    SPACE_OPEN,
    SPACE_NARROW, // two fit abreast, but a formation does not
    SPACE_SINGLE, // one at a time: a passage
} Space;

// A place that some may pass and some may not: a door with a lock. It is baked as if open.
typedef struct Lock {
    Box box;
    int first_area, area_count; // in Locks.areas: those that it would join
} Lock;

// All of it is empty on a map with none.
typedef struct Locks {
    Lock *all;
    int count;
    PointGrid grid;
    float reach;          // no part of one is farther than this from its centre
    BitGrid near, clear;  // the free nodes where a body would touch one, and the rest
    Regions sills, rooms; // of those two. Areas are numbered through the rooms, and then the sills
    int *areas;
} Locks;

typedef struct Nav {
    const Tilemap *map; // not owned
    float radius;
    float step, origin; // node (x, y) stands at origin + step * (x, y)
    int open_nodes;     // a way at least this many nodes wide is open
    BitGrid free;
    BitGrid narrow, single; // every single node is narrow too
    BitGrid by_doors;       // where a body might touch a door that is shut
    Regions regions;        // of free nodes
    Regions passages;       // of single nodes

    Obstacle *obstacles;
    int obstacle_count;
    float largest_obstacle;
    bool has_cover;
    PointGrid obstacle_grid;
    Locks locks;
} Nav;

// Copies the obstacles. `map` must outlive the result. Release with nav_free.
Nav nav_bake(const Tilemap *map, float radius, const Obstacle *obstacles, int count);
void nav_free(Nav *nav);
void nav_note_door(Nav *nav, Box door);

// After the tiles or the obstacles in that box have changed. It leaves all as baking would on the
// same lattice, but for the numbers of regions. Returns the nodes that have changed.
TileBox nav_patch(Nav *nav, Box changed);
// In place of any that has the same owner; with no radius, none. Patch where each is.
void nav_put_obstacle(Nav *nav, Obstacle obstacle);
// Whether baking with that obstacle would lay a finer lattice.
bool nav_is_too_coarse(const Nav *nav, Obstacle obstacle);
// The most that baking such a map could make.
int nav_most_nodes(int width, int height, float tile_size);

// With no lattice: it answers only nav_fits and nav_can_walk, and costs nothing to make.
Nav nav_unbaked(const Tilemap *map, float radius, const Obstacle *obstacles, int count);

static inline Vec2 nav_node_position(const Nav *nav, Node node) {
    return vec2(nav->origin + (float)node.x * nav->step, nav->origin + (float)node.y * nav->step);
}

// The nearest node, whether or not it is free or even on the map.
static inline Node nav_node_at(const Nav *nav, Vec2 point) {
    return (Node){round_to_int((point.x - nav->origin) / nav->step),
                  round_to_int((point.y - nav->origin) / nav->step)};
}

static inline bool nav_is_free(const Nav *nav, Node node) {
    return bitgrid_get(&nav->free, node.x, node.y);
}

static inline int nav_region(const Nav *nav, Node node) {
    return regions_at(&nav->regions, node.x, node.y);
}

static inline Space nav_space(const Nav *nav, Node node) {
    if (!bitgrid_get(&nav->narrow, node.x, node.y)) {
        return SPACE_OPEN;
    }
    return bitgrid_get(&nav->single, node.x, node.y) ? SPACE_SINGLE : SPACE_NARROW;
}

static inline Space nav_space_at(const Nav *nav, Vec2 point) {
    return nav_space(nav, nav_node_at(nav, point));
}

static inline bool nav_is_near_lock(const Nav *nav, Node node) {
    return nav->locks.count > 0 && bitgrid_get(&nav->locks.near, node.x, node.y);
}

// Whether the body fits at a point, or all along a straight line, clear of walls and obstacles.
bool nav_fits(const Nav *nav, Vec2 point);
bool nav_can_walk(const Nav *nav, Vec2 from, Vec2 to);
bool nav_meets_cover(const Nav *nav, Vec2 from, Vec2 to); // an obstacle that is, on that line

// Finds the nearest free node that can be stepped to from `point` with no wall in between.
bool nav_find_node(const Nav *nav, Vec2 point, Node *node);

// Where a trip really starts and ends.
typedef struct Trip {
    Node start, end;
    Vec2 goal;    // the point asked for, or the nearest that the body can get to
    bool reaches; // false if the point is in a wall or in another region
    int work;     // what finding this out cost, in the units of a search's budget
} Trip;

// Needs no search. False only if the body cannot step to any free node from `from`.
bool nav_plan_trip(const Nav *nav, Vec2 from, Vec2 to, Trip *trip);

// The place nearest to `point` where the body fits. False if it fits nowhere on the map.
bool nav_snap(const Nav *nav, Vec2 point, Vec2 *place);
