#include "server/nav/locks.h"

#include "common/base/alloc.h"
#include "common/base/groups.h"
#include "common/map/collide.h"

#define GRID_CELL 4.0f

static float touching(const Nav *nav) {
    return nav->radius - COLLIDE_GRAZE;
}

// With a node to spare on every side.
static TileBox nodes_around(const Nav *nav, Box box) {
    Vec2 margin = vec2(nav->radius + nav->step, nav->radius + nav->step);
    Node low = nav_node_at(nav, vec2_sub(box.low, margin));
    Node high = nav_node_at(nav, vec2_add(box.high, margin));
    return (TileBox){low.x, low.y, high.x, high.y};
}

static bool is_under(const Nav *nav, Box box, Node node) {
    return nav_is_free(nav, node) && box_within(box, nav_node_position(nav, node), touching(nav));
}

static void mark_nodes(Nav *nav, Box box) {
    TileBox nodes = nodes_around(nav, box);
    for (int y = nodes.top; y <= nodes.bottom; y++) {
        for (int x = nodes.left; x <= nodes.right; x++) {
            if (is_under(nav, box, (Node){x, y})) {
                bitgrid_set(&nav->locks.near, x, y, true);
            }
        }
    }
}

static int area_at(const Locks *locks, Node node) {
    int sill = regions_at(&locks->sills, node.x, node.y);
    return sill == NO_REGION ? regions_at(&locks->rooms, node.x, node.y)
                             : locks->rooms.count + sill;
}

static void note_area(Locks *locks, Lock *lock, Node node) {
    int area = area_at(locks, node);
    int end = lock->first_area + lock->area_count;
    for (int i = lock->first_area; i < end && area != NO_REGION; i++) {
        area = locks->areas[i] == area ? NO_REGION : area;
    }
    if (area != NO_REGION) {
        *APPEND(locks->areas, end) = area;
        lock->area_count++;
    }
}

static void list_areas(Nav *nav, Lock *lock) {
    TileBox nodes = nodes_around(nav, lock->box);
    for (int y = nodes.top; y <= nodes.bottom; y++) {
        for (int x = nodes.left; x <= nodes.right; x++) {
            const Node beside[] = {{x, y}, {x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}};
            for (int i = 0; i < COUNT_OF(beside) && is_under(nav, lock->box, beside[0]); i++) {
                note_area(&nav->locks, lock, beside[i]);
            }
        }
    }
}

static void list_all_areas(Nav *nav) {
    Locks *locks = &nav->locks;
    free(locks->areas);
    locks->areas = NULL;
    for (int i = 0, listed = 0; i < locks->count; listed += locks->all[i++].area_count) {
        locks->all[i] = (Lock){locks->all[i].box, .first_area = listed};
        list_areas(nav, &locks->all[i]);
    }
}

void locks_add(Nav *nav, const Box *boxes, int count) {
    if (count == 0) {
        return;
    }
    Locks *locks = &nav->locks;
    *locks = (Locks){ALLOC(Lock, count), count,
                     pointgrid_make(tilemap_extent(nav->map), GRID_CELL, count),
                     .near = bitgrid_make(nav->free.width, nav->free.height)};
    for (int i = 0; i < count; i++) {
        pointgrid_add(&locks->grid, box_centre(boxes[i]), i);
        locks->reach = float_max(locks->reach, vec2_distance(boxes[i].low, boxes[i].high) / 2);
        mark_nodes(nav, boxes[i]);
        locks->all[i].box = boxes[i];
    }
    pointgrid_sort(&locks->grid);
    locks->clear = bitgrid_copy(&nav->free);
    bitgrid_subtract(&locks->clear, &locks->near);
    locks->sills = regions_make(&locks->near);
    locks->rooms = regions_make(&locks->clear);
    list_all_areas(nav);
}

void locks_patch(Nav *nav, TileBox nodes) {
    Locks *locks = &nav->locks;
    TileBox sills = NO_CELLS;
    TileBox rooms = NO_CELLS;
    bool is_beside_one = false;
    for (int y = nodes.top; locks->count > 0 && y <= nodes.bottom; y++) {
        for (int x = nodes.left; x <= nodes.right; x++) {
            bool is_near = false;
            Nearby near = pointgrid_near(&locks->grid, nav_node_position(nav, (Node){x, y}),
                                         locks->reach + nav->radius + 2 * nav->step);
            for (int i; nearby_next(&near, &i); is_beside_one = true) {
                is_near |= is_under(nav, locks->all[i].box, (Node){x, y});
            }
            bitgrid_change(&locks->near, x, y, is_near, &sills);
            bitgrid_change(&locks->clear, x, y, !is_near && nav_is_free(nav, (Node){x, y}), &rooms);
        }
    }
    bool is_renumbered = regions_update(&locks->sills, &locks->near, sills);
    is_renumbered |= regions_update(&locks->rooms, &locks->clear, rooms);
    if (is_renumbered || is_beside_one) {
        list_all_areas(nav);
    }
}

int locks_in_the_way(const Nav *nav, const Keys *keys, Vec2 from, Vec2 to) {
    Nearby near = pointgrid_around(&nav->locks.grid, from, to, nav->locks.reach + nav->radius);
    for (int i; keys->opens && nearby_next(&near, &i);) {
        if (box_within_segment(nav->locks.all[i].box, from, to, touching(nav)) &&
            !keys->opens(keys, i)) {
            return i;
        }
    }
    return NO_LOCK;
}

bool locks_may_join(const Nav *nav, const Keys *keys, Node from, Node to, int *scratch) {
    const Locks *locks = &nav->locks;
    if (locks->count == 0 || area_at(locks, from) == area_at(locks, to) ||
        nav_is_near_lock(nav, from)) {
        return true;
    }
    groups_reset(scratch, locks_area_count(nav));
    for (int i = 0; i < locks->count; i++) {
        const int *areas = &locks->areas[locks->all[i].first_area];
        for (int n = keys->opens(keys, i) ? locks->all[i].area_count : 0; n-- > 1;) {
            groups_join(scratch, areas[0], areas[n]);
        }
    }
    return groups_find(scratch, area_at(locks, from)) == groups_find(scratch, area_at(locks, to));
}
