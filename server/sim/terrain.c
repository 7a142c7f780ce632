#include "server/sim/terrain.h"

#include "common/base/text.h"
#include "protocol/types/art_list.h"
#include "server/sim/ai/paths.h"
#include "server/sim/ai/queues.h"
#include "server/sim/ai/traffic.h"
#include "server/sim/ai/walk.h"
#include "server/sim/doors.h"
#include "server/sim/fog.h"
#include "server/sim/grids.h"
#include "server/sim/outbox.h"
#include "server/sim/reach.h"
#include "server/sim/squads.h"
#include "server/sim/state.h"

#include <string.h>

enum {
    MOST_NODES_WORTH_BAKING = 1 << 18, // for the sake of a finer lattice, within a tick
    TILES_LOOKED_AT = 64,              // in one tick
    A_WAY_MAY_BE_OPEN = 1,             // in place of a digest of doors
};

bool tile_read(const char *word, Tile *tile, Error *error) {
    static const char *const WORDS[] = {
        [TILE_EMPTY] = "floor", [TILE_WALL] = "wall", [TILE_LOW] = "low"};
    int found = word ? text_find(word, WORDS, COUNT_OF(WORDS)) : (int)*tile;
    *tile = found < 0 ? *tile : (Tile)found;
    return found >= 0 || FAIL(error, "a tile is floor, wall or low, and not '%.40s'", word);
}

void terrain_close(Sim *sim) {
    Terrain *terrain = &sim->terrain;
    FREE_ALL(terrain->tiles, terrain->places, terrain->unseen.all, terrain->unsaved.all,
             terrain->layers);
}

static bool route_is_cut(const Sim *sim, int soldier, Box changed) {
    const Route *route = &sim->routes[soldier];
    const Walk *walk = &sim->soldiers[soldier].walk;
    const Nav *nav = open_nav_of(sim, soldier);
    for (int leg = walk->leg; walk->has_route && leg < route->count; leg++) {
        Vec2 from = route->points[leg - 1].at;
        if (box_within_segment(changed, from, route->points[leg].at, nav->radius) &&
            !walk_is_clear(nav, from, route->points[leg].at)) {
            return true;
        }
    }
    return false;
}

static void stand_clear(Sim *sim, int index, Box changed) {
    Soldier *soldier = &sim->soldiers[index];
    Body *body = &sim->bodies[index];
    const Nav *nav = open_nav_of(sim, index);
    if (box_within(changed, body->at, body->radius) && !nav_fits(nav, body->at)) {
        squads_put_on_floor(sim, index);
    }
    if (box_within(changed, soldier->post, body->radius)) {
        nav_snap(nav, soldier->post, &soldier->post);
    }
    walk_end_stride(&soldier->walk);
    if (body->hp > 0 && soldier->request == PATH_NONE && soldier->walk.motion != MOTION_DRIVEN &&
        route_is_cut(sim, index, changed)) {
        queues_request(sim, index, PATH_OWN);
    }
}

// Those who had found no way try again, as they do when a lock opens.
static void give_hope(Squad *squad) {
    for (Task *task = squad->tasks; task < squad->tasks + squad->task_top; task++) {
        task->locks = task->unreachable ? A_WAY_MAY_BE_OPEN : task->locks;
    }
    squad->last_move_locks =
        squad->last_move_fell_short ? A_WAY_MAY_BE_OPEN : squad->last_move_locks;
}

static void follow_ground(Sim *sim, Box changed, bool is_new, bool has_opened) {
    doors_follow_ground(sim, changed);
    traffic_open(sim);
    paths_follow_ground(sim, is_new);
    EACH_SOLDIER (sim, i) {
        if (sim->bodies[i].kind == KIND_SOLDIER) {
            stand_clear(sim, i, changed);
        }
    }
    for (int i = 0; has_opened && i < sim->roll.squad_count; i++) {
        give_hope(sim->squads[sim->roll.squad_numbers[i]]);
    }
    if (sim->grids.last_surprise == sim->age) {
        grids_index_soldiers(sim);
    }
}

bool terrain_bake_again(Sim *sim, Error *error) {
    const Ground *old = sim->ground;
    Level level = sim->level;
    level.tiles = old->map.tiles;
    level.heights = old->map.heights;
    Ground *fresh = ground_bake(&level, &sim->rules, &sim->armoury, error);
    if (!fresh) {
        return false;
    }
    uint8_t *leaves = ALLOC(uint8_t, level.object_count); // one more than the state, or zero
    for (int door = 0; door < old->door_count; door++) {
        leaves[old->doors[door].object] = (uint8_t)(doors_leaf(sim, door) + 1);
    }
    doors_end(sim);
    ground_destroy(sim->own_ground);
    sim->ground = sim->own_ground = fresh;
    sim->next_spawn %= fresh->spawn_count;
    doors_begin(sim);
    for (int door = 0; door < fresh->door_count; door++) {
        if (leaves[fresh->doors[door].object]) {
            doors_put(sim, door, (ObjectState)(leaves[fresh->doors[door].object] - 1));
        }
    }
    free(leaves);
    follow_ground(sim, (Box){.high = tilemap_extent(&sim->map)}, true, true);
    return true;
}

static void patch(Sim *sim, Box changed, bool has_opened) {
    Ground *ground = sim->own_ground;
    for (int size = 0; size < ground->size_count; size++) {
        TileBox nodes = nav_patch(&ground->navs[size], changed);
        if (nodes.left <= nodes.right) {
            locks_patch(&ground->navs[size], nodes);
        }
        if (nodes.left <= nodes.right && ground->jumps[size].ways) {
            jumps_patch(&ground->jumps[size], &ground->navs[size], nodes);
        }
    }
    for (int i = 0; i < ground->spawn_count; i++) {
        nav_snap(ground->navs, ground->spawns[i], &ground->spawns[i]);
    }
    follow_ground(sim, changed, false, has_opened);
    for (int i = 0; i < ground->target_count; i++) {
        Body *target = &sim->bodies[sim->roll.first_target + i];
        if (box_within(changed, target->at, target->radius)) {
            target->at = ground->target_homes[i] =
                collide_push_out(&ground->map, ground->target_homes[i], target->radius);
            grids_index_targets(sim);
        }
    }
}

static Box box_of_body(Circle body) {
    Vec2 half = vec2(body.radius, body.radius);
    return (Box){vec2_sub(body.at, half), vec2_add(body.at, half)};
}

void terrain_follow_object(Sim *sim, int object, Obstacle before) {
    Obstacle now = reach_body_of(&sim->level.objects[object], object);
    if (now.body.radius == before.body.radius &&
        (now.body.radius == 0 ||
         (now.is_cover == before.is_cover && vec2_within(now.body.at, before.body.at, 0)))) {
        return;
    }
    const Tilemap *map = &sim->ground->map;
    bool wants_finer =
        now.body.radius > 0 && nav_is_too_coarse(sim->ground->navs, now) &&
        nav_most_nodes(map->width, map->height, map->tile_size) <= MOST_NODES_WORTH_BAKING;
    if (((wants_finer || !sim->own_ground) && terrain_bake_again(sim, &(Error){0})) ||
        !sim->own_ground) {
        return;
    }
    for (int size = 0; size < sim->ground->size_count; size++) {
        nav_put_obstacle(&sim->own_ground->navs[size], now);
    }
    patch(sim, box_of_body(before.body.radius > 0 ? before.body : now.body),
          before.body.radius > 0);
    if (before.body.radius > 0 && now.body.radius > 0) {
        patch(sim, box_of_body(now.body), false);
    }
}

static void tell_of_tile(Sim *sim, int index, Sides sides) {
    ChangedTile *changed = &sim->terrain.tiles[index];
    for (int side = 0; side < MAX_TEAMS; side++) {
        changed->known[side] =
            (uint8_t)(sides >> side & 1 ? tilemap_get(&sim->ground->map, changed->x, changed->y)
                                        : changed->known[side]);
    }
    changed->unaware &= ~sides;
    if (sides) {
        outbox_update(sim, (MapUpdate){UPDATE_TILE, index, sides});
    }
}

static void look_at_tile(Sim *sim, int index) {
    const ChangedTile *changed = &sim->terrain.tiles[index];
    Box box =
        box_of_tiles((TileBox){changed->x, changed->y, changed->x, changed->y}, sim->map.tile_size);
    tell_of_tile(sim, index,
                 sim_has_rivals(sim) ? fog_sides_seeing(sim, box, changed->unaware)
                                     : changed->unaware);
}

// The list goes round, a few at a time.
void terrain_be_seen(Sim *sim) {
    IndexList *unseen = &sim->terrain.unseen;
    for (int turn = 0; turn < TILES_LOOKED_AT && turn < unseen->count; turn++) {
        int *index = &unseen->all[(sim->age * TILES_LOOKED_AT + turn) % unseen->count];
        look_at_tile(sim, *index);
        if (!sim->terrain.tiles[*index].unaware) {
            sim->terrain.tiles[*index].is_unseen = false;
            *index = unseen->all[--unseen->count];
        }
    }
}

static void put_tile(Sim *sim, int x, int y, Tile tile) {
    Terrain *terrain = &sim->terrain;
    int *place = &terrain->places[y * sim->map.width + x];
    if (!*place) {
        ChangedTile *added = APPEND(terrain->tiles, terrain->tile_count);
        *added = (ChangedTile){x, y, .drawn = (uint8_t)tilemap_get(&sim->ground->map, x, y)};
        memset(added->known, added->drawn, sizeof added->known);
        *place = terrain->tile_count;
    }
    tilemap_set(&sim->own_ground->map, x, y, tile);
    if (sim->map.has_doors) {
        tilemap_set(&sim->map, x, y, tile);
    }
    ChangedTile *changed = &terrain->tiles[*place - 1];
    changed->unaware = (1u << sim->objects.side_count) - 1;
    tell_of_tile(sim, *place - 1, 1u << ALL_SEEING);
    look_at_tile(sim, *place - 1);
    if (changed->unaware && !changed->is_unseen) {
        changed->is_unseen = true;
        list_add(&terrain->unseen, *place - 1);
    }
    if (!changed->is_unsaved) {
        changed->is_unsaved = true;
        list_add(&terrain->unsaved, *place - 1);
    }
}

static bool would_change(const Sim *sim, int x, int y, const Outline *within, Tile tile) {
    return tilemap_get(&sim->ground->map, x, y) != tile &&
           (!within || outline_holds(within, tilemap_centre(&sim->map, x, y)));
}

static bool set_tiles(Sim *sim, TileBox box, const Outline *within, Tile tile, Error *error) {
    Terrain *terrain = &sim->terrain;
    terrain->places =
        terrain->places ? terrain->places : ALLOC(int, sim->map.width * sim->map.height);
    int count = 0;
    int firsts = 0;
    for (int y = box.top; y <= box.bottom; y++) {
        for (int x = box.left; x <= box.right; x++) {
            count += would_change(sim, x, y, within, tile);
            firsts +=
                would_change(sim, x, y, within, tile) && !terrain->places[y * sim->map.width + x];
        }
    }
    if (terrain->tile_count + firsts > MAX_CHANGED_TILES) {
        return FAIL(error, "the map has its limit of %d changed tiles", MAX_CHANGED_TILES);
    }
    if (count == 0 || !(sim->own_ground || terrain_bake_again(sim, error))) {
        return count == 0;
    }
    for (int y = box.top; y <= box.bottom; y++) {
        for (int x = box.left; x <= box.right; x++) {
            if (would_change(sim, x, y, within, tile)) {
                put_tile(sim, x, y, tile);
            }
        }
    }
    patch(sim, box_of_tiles(box, sim->map.tile_size), tile_is_floor(tile));
    return true;
}

bool sim_set_tiles(Sim *sim, TileBox box, Tile tile, Error *error) {
    return set_tiles(sim, bitgrid_around(&sim->map.floor, box, 0), NULL, tile, error);
}

bool sim_set_tile(Sim *sim, int x, int y, Tile tile, Error *error) {
    return sim_set_tiles(sim, (TileBox){x, y, x, y}, tile, error);
}

bool sim_set_tiles_under(Sim *sim, const LevelObject *area, Tile tile, Error *error) {
    if (area->outline.corners == 0) {
        return set_tiles(sim, level_door_tiles(&sim->level, area), NULL, tile, error);
    }
    Vec2 low;
    Vec2 high;
    outline_bounds(&area->outline, &low, &high);
    const Tilemap *map = &sim->map;
    TileBox box = {tilemap_index(map, low.x), tilemap_index(map, low.y), tilemap_index(map, high.x),
                   tilemap_index(map, high.y)};
    return set_tiles(sim, bitgrid_around(&map->floor, box, 0), &area->outline, tile, error);
}

void terrain_reset(Sim *sim) {
    for (int i = 0; i < sim->terrain.tile_count; i++) {
        ChangedTile changed = sim->terrain.tiles[i];
        sim_set_tile(sim, changed.x, changed.y, changed.drawn, &(Error){0});
        tell_of_tile(sim, i, sim->terrain.tiles[i].unaware);
    }
}

bool sim_show_layer(Sim *sim, const char *name, bool is_shown) {
    Terrain *terrain = &sim->terrain;
    int index = 0;
    while (index < terrain->layer_count && !text_equal_folded(terrain->layers[index].name, name)) {
        index++;
    }
    if (index == MAX_ART_LAYERS) {
        return false;
    }
    ShownLayer *layer = index < terrain->layer_count
                            ? &terrain->layers[index]
                            : APPEND(terrain->layers, terrain->layer_count);
    TEXT_COPY(layer->name, name);
    layer->is_shown = is_shown;
    outbox_update(sim, (MapUpdate){UPDATE_LAYER, index, ~0u});
    return true;
}

int sim_changed_tile_count(const Sim *sim) {
    return sim->terrain.tile_count;
}

KnownTile sim_changed_tile(const Sim *sim, int index, int side) {
    const ChangedTile *changed = &sim->terrain.tiles[index];
    Tile tile = side == ALL_SEEING ? tilemap_get(&sim->ground->map, changed->x, changed->y)
                                   : changed->known[side];
    return (KnownTile){changed->x, changed->y, tile, changed->drawn};
}

const char *sim_changed_layer(const Sim *sim, int index, bool *is_shown) {
    *is_shown = index < sim->terrain.layer_count && sim->terrain.layers[index].is_shown;
    return index < sim->terrain.layer_count ? sim->terrain.layers[index].name : NULL;
}
