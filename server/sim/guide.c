#include "server/sim/guide.h"

#include <string.h>

#define FLOOR_WITHIN 4.0f

enum {
    MAX_PORTALS = 256 // that are considered
};

typedef struct PortalLink {
    Stairway way;
    int from, to; // regions
    int first;    // of the way to it, from 1; zero if none is known yet
} PortalLink;

// A point in a wall or on a table belongs to the nearest floor, and one deep in rock to none.
static int region_at(const Nav *nav, Vec2 point) {
    Node node;
    if (nav_find_node(nav, point, &node)) {
        return nav_region(nav, node);
    }
    node = nav_node_at(nav, point);
    for (int reach = 1; (float)reach * nav->step <= FLOOR_WITHIN; reach++) {
        for (int y = -reach; y <= reach; y++) {
            for (int x = -reach; x <= reach; x += y == reach || y == -reach ? 1 : 2 * reach) {
                int region = nav_region(nav, (Node){node.x + x, node.y + y});
                if (region != NO_REGION) {
                    return region;
                }
            }
        }
    }
    return NO_REGION;
}

static int list_crossings(const Level *level, const Nav *nav, PortalLink *crossings) {
    int count = 0;
    for (int i = 0; i < level->object_count && count < MAX_PORTALS; i++) {
        const LevelObject *portal = &level->objects[i];
        const char *arrival =
            portal->family == FAMILY_PORTAL ? level_object_text(portal, "arrival") : NULL;
        const char *map = arrival ? level_object_text(portal, "map") : NULL;
        const LevelObject *spawn = arrival && (!map || strcmp(map, level->name) == 0)
                                       ? level_find_object(level, FAMILY_SPAWN, arrival)
                                       : NULL;
        if (spawn) {
            crossings[count++] = (PortalLink){{i, portal->at, spawn->at},
                                              region_at(nav, portal->at),
                                              .to = region_at(nav, spawn->at)};
        }
    }
    return count;
}

Stairway guide_towards(const Level *level, const Nav *nav, Vec2 from, Vec2 to) {
    int start = region_at(nav, from);
    int goal = region_at(nav, to);
    PortalLink crossings[MAX_PORTALS];
    int count = start == goal ? 0 : list_crossings(level, nav, crossings);
    int queue[MAX_PORTALS];
    for (int next = -1, queued = 0; next < queued; next++) {
        const PortalLink *last = next < 0 ? NULL : &crossings[queue[next]];
        for (int i = 0; i < count; i++) {
            if (crossings[i].first || crossings[i].from != (last ? last->to : start)) {
                continue;
            }
            crossings[i].first = last ? last->first : i + 1;
            queue[queued++] = i;
            if (crossings[i].to == goal) {
                return crossings[crossings[i].first - 1].way;
            }
        }
    }
    return (Stairway){-1, to, to};
}
