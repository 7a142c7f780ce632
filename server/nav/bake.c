// Turns a tilemap, a radius and the standing bodies into a Nav.
#include "common/base/alloc.h"
#include "server/nav/nav.h"

enum {
    MAX_NODES = 2048 * 2048
};

#define COARSEST_STEP 1.0f
#define STEP_AMONG_OBSTACLES 0.2f
#define PASSING_MARGIN 0.2f // two abreast need this much to spare
#define OPEN_WIDTH 2.0f     // for the centres of a formation

// The narrowest gap that the body fits is some whole number of tiles. If that number is odd, the
// middle of the gap is a tile's centre; if even, a tile's edge. A lattice through those points has
// a node in every gap that the body fits. Splitting tiles by an odd number keeps those nodes.
static void lay_lattice(Nav *nav, int split) {
    float tile_size = nav->map->tile_size;
    int gap_tiles = ceil_to_int(2 * (nav->radius - COLLIDE_GRAZE) / tile_size);
    nav->step = tile_size / (float)split;
    nav->origin = gap_tiles % 2 ? nav->step / 2 : 0;
}

static int split_for_step(const Tilemap *map, float step) {
    int split = ceil_to_int(map->tile_size / step - 0.01f) | 1;
    while (split > 1 && (int64_t)map->width * map->height * split * split > MAX_NODES) {
        split -= 2;
    }
    return split;
}

// An obstacle that stands on a node and reaches no other blocks exactly what it should.
static bool lattice_suits(const Nav *nav, const Obstacle *obstacles, int count) {
    for (int i = 0; i < count; i++) {
        Circle body = obstacles[i].body;
        Vec2 node = nav_node_position(nav, nav_node_at(nav, body.at));
        if (!vec2_within(node, body.at, 0.01f) || body.radius + nav->radius > 0.7f * nav->step) {
            return false;
        }
    }
    return true;
}

// On a map too large for a fine lattice, a ledge could lie between two free nodes.
static bool hides_ledge(const Nav *nav, Vec2 place) {
    const Tilemap *map = nav->map;
    int x = tilemap_index(map, place.x);
    int y = tilemap_index(map, place.y);
    return map->has_ledges && nav->step >= 2 * (nav->radius - COLLIDE_GRAZE) &&
           (bitgrid_get(&map->left_ledges, x, y) || bitgrid_get(&map->top_ledges, x, y));
}

static bool is_clear_of_walls(const Nav *nav, Vec2 place) {
    return !collide_touches(nav->map, place, nav->radius) && !hides_ledge(nav, place);
}

static BitGrid clear_of_walls(const Nav *nav, int split) {
    BitGrid grid = bitgrid_make(nav->map->width * split, nav->map->height * split);
    for (int y = 0; y < grid.height; y++) {
        for (int x = 0; x < grid.width; x++) {
            bitgrid_set(&grid, x, y, is_clear_of_walls(nav, nav_node_position(nav, (Node){x, y})));
        }
    }
    return grid;
}

// Nodes are kept a little farther off than touching, so that the edge between two is clear too.
static float keep_off_distance(const Nav *nav, Circle body) {
    float touching = body.radius + nav->radius;
    return sqrtf(touching * touching + nav->step * nav->step / 4);
}

static void stamp_obstacle(Nav *nav, Circle body) {
    float distance = keep_off_distance(nav, body);
    Node low = nav_node_at(nav, vec2_sub(body.at, vec2(distance, distance)));
    Node high = nav_node_at(nav, vec2_add(body.at, vec2(distance, distance)));
    for (Node node = low; node.y <= high.y; node.y++) {
        for (node.x = low.x; node.x <= high.x; node.x++) {
            if (nav_is_free(nav, node) &&
                vec2_within(nav_node_position(nav, node), body.at, distance)) {
                bitgrid_set(&nav->free, node.x, node.y, false);
            }
        }
    }
}

static void stamp_obstacles(Nav *nav, const BitGrid *bare) {
    bitgrid_free(&nav->free);
    regions_free(&nav->regions);
    nav->free = bitgrid_copy(bare);
    for (int i = 0; i < nav->obstacle_count; i++) {
        stamp_obstacle(nav, nav->obstacles[i].body);
    }
    nav->regions = regions_make(&nav->free);
}

// Whether the free nodes round an obstacle fail to be one region, so that it may be sealing a way.
static bool plugs_a_way(const Nav *nav, Circle body) {
    int reach = 1 + (int)(keep_off_distance(nav, body) / nav->step);
    Node centre = nav_node_at(nav, body.at);
    int seen = NO_REGION;
    for (int y = centre.y - reach; y <= centre.y + reach; y++) {
        for (int x = centre.x - reach; x <= centre.x + reach; x++) {
            int region = regions_at(&nav->regions, x, y);
            if (region == NO_REGION || region == seen ||
                !collide_sweep_clear(nav->map, body.at, nav_node_position(nav, (Node){x, y}),
                                     2 * COLLIDE_GRAZE)) {
                continue;
            }
            if (seen != NO_REGION) {
                return true;
            }
            seen = region;
        }
    }
    return seen == NO_REGION; // walled in by others like it
}

static void drop_removable_plugs(Nav *nav) {
    int kept = 0;
    for (int i = 0; i < nav->obstacle_count; i++) {
        Obstacle obstacle = nav->obstacles[i];
        if (!obstacle.removable || !plugs_a_way(nav, obstacle.body)) {
            nav->obstacles[kept++] = obstacle;
        }
    }
    nav->obstacle_count = kept;
}

static int nodes_to_span(const Nav *nav, float distance) {
    return 1 + ceil_to_int(distance / nav->step - 0.01f);
}

static int nodes_abreast(const Nav *nav) {
    return nodes_to_span(nav, 2 * nav->radius + PASSING_MARGIN);
}

static BitGrid thinner_than(const BitGrid *free_nodes, int nodes) {
    BitGrid wide = bitgrid_opened(free_nodes, nodes);
    BitGrid thin = bitgrid_copy(free_nodes);
    bitgrid_subtract(&thin, &wide);
    bitgrid_free(&wide);
    return thin;
}

static void find_narrow_places(Nav *nav) {
    nav->open_nodes = int_max(nodes_abreast(nav), nodes_to_span(nav, OPEN_WIDTH));
    nav->narrow = thinner_than(&nav->free, nav->open_nodes);
    nav->single = thinner_than(&nav->free, nodes_abreast(nav));
    nav->passages = regions_make(&nav->single);
}

static void index_obstacles(Nav *nav) {
    pointgrid_free(&nav->obstacle_grid);
    nav->obstacle_grid = pointgrid_make(tilemap_extent(nav->map), 4, nav->obstacle_count);
    for (int i = 0; i < nav->obstacle_count; i++) {
        pointgrid_add(&nav->obstacle_grid, nav->obstacles[i].body.at, i);
        nav->largest_obstacle = float_max(nav->largest_obstacle, nav->obstacles[i].body.radius);
        nav->has_cover |= nav->obstacles[i].is_cover;
    }
    pointgrid_sort(&nav->obstacle_grid);
}

static void add_obstacles(Nav *nav, const Obstacle *obstacles, int count, bool removable) {
    for (int i = 0; i < count; i++) {
        if (obstacles[i].removable == removable) {
            nav->obstacles[nav->obstacle_count++] = obstacles[i];
        }
    }
}

// Removable obstacles are baked in too, unless that would cut a region in two. Then the ones that
// visibly plug a way are left out; and if that is not enough, all of them.
static void bake_free_space(Nav *nav, const BitGrid *bare, const Obstacle *obstacles, int count) {
    add_obstacles(nav, obstacles, count, false);
    stamp_obstacles(nav, bare);
    int fixed_count = nav->obstacle_count;
    int true_regions = nav->regions.count;
    if (fixed_count < count) {
        add_obstacles(nav, obstacles, count, true);
        stamp_obstacles(nav, bare);
    }
    if (nav->regions.count != true_regions) {
        drop_removable_plugs(nav);
        stamp_obstacles(nav, bare);
    }
    if (nav->regions.count != true_regions) {
        nav->obstacle_count = fixed_count;
        stamp_obstacles(nav, bare);
    }
}

Nav nav_bake(const Tilemap *map, float radius, const Obstacle *obstacles, int count) {
    Nav nav = {.map = map, .radius = radius, .obstacles = ALLOC(Obstacle, count)};
    int split = split_for_step(map, COARSEST_STEP);
    lay_lattice(&nav, split);
    if (map->has_ledges || !lattice_suits(&nav, obstacles, count)) {
        split = split_for_step(map, STEP_AMONG_OBSTACLES);
        lay_lattice(&nav, split);
    }
    BitGrid bare = clear_of_walls(&nav, split);
    bake_free_space(&nav, &bare, obstacles, count);
    bitgrid_free(&bare);
    find_narrow_places(&nav);
    index_obstacles(&nav);
    return nav;
}

void nav_note_door(Nav *nav, Box door) {
    if (nav->by_doors.width == 0) {
        nav->by_doors = bitgrid_make(nav->free.width, nav->free.height);
    }
    Node low = nav_node_at(nav, door.low);
    Node high = nav_node_at(nav, door.high);
    TileBox near = bitgrid_around(&nav->free, (TileBox){low.x, low.y, high.x, high.y},
                                  1 + ceil_to_int(nav->radius / nav->step));
    for (int y = near.top; y <= near.bottom; y++) {
        for (int x = near.left; x <= near.right; x++) {
            bitgrid_set(&nav->by_doors, x, y, true);
        }
    }
}

static bool is_free(const Nav *nav, Node node) {
    Vec2 place = nav_node_position(nav, node);
    Nearby near =
        pointgrid_near(&nav->obstacle_grid, place, nav->largest_obstacle + nav->radius + nav->step);
    for (int i; nearby_next(&near, &i);) {
        Circle body = nav->obstacles[i].body;
        if (vec2_within(place, body.at, keep_off_distance(nav, body))) {
            return false;
        }
    }
    return is_clear_of_walls(nav, place);
}

// Whether a node is thin depends on those within `nodes` of it. Returns what has changed.
static TileBox patch_thin(const Nav *nav, BitGrid *thin, int nodes, TileBox changed) {
    TileBox outer = bitgrid_around(thin, changed, 2 * nodes);
    BitGrid window = bitgrid_make(outer.right - outer.left + 1, outer.bottom - outer.top + 1);
    for (int y = 0; y < window.height; y++) {
        for (int x = 0; x < window.width; x++) {
            bitgrid_set(&window, x, y, nav_is_free(nav, (Node){outer.left + x, outer.top + y}));
        }
    }
    BitGrid patch = thinner_than(&window, nodes);
    TileBox inner = bitgrid_around(thin, changed, nodes);
    changed = NO_CELLS;
    for (int y = inner.top; y <= inner.bottom; y++) {
        for (int x = inner.left; x <= inner.right; x++) {
            bitgrid_change(thin, x, y, bitgrid_get(&patch, x - outer.left, y - outer.top),
                           &changed);
        }
    }
    bitgrid_free(&window);
    bitgrid_free(&patch);
    return changed;
}

TileBox nav_patch(Nav *nav, Box changed) {
    Node low = nav_node_at(nav, changed.low);
    Node high = nav_node_at(nav, changed.high);
    int margin =
        1 + ceil_to_int((nav->radius + (nav->map->heights ? nav->map->tile_size : 0)) / nav->step);
    TileBox near = bitgrid_around(&nav->free, (TileBox){low.x, low.y, high.x, high.y}, margin);
    TileBox nodes = NO_CELLS;
    for (int y = near.top; y <= near.bottom; y++) {
        for (int x = near.left; x <= near.right; x++) {
            bitgrid_change(&nav->free, x, y, is_free(nav, (Node){x, y}), &nodes);
        }
    }
    if (nodes.left <= nodes.right) {
        regions_update(&nav->regions, &nav->free, nodes);
        patch_thin(nav, &nav->narrow, nav->open_nodes, nodes);
        regions_update(&nav->passages, &nav->single,
                       patch_thin(nav, &nav->single, nodes_abreast(nav), nodes));
    }
    return nodes;
}

void nav_put_obstacle(Nav *nav, Obstacle obstacle) {
    Obstacle *old = nav->obstacles;
    int old_count = nav->obstacle_count;
    nav->obstacles = ALLOC(Obstacle, old_count + 1);
    nav->obstacle_count = 0;
    for (int i = 0; i <= old_count; i++) {
        if (i < old_count ? old[i].owner != obstacle.owner : obstacle.body.radius > 0) {
            nav->obstacles[nav->obstacle_count++] = i < old_count ? old[i] : obstacle;
        }
    }
    free(old);
    index_obstacles(nav);
}

bool nav_is_too_coarse(const Nav *nav, Obstacle obstacle) {
    return nav->free.width < nav->map->width * split_for_step(nav->map, STEP_AMONG_OBSTACLES) &&
           !lattice_suits(nav, &obstacle, 1);
}

Nav nav_unbaked(const Tilemap *map, float radius, const Obstacle *obstacles, int count) {
    Nav nav = {.map = map, .radius = radius, .obstacles = ALLOC(Obstacle, count)};
    add_obstacles(&nav, obstacles, count, false);
    index_obstacles(&nav);
    return nav;
}

void nav_free(Nav *nav) {
    bitgrid_free(&nav->free);
    bitgrid_free(&nav->narrow);
    bitgrid_free(&nav->single);
    bitgrid_free(&nav->by_doors);
    regions_free(&nav->regions);
    regions_free(&nav->passages);
    pointgrid_free(&nav->obstacle_grid);
    bitgrid_free(&nav->locks.near);
    bitgrid_free(&nav->locks.clear);
    regions_free(&nav->locks.sills);
    regions_free(&nav->locks.rooms);
    pointgrid_free(&nav->locks.grid);
    FREE_ALL(nav->obstacles, nav->locks.all, nav->locks.areas);
    *nav = (Nav){0};
}

int nav_most_nodes(int width, int height, float tile_size) {
    int split =
        split_for_step(&(Tilemap){width, height, .tile_size = tile_size}, STEP_AMONG_OBSTACLES);
    return width * height * split * split;
}
