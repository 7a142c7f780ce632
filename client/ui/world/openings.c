#include "client/ui/world/openings.h"

#define SMALLEST_CRACK 1.0f // units across
#define WIDEST_LATH 0.5f
#define GLASS RGB(0xaee6f8)

enum {
    SHARDS = 7
};

static Box box_of(const Ui *ui, const LevelObject *breakable) {
    return box_of_tiles(level_door_tiles(&ui->session.level, breakable), ui->session.map.tile_size);
}

bool openings_find(const Ui *ui, Vec2 point, Opening *opening) {
    const Level *level = &ui->session.level;
    float reach = CLICK_MARGIN;
    opening->object = -1;
    for (int i = 0; i < level->object_count; i++) {
        const LevelObject *object = &level->objects[i];
        if (object->family != FAMILY_BREAKABLE || !vec2_within(object->at, point, MAX_DOOR_SIDE)) {
            continue;
        }
        Box box = box_of(ui, object);
        Vec2 at = box_nearest(box_round(box.low, box.high, -0.49f * level->tile_size), point);
        Opening found = {i, level_object_broken_by(object), box, at,
                         !tile_is_floor(tilemap_at(&ui->session.map, at))};
        if (box_within(box, point, reach) && (found.is_whole || found.by == BROKEN_BY_HAND)) {
            *opening = found;
            reach = vec2_distance(box_nearest(box, point), point);
        }
    }
    return opening->object >= 0;
}

// In squares of about that side, wherever it still stands.
static void draw_wall(const Ui *ui, Box box, Stamp stamp, float side) {
    Vec2 size = vec2_sub(box.high, box.low);
    int columns = int_max(1, round_to_int(size.x / side));
    int rows = int_max(1, round_to_int(size.y / side));
    size = vec2(size.x / (float)columns, size.y / (float)rows);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            Vec2 at = {box.low.x + ((float)column + 0.5f) * size.x,
                       box.low.y + ((float)row + 0.5f) * size.y};
            if (!tile_is_floor(tilemap_at(&ui->session.map, at)) &&
                camera_shows(&ui->camera, at, side)) {
                ui_stamp(ui, stamp, ui_place(ui, at, float_min(size.x, size.y) / 2),
                         vec2_compass(8 * (row + column)), COLOUR_WHITE);
            }
        }
    }
}

static void draw_shards(const Ui *ui, Vec2 from, Vec2 to) {
    Vec2 through = vec2_right(vec2_direction(from, to));
    for (int i = 0; i < SHARDS; i++) {
        Vec2 at = vec2_along(vec2_lerp(from, to, ((float)i + 0.5f) / (float)SHARDS), through,
                             0.2f * (float)(i * 3 % 5 - 2));
        canvas_arrow(ui->canvas, ui_place(ui, at, 0.07f + 0.025f * (float)(i % 3)),
                     direction_of_turns(0.37f * (float)i), vec2(-0.7f, 0.5f), GLASS);
    }
}

// Its frame has a door's colour, which other glass lacks.
static void draw_window(const Ui *ui, Box box) {
    const Tilemap *map = &ui->session.map;
    float unit = ui->camera.pixels_per_unit;
    Vec2 middle = box_centre(box);
    Vec2 half = vec2_sub(box.high, middle);
    bool lies_flat = half.x != half.y
                         ? half.x > half.y
                         : !tile_is_floor(tilemap_at(map, vec2(box.high.x + 0.01f, middle.y)));
    half = lies_flat ? vec2(half.x, 0) : vec2(0, half.y);
    Vec2 ends[] = {vec2_sub(middle, half), vec2_add(middle, half)};
    if (tile_is_floor(tilemap_at(map, middle))) {
        draw_shards(ui, ends[0], ends[1]);
    } else {
        Vec2 from = ui_pixel(ui, ends[0]);
        Vec2 to = ui_pixel(ui, ends[1]);
        canvas_line(ui->canvas, from, to, 0.32f * unit, COLOUR_PANEL);
        canvas_line(ui->canvas, from, to, 0.26f * unit, COLOUR_DOOR);
        canvas_line(ui->canvas, from, to, 0.15f * unit, GLASS);
        canvas_dashes(ui->canvas, from, to, 0.04f * unit, 0.2f * unit, COLOUR_WHITE);
    }
    for (int i = 0; i < COUNT_OF(ends); i++) {
        ui_stamp(ui, STAMP_SQUARE, ui_place(ui, ends[i], 0.21f), vec2(1, 0), COLOUR_PANEL);
        ui_stamp(ui, STAMP_SQUARE, ui_place(ui, ends[i], 0.17f), vec2(1, 0), COLOUR_DOOR);
    }
}

void draw_opening(const Ui *ui, const LevelObject *breakable) {
    Box box = box_of(ui, breakable);
    float thickness = float_min(box.high.x - box.low.x, box.high.y - box.low.y);
    BrokenBy by = level_object_broken_by(breakable);
    if (by == BROKEN_BY_HAND) {
        draw_window(ui, box);
    } else if (by == BROKEN_BY_CHARGE) {
        draw_wall(ui, box, STAMP_LATH, float_clamp(thickness, MIN_TILE_SIZE, WIDEST_LATH));
    } else {
        draw_wall(ui, box, STAMP_CRACKS, SMALLEST_CRACK);
    }
}
