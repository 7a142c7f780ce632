#include "server/sim/ground.h"

#include "common/base/alloc.h"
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

static bool check_memory(const Level *level, Error *error) {
    size_t bytes =
        MEMORY_TO_SPARE + (size_t)level->width * (size_t)level->height * MEMORY_A_TILE +
        (size_t)nav_most_nodes(level->width, level->height, level->tile_size) * MEMORY_A_NODE;
    for (int i = 0; i < level->object_count; i++) {
        bytes += level->objects[i].family == FAMILY_HOSTILE ? MEMORY_A_CAMP : MEMORY_AN_OBJECT;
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
    ground->object_keys = ALLOC(char *, level->object_count);
    ground->object_grid = pointgrid_make(extent, OBJECT_GRID_CELL, level->object_count);
    for (int i = 0; i < level->object_count; i++) {
        const LevelObject *object = &level->objects[i];
        if (family_row(object->family)->use != USE_NONE) {
            ground->object_keys[i] = alloc_text(level_object_key(level, object).text);
            pointgrid_add(&ground->object_grid, object->at, i);
            ground->longest_reach = float_max(ground->longest_reach, reach_of(object));
        } else if (object->family == FAMILY_TARGET) {
            Vec2 at = vec2(float_clamp(object->at.x, 0, extent.x),
                           float_clamp(object->at.y, 0, extent.y));
            *APPEND(ground->target_homes, ground->target_count) =
                collide_push_out(&ground->map, at, target_radius);
        }
    }
    pointgrid_sort(&ground->object_grid);
}

static void bake_navigation(Ground *ground, const Rules *rules) {
    int count;
    Obstacle *obstacles = reach_list_bodies(&ground->level, &count);
    for (int i = 0; i < ground->target_count; i++) {
        obstacles[count++] = (Obstacle){{ground->target_homes[i], rules->target_radius}, true};
    }
    ground->nav = nav_bake(&ground->map, rules->soldier_radius, obstacles, count);
    ground->jumps = jumps_make(&ground->nav.free);
    free(obstacles);
}

static void add_spawn(Ground *ground, Vec2 at) {
    nav_snap(&ground->nav, at, APPEND(ground->spawns, ground->spawn_count));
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
                                                        : middle_of_largest_region(&ground->nav));
    }
}

Ground *ground_bake(const Level *level, const Rules *rules, Error *error) {
    if (!check_memory(level, error)) {
        return NULL;
    }
    Ground *ground = ALLOC(Ground, 1);
    ground->map = tilemap_make(level->width, level->height, level->tile_size, level->tiles);
    tilemap_find_ledges(&ground->map, level->heights);
    place_objects(ground, level, rules->target_radius);
    bake_navigation(ground, rules);
    if (ground->nav.regions.count == 0) {
        error_format(error, "%s: there is no floor where a soldier fits", level->name);
        ground_destroy(ground);
        return NULL;
    }
    find_spawns(ground);
    return ground;
}

void ground_destroy(Ground *ground) {
    if (!ground) {
        return;
    }
    for (int i = 0; i < ground->level.object_count; i++) {
        free(ground->object_keys[i]);
    }
    level_free(&ground->level);
    pointgrid_free(&ground->object_grid);
    jumps_free(&ground->jumps);
    nav_free(&ground->nav);
    tilemap_free(&ground->map);
    FREE_ALL(ground->object_keys, ground->spawns, ground->target_homes, ground);
}
