#include "server/sim/ground.h"

#include "common/base/alloc.h"
#include "server/nav/locks.h"
#include "server/sim/reach.h"

// Upper bounds, in bytes.
enum {
    MEMORY_A_TILE = 8,
    MEMORY_A_NODE = 64,
    MEMORY_AN_OBJECT = 2048,
    MEMORY_A_CAMP = 64 << 10,
    MEMORY_TO_SPARE = 48 << 20, // for play to go on, and to read the next map that is asked for
};

#define OBJECT_GRID_CELL 4.0f

static bool check_memory(const Level *level, int sizes, Error *error) {
    size_t bytes = MEMORY_TO_SPARE + (size_t)level->width * (size_t)level->height * MEMORY_A_TILE +
                   (size_t)nav_most_nodes(level->width, level->height, level->tile_size) *
                       MEMORY_A_NODE * (size_t)sizes;
    for (int i = 0; i < level->object_count; i++) {
        bytes += family_row(level->objects[i].family)->is_squad ? MEMORY_A_CAMP : MEMORY_AN_OBJECT;
    }
    bool has_room =
        alloc_is_possible(bytes) ||
        FAIL(error, "%s: it could take %zu MiB of memory, and there is not that much left",
             level->name, bytes >> 20);
    error->may_pass = !has_room;
    return has_room;
}

static void place_objects(Ground *ground, const Level *level, float target_radius) {
    Vec2 extent = tilemap_extent(&ground->map);
    ground->level = level_copy_objects(level);
    for (int i = 0; i < level->object_count; i++) {
        const LevelObject *object = &level->objects[i];
        ground->level.objects[i].key = ground->level.objects[i].key
                                           ? ground->level.objects[i].key
                                           : alloc_text(level_object_key(level, object).text);
        if (object->family == FAMILY_TARGET) {
            Vec2 at = vec2(float_clamp(object->at.x, 0, extent.x),
                           float_clamp(object->at.y, 0, extent.y));
            *APPEND(ground->target_homes, ground->target_count) =
                collide_push_out(&ground->map, at, target_radius);
        }
    }
}

static void add_doors(Ground *ground, bool with_locks) {
    const Level *level = &ground->level;
    for (int i = 0, seen = 0; i < level->object_count && seen < MAX_MAP_DOORS; i++) {
        const LevelObject *object = &level->objects[i];
        if (object->family != FAMILY_DOOR) {
            continue;
        }
        seen++;
        TileBox tiles = level_door_tiles(level, object);
        Door door = {i, tiles, box_of_tiles(tiles, level->tile_size),
                     level_object_text(object, "needs"), level_object_text(object, "requires")};
        if ((door.needs || door.requires || object->name[0]) == with_locks &&
            tiles.left <= tiles.right && tiles.top <= tiles.bottom) {
            *APPEND(ground->doors, ground->door_count) = door;
        }
    }
}

// Returns how many have locks.
static int place_doors(Ground *ground) {
    add_doors(ground, true);
    int locks = ground->door_count;
    add_doors(ground, false);
    ground->doors_by_object = ALLOC(int, ground->level.object_count);
    ground->door_grid =
        pointgrid_make(tilemap_extent(&ground->map), OBJECT_GRID_CELL, ground->door_count);
    for (int i = 0; i < ground->door_count; i++) {
        Box box = ground->doors[i].box;
        ground->doors_by_object[ground->doors[i].object] = i + 1;
        pointgrid_add(&ground->door_grid, box_centre(box), i);
        ground->door_reach = float_max(ground->door_reach, vec2_distance(box.low, box.high) / 2);
    }
    pointgrid_sort(&ground->door_grid);
    return locks;
}

// Returns how many there are. A draft has no more than there is room for.
static int list_sizes(const Rules *rules, const Armoury *draft, float radii[MAX_BODY_SIZES]) {
    int count = 1;
    radii[0] = rules->soldier_radius;
    for (int unit = 0; draft && unit < draft->unit_count; unit++) {
        bool is_new = draft->units[unit].radius != UNSAID && count < MAX_BODY_SIZES;
        for (int i = 0; i < count; i++) {
            is_new &= radii[i] != draft->units[unit].radius;
        }
        if (is_new) {
            radii[count++] = draft->units[unit].radius;
        }
    }
    return count;
}

static void bake_navigation(Ground *ground, const float *radii, float target_radius) {
    int count;
    Obstacle *obstacles = reach_list_bodies(&ground->level, &count);
    for (int i = 0; i < ground->target_count; i++) {
        obstacles[count++] =
            (Obstacle){{ground->target_homes[i], target_radius}, .removable = true};
    }
    int lock_count = place_doors(ground);
    Box *locks = ALLOC(Box, lock_count);
    for (int i = 0; i < lock_count; i++) {
        locks[i] = ground->doors[i].box;
    }
    for (int size = 0; size < ground->size_count; size++) {
        ground->navs[size] = nav_bake(&ground->map, radii[size], obstacles, count);
        locks_add(&ground->navs[size], locks, lock_count);
        for (int i = 0; i < ground->door_count; i++) {
            nav_note_door(&ground->navs[size], ground->doors[i].box);
        }
        ground->largest_body = float_max(ground->largest_body, radii[size]);
    }
    FREE_ALL(obstacles, locks);
}

static void add_spawn(Ground *ground, Vec2 at) {
    nav_snap(ground->navs, at, APPEND(ground->spawns, ground->spawn_count));
}

static Vec2 middle_of_largest_region(const Nav *nav) {
    Node node = {nav->free.width / 2, nav->free.height / 2};
    regions_move_into(&nav->regions, regions_largest(&nav->regions), &node.x, &node.y);
    return nav_node_position(nav, node);
}

static void find_spawns(Ground *ground) {
    const Level *level = &ground->level;
    const LevelObject *first = NULL;
    for (int i = 0; i < level->object_count; i++) {
        const LevelObject *object = &level->objects[i];
        if (object->family == FAMILY_SPAWN) {
            first = first ? first : object;
            if (object->name[0] == '\0') {
                add_spawn(ground, object->at);
            }
        }
    }
    if (ground->spawn_count == 0) {
        add_spawn(ground, first                         ? first->at
                          : !vec2_is_zero(level->start) ? level->start
                                                        : middle_of_largest_region(ground->navs));
    }
}

Ground *ground_bake(const Level *level, const Rules *rules, const Armoury *draft, Error *error) {
    float radii[MAX_BODY_SIZES] = {0};
    int sizes = list_sizes(rules, draft, radii);
    if (!check_memory(level, sizes, error)) {
        return NULL;
    }
    Ground *ground = ALLOC(Ground, 1);
    ground->size_count = sizes;
    ground->digest = level_digest(level);
    ground->map = tilemap_make(level->width, level->height, level->tile_size, level->tiles);
    tilemap_find_ledges(&ground->map, level->heights);
    place_objects(ground, level, rules->target_radius);
    bake_navigation(ground, radii, rules->target_radius);
    if (ground->navs[0].regions.count == 0) {
        error_format(error, "%s: there is no floor where a soldier fits", level->name);
        ground_destroy(ground);
        return NULL;
    }
    find_spawns(ground);
    ground_prepare_paths(ground, 0);
    return ground;
}

bool ground_prepare_paths(Ground *ground, int size) {
    bool is_new = !ground->jumps[size].ways;
    if (is_new) {
        ground->jumps[size] = jumps_make(&ground->navs[size]);
    }
    return is_new;
}

Ground *ground_bake_to_share(const Level *level, const Rules *rules, const Armoury *draft,
                             Error *error) {
    Ground *ground = ground_bake(level, rules, draft, error);
    for (int size = 0; ground && size < ground->size_count; size++) {
        ground_prepare_paths(ground, size);
    }
    return ground;
}

void ground_destroy(Ground *ground) {
    if (!ground) {
        return;
    }
    level_free(&ground->level);
    pointgrid_free(&ground->door_grid);
    for (int size = 0; size < ground->size_count; size++) {
        jumps_free(&ground->jumps[size]);
        nav_free(&ground->navs[size]);
    }
    tilemap_free(&ground->map);
    FREE_ALL(ground->doors, ground->doors_by_object, ground->spawns, ground->target_homes, ground);
}
