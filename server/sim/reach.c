#include "server/sim/reach.h"

#include "common/base/alloc.h"
#include "common/base/text.h"
#include "common/map/raycast.h"

#include <stdlib.h>

#define ONE_CELL 1.01f

Obstacle reach_body_of(const LevelObject *object, int number) {
    return (Obstacle){{object->at, object->radius},
                      false,
                      level_object_switch(object, "cover", false),
                      number + 1};
}

Obstacle *reach_list_bodies(const Level *level, int *count) {
    Obstacle *bodies = ALLOC(Obstacle, level->object_count);
    *count = 0;
    for (int i = 0; i < level->object_count; i++) {
        const LevelObject *object = &level->objects[i];
        if (object->radius > 0 && object->family != FAMILY_TARGET) {
            bodies[(*count)++] = reach_body_of(object, i);
        }
    }
    return bodies;
}

TileBox reach_opening_of(const Level *level, const LevelObject *object) {
    const char *becomes =
        object->family == FAMILY_BREAKABLE && !level_object_switch(object, "spare", false)
            ? level_object_text(object, "becomes")
            : "";
    return !becomes || text_equal_folded(becomes, "floor") ? level_door_tiles(level, object)
                                                           : (TileBox){.right = -1, .bottom = -1};
}

bool reach_aimed_cell(Vec2 at, Vec2 facing, Cell *aimed) {
    *aimed = cell_at(at);
    if (vec2_is_zero(facing)) {
        return false;
    }
    if (fabsf(facing.x) >= fabsf(facing.y)) {
        aimed->x += facing.x > 0 ? 1 : -1;
    } else {
        aimed->y += facing.y > 0 ? 1 : -1;
    }
    return true;
}

// An object on the very edge of a wall's tile would be hidden by it, so the ray stops just short.
static bool is_exposed(const Tilemap *map, const LevelObject *object, Vec2 from) {
    return tilemap_at(map, object->at) != TILE_WALL &&
           raycast_clear(map, from, vec2_lerp(from, object->at, 0.999f));
}

bool reach_by_aiming(const Tilemap *map, const LevelObject *object, Vec2 from) {
    Cell own = cell_at(from);
    Cell its = cell_at(object->at);
    return abs(own.x - its.x) + abs(own.y - its.y) <= 1 && is_exposed(map, object, from);
}

static float drawn_size(const LevelObject *object) {
    Vec2 low;
    Vec2 high;
    outline_bounds(&object->outline, &low, &high);
    return float_max(high.x - low.x, high.y - low.y);
}

bool reach_by_stepping(const Tilemap *map, const LevelObject *object, Vec2 at) {
    return (cell_equal(cell_at(at), cell_at(object->at)) && is_exposed(map, object, at)) ||
           (outline_holds(&object->outline, at) && drawn_size(object) > ONE_CELL);
}

float reach_of(const LevelObject *object) {
    return float_max(2, drawn_size(object));
}
