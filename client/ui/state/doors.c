#include "client/ui/state/doors.h"

#define SWING_SECONDS 0.22f
#define CLICK_REACH 0.25f

static int count_solid(const Tilemap *map, int x0, int y0, int x1, int y1) {
    return !tile_is_floor(tilemap_get(map, x0, y0)) + !tile_is_floor(tilemap_get(map, x1, y1));
}

// It runs from wall to wall or, standing free, the longer way.
static HungDoor hang(const Session *session, int object) {
    const Tilemap *map = &session->map;
    TileBox tiles = level_door_tiles(&session->level, &session->level.objects[object]);
    Box box = box_of_tiles(tiles, map->tile_size);
    Vec2 size = vec2_sub(box.high, box.low);
    int x = (tiles.left + tiles.right) / 2;
    int y = (tiles.top + tiles.bottom) / 2;
    int beside = count_solid(map, tiles.left - 1, y, tiles.right + 1, y);
    int above = count_solid(map, x, tiles.top - 1, x, tiles.bottom + 1);
    bool lies_flat = beside != above ? beside > above : size.x >= size.y;
    return (HungDoor){object, box, lies_flat ? vec2(1, 0) : vec2(0, 1),
                      (lies_flat ? size.x : size.y) / 2, 0};
}

void doors_hang(Doors *doors, const Session *session) {
    doors_free(doors);
    for (int i = 0; i < session->level.object_count && doors->count < MAX_MAP_DOORS; i++) {
        if (session->level.objects[i].family == FAMILY_DOOR) {
            *APPEND(doors->all, doors->count) = hang(session, i);
        }
    }
}

void doors_free(Doors *doors) {
    free(doors->all);
    *doors = (Doors){0};
}

static float side_away_from_opener(const HungDoor *door, const Playback *playback) {
    Vec2 nearest = {INFINITY, 0};
    float side = 1;
    for (int i = 0; i < playback->sprite_count; i++) {
        Vec2 offset = vec2_sub(playback->sprites[i].at, box_centre(door->box));
        if (playback->sprites[i].entity.kind == KIND_SOLDIER &&
            vec2_length(offset) < vec2_length(nearest)) {
            nearest = offset;
            side = vec2_dot(offset, vec2_right(door->across)) > 0 ? -1 : 1;
        }
    }
    return side;
}

void doors_swing(Doors *doors, const Status *status, const Playback *playback, float seconds) {
    float step = seconds / SWING_SECONDS;
    for (HungDoor *door = doors->all; door != END_OF(doors->all, doors->count); door++) {
        float goal = door_state_is_shut(status_of_object(status, door->object)) ? 0
                     : door->swing == 0 ? side_away_from_opener(door, playback)
                                        : copysignf(1, door->swing);
        door->swing += float_clamp(goal - door->swing, -step, step);
    }
}

const HungDoor *doors_at(const Doors *doors, Vec2 point) {
    const HungDoor *nearest = NULL;
    float reach = CLICK_REACH;
    for (const HungDoor *door = doors->all; door != END_OF(doors->all, doors->count); door++) {
        if (box_within(door->box, point, reach)) {
            nearest = door;
            reach = vec2_distance(box_nearest(door->box, point), point);
        }
    }
    return nearest;
}
