// Doors that are shut to some. Who may pass is asked at each search, so nothing is baked again when
// a lock opens.
#pragma once

#include "server/nav/nav.h"

enum {
    NO_LOCK = -1
};

// Says whether the lock of that number would open. With no function, all do.
typedef struct Keys {
    bool (*opens)(const struct Keys *keys, int lock);
    const void *context;
    int owner;
} Keys;

// Once, straight after baking.
void locks_add(Nav *nav, const Box *boxes, int count);

// After nav_patch, with what that returned.
void locks_patch(Nav *nav, TileBox nodes);

// A lock that the keys do not open, and that the body would touch on that line; or NO_LOCK.
int locks_in_the_way(const Nav *nav, const Keys *keys, Vec2 from, Vec2 to);

// The numbers that the next needs for scratch.
static inline int locks_area_count(const Nav *nav) {
    return nav->locks.rooms.count + nav->locks.sills.count;
}

// For two nodes of one region. False only if locks certainly part them; that takes no search.
bool locks_may_join(const Nav *nav, const Keys *keys, Node from, Node to, int *scratch);
