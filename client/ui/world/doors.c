#include "client/ui/world/doors.h"

#define SWING_SECONDS 0.22f
#define CLICK_REACH 0.25f
#define THICKNESS 0.15f
#define WIDEST_LEAF 1.35f // a wider door has two
#define OPEN_TURNS 0.235f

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
    doors->version = session->status.objects_version;
    for (int i = 0; i < session->level.object_count && doors->count < MAX_MAP_DOORS; i++) {
        if (session->level.objects[i].family == FAMILY_DOOR) {
            *APPEND(doors->all, doors->count) = hang(session, i);
        }
    }
}

void doors_follow(Doors *doors, const Session *session) {
    if (doors->version == session->status.objects_version) {
        return;
    }
    Doors old = *doors;
    *doors = (Doors){0};
    doors_hang(doors, session);
    for (int i = 0, was = 0; i < doors->count; i++) {
        for (; was < old.count && old.all[was].object <= doors->all[i].object; was++) {
            doors->all[i].swing =
                old.all[was].object == doors->all[i].object ? old.all[was].swing : 0;
        }
    }
    doors_free(&old);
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

static void draw_plank(const Ui *ui, Vec2 from, Vec2 to, float thickness, SDL_Color colour) {
    float unit = ui->camera.pixels_per_unit;
    Vec2 a = ui_pixel(ui, from);
    Vec2 b = ui_pixel(ui, to);
    Vec2 shade = {0.05f * unit, 0.07f * unit};
    Vec2 rim = vec2_scale(vec2_direction(a, b), 0.03f * unit);
    canvas_line(ui->canvas, vec2_add(a, shade), vec2_add(b, shade), (thickness + 0.06f) * unit,
                faded(COLOUR_SHADOW, 0.3f));
    canvas_line(ui->canvas, a, b, (thickness + 0.06f) * unit, COLOUR_PANEL);
    canvas_line(ui->canvas, vec2_add(a, rim), vec2_sub(b, rim), thickness * unit, colour);
}

// `side` is -1 or 1, for the end of the doorway that it hangs from.
static void draw_leaf(const Ui *ui, const HungDoor *door, float side, float length,
                      SDL_Color colour) {
    Vec2 hinge = vec2_along(box_centre(door->box), door->across,
                            side * (door->half_width - fabsf(door->swing) * THICKNESS / 2));
    Vec2 along = vec2_rotate(vec2_scale(door->across, -side),
                             direction_of_turns(-side * door->swing * OPEN_TURNS));
    Vec2 handle = vec2_along(hinge, along, 0.84f * length);
    draw_plank(ui, vec2_along(handle, vec2_right(along), -THICKNESS - 0.02f),
               vec2_along(handle, vec2_right(along), THICKNESS + 0.02f), 0.04f, COLOUR_TEXT);
    draw_plank(ui, hinge, vec2_along(hinge, along, length), THICKNESS, colour);
}

static void draw_splinters(const Ui *ui, const HungDoor *door) {
    for (int i = 0; i < 6; i++) {
        Vec2 at = vec2_along(box_centre(door->box), door->across,
                             door->half_width * ((float)i / 3.2f - 0.8f));
        at = vec2_along(at, vec2_right(door->across), 0.3f * (float)(i * 5 % 4 - 1) * door->swing);
        draw_plank(ui, at,
                   vec2_along(at, direction_of_turns(0.37f * (float)(i + door->object)),
                              0.16f + 0.07f * (float)(i % 3)),
                   0.05f, darkened(COLOUR_DOOR, 0.65f));
    }
}

static void draw_door(const Ui *ui, const HungDoor *door) {
    ObjectState state = status_of_object(&ui->session.status, door->object);
    bool is_pictured = art_draw_object(ui_art(ui), &ui->camera, door->object,
                                       ui->session.level.objects[door->object].at);
    if (state == OBJECT_USED) {
        draw_splinters(ui, door);
        return;
    }
    bool is_barred = state == OBJECT_LOCKED || ui_missing_key(ui, door->object);
    bool is_double = 2 * door->half_width > WIDEST_LEAF;
    for (int side = -1; !is_pictured && side <= (is_double ? 1 : -1); side += 2) {
        draw_leaf(ui, door, (float)side, (is_double ? 1.0f : 2.0f) * door->half_width,
                  is_barred ? COLOUR_STEEL : COLOUR_DOOR);
    }
    if (is_barred) {
        ui_stamp(ui, STAMP_PADLOCK, ui_place(ui, box_centre(door->box), 0.22f), vec2(1, 0),
                 COLOUR_WHITE);
    }
}

void draw_doors(const Ui *ui) {
    for (int i = 0; i < ui->doors->count; i++) {
        const HungDoor *door = &ui->doors->all[i];
        if (camera_shows(&ui->camera, box_centre(door->box), 2 * door->half_width + 1)) {
            draw_door(ui, door);
        }
    }
}
