#include "server/sim/objects/breakables.h"

#include "server/sim/objects/objects.h"
#include "server/sim/terrain.h"

#define HOLE_WIDTH 1.2f

// A window's sill is climbed over, as slowly as stairs.
static Tile tile_left_by(const LevelObject *object) {
    Tile tile = level_object_broken_by(object) == BROKEN_BY_HAND ? TILE_STAIRS : TILE_EMPTY;
    tile_read(level_object_text(object, "becomes"), &tile, &(Error){0});
    return tile;
}

static bool would_change(const Sim *sim, const LevelObject *object, TileBox tiles) {
    Tile left = tile_left_by(object);
    for (int y = tiles.top; y <= tiles.bottom; y++) {
        for (int x = tiles.left; x <= tiles.right; x++) {
            Tile tile = tilemap_get(&sim->ground->map, x, y);
            if (tile != left && !(tile_is_floor(tile) && tile_is_floor(left))) {
                return true;
            }
        }
    }
    return false;
}

static TileBox tiles_of(const Sim *sim, const Doorway *way) {
    Vec2 half = way->inward.x != 0 ? vec2(way->half_depth, way->half_width)
                                   : vec2(way->half_width, way->half_depth);
    half = vec2_sub(half, vec2(sim->map.tile_size / 2, sim->map.tile_size / 2));
    return (TileBox){tilemap_index(&sim->map, way->centre.x - half.x),
                     tilemap_index(&sim->map, way->centre.y - half.y),
                     tilemap_index(&sim->map, way->centre.x + half.x),
                     tilemap_index(&sim->map, way->centre.y + half.y)};
}

bool breakables_is_whole(const Sim *sim, const Doorway *way) {
    int object = object_of_id(sim, way->breakable);
    return object != NOBODY && would_change(sim, &sim->level.objects[object], tiles_of(sim, way));
}

// Narrows a run of tiles to a hole round that coordinate.
static void narrow(const Sim *sim, float at, int *first, int *last) {
    int count = int_clamp(round_to_int(HOLE_WIDTH / sim->map.tile_size), 1, *last - *first + 1);
    *first = int_clamp(round_to_int(at / sim->map.tile_size - (float)count / 2), *first,
                       *last - count + 1);
    *last = *first + count - 1;
}

// Returns how well that runs through it: by the faces that have floor, and then by thinness.
static float measure(const Sim *sim, int index, Vec2 at, bool runs_down, Doorway *way) {
    const LevelObject *object = &sim->level.objects[index];
    TileBox tiles = level_door_tiles(&sim->level, object);
    if (level_object_broken_by(object) == BROKEN_BY_CHARGE) {
        narrow(sim, runs_down ? at.x : at.y, runs_down ? &tiles.left : &tiles.top,
               runs_down ? &tiles.right : &tiles.bottom);
    }
    Box box = box_of_tiles(tiles, sim->map.tile_size);
    Vec2 half = vec2_scale(vec2_sub(box.high, box.low), 0.5f);
    *way = (Doorway){NOBODY,
                     box_centre(box),
                     runs_down ? vec2(0, 1) : vec2(1, 0),
                     runs_down ? half.x : half.y,
                     runs_down ? half.y : half.x,
                     sim->objects.all[index].view.id};
    float worth = -way->half_depth;
    for (int side = -1; side <= 1; side += 2) {
        Vec2 face = vec2_along(way->centre, way->inward,
                               (float)side * (way->half_depth + sim->map.tile_size / 2));
        worth += tile_is_floor(tilemap_at(&sim->ground->map, face)) ? MAX_DOOR_SIDE : 0;
    }
    return worth;
}

bool breakables_find(const Sim *sim, Vec2 at, unsigned by, Doorway *way) {
    Vec2 centre = cell_centre(cell_at(at));
    float least = INFINITY;
    Nearby near = pointgrid_near(&sim->objects.notable, at, MAX_DOOR_SIDE / 2 + 1);
    for (int i; nearby_next(&near, &i);) {
        const LevelObject *object = &sim->level.objects[i];
        if (object->family != FAMILY_BREAKABLE || !(by >> level_object_broken_by(object) & 1)) {
            continue;
        }
        Box box = box_of_tiles(level_door_tiles(&sim->level, object), sim->map.tile_size);
        Vec2 gap = vec2_sub(box_nearest(box, centre), centre);
        float distance = vec2_distance(box_nearest(box, at), at);
        Doorway ways[2];
        if (float_max(fabsf(gap.x), fabsf(gap.y)) < 0.49f && distance < least) {
            bool runs_down =
                measure(sim, i, at, true, &ways[1]) >= measure(sim, i, at, false, &ways[0]);
            *way = breakables_is_whole(sim, &ways[runs_down]) ? ways[runs_down] : *way;
            least = breakables_is_whole(sim, &ways[runs_down]) ? distance : least;
        }
    }
    return least < INFINITY;
}

// A window stays, so that its sill is still drawn as one. So does a wall that has more to cut.
static void break_tiles(Sim *sim, int index, TileBox hole) {
    const LevelObject *object = &sim->level.objects[index];
    BrokenBy by = level_object_broken_by(object);
    bool is_broken = by == BROKEN_BY_CHARGE
                         ? sim_set_tiles(sim, hole, tile_left_by(object), &(Error){0})
                         : sim_set_tiles_under(sim, object, tile_left_by(object), &(Error){0});
    if (is_broken && (by == BROKEN_BY_BLAST ||
                      (by == BROKEN_BY_CHARGE &&
                       !would_change(sim, object, level_door_tiles(&sim->level, object))))) {
        objects_wound(sim, index, (Event){.squad = EVERYONE, .amount = UINT32_MAX});
    }
}

void breakables_open(Sim *sim, const Doorway *way) {
    if (breakables_is_whole(sim, way)) {
        break_tiles(sim, object_of_id(sim, way->breakable), tiles_of(sim, way));
    }
}

void breakables_feel_blast(Sim *sim, int object, Circle blast) {
    TileBox tiles = level_door_tiles(&sim->level, &sim->level.objects[object]);
    Vec2 face = box_nearest(box_of_tiles(tiles, sim->map.tile_size), blast.at);
    if (level_object_broken_by(&sim->level.objects[object]) != BROKEN_BY_CHARGE &&
        vec2_within(face, blast.at, blast.radius / 2) &&
        raycast_clear(&sim->map, blast.at,
                      vec2_along(face, vec2_direction(face, blast.at), 0.02f))) {
        break_tiles(sim, object, tiles);
    }
}
