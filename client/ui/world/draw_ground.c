#include "client/ui/world/draw_ground.h"

#include <string.h>

#define SHADOW_LENGTH 0.16f
#define BEVEL 0.06f
#define STREET_WIDTH 2.2f

typedef struct Ground {
    Canvas *canvas;
    const Camera *camera;
    const Tilemap *map;
    int left, right, top, bottom; // the tiles in the window; right and bottom are one past the end
} Ground;

static Ground ground_in_view(Ui *ui) {
    const Tilemap *map = &ui->session.map;
    Vec2 low = camera_to_world(&ui->camera, vec2(0, 0));
    Vec2 high = camera_to_world(&ui->camera, ui->camera.size);
    return (Ground){&ui->canvas,
                    &ui->camera,
                    map,
                    int_clamp(tilemap_index(map, low.x - SHADOW_LENGTH), 0, map->width),
                    int_clamp(tilemap_index(map, high.x) + 1, 0, map->width),
                    int_clamp(tilemap_index(map, low.y - SHADOW_LENGTH), 0, map->height),
                    int_clamp(tilemap_index(map, high.y + BEVEL) + 1, 0, map->height)};
}

// Whole pixels, so that neighbouring tiles meet with no seam.
static Vec2 pixel_of(const Ground *ground, Vec2 point) {
    Vec2 at = camera_to_pixels(ground->camera, point);
    return vec2(roundf(at.x), roundf(at.y));
}

static Vec2 corner_of(const Ground *ground, int x, int y) {
    return pixel_of(ground, vec2_scale(vec2((float)x, (float)y), ground->map->tile_size));
}

// Each run of that tile in a row is one box, which matters when tiles are a few pixels wide.
static void draw_tiles(const Ground *ground, Tile tile, Vec2 shift, SDL_Color colour) {
    shift = vec2(roundf(shift.x * ground->camera->pixels_per_unit),
                 roundf(shift.y * ground->camera->pixels_per_unit));
    for (int y = ground->top; y < ground->bottom; y++) {
        const uint8_t *row = ground->map->tiles + y * ground->map->width;
        const uint8_t *end = row + ground->right;
        for (const uint8_t *run = row + ground->left;
             (run = memchr(run, (int)tile, (size_t)(end - run)));) {
            int first = (int)(run - row);
            while (run < end && *run == tile) {
                run++;
            }
            canvas_box(ground->canvas, vec2_add(corner_of(ground, first, y), shift),
                       vec2_add(corner_of(ground, (int)(run - row), y + 1), shift), colour);
        }
    }
}

static void draw_grid(const Ground *ground) {
    Vec2 low = corner_of(ground, ground->left, ground->top);
    Vec2 high = corner_of(ground, ground->right, ground->bottom);
    Vec2 first = camera_to_world(ground->camera, low);
    float width = ceilf(ground->camera->pixels_per_unit / 50);
    for (int cell = 0;; cell++) {
        Vec2 at =
            pixel_of(ground, vec2(ceilf(first.x) + (float)cell, ceilf(first.y) + (float)cell));
        if (at.x < high.x) {
            canvas_box(ground->canvas, vec2(at.x, low.y), vec2(at.x + width, high.y),
                       faded(COLOUR_TEXT, 0.035f));
        }
        if (at.y < high.y) {
            canvas_box(ground->canvas, vec2(low.x, at.y), vec2(high.x, at.y + width),
                       faded(COLOUR_TEXT, 0.035f));
        }
        if (at.x >= high.x && at.y >= high.y) {
            return;
        }
    }
}

static void draw_street(const Ground *ground, const Outline *line) {
    float width = STREET_WIDTH * ground->camera->pixels_per_unit;
    for (int i = 0; i < line->count; i++) {
        Vec2 from = line->points[i];
        Vec2 to =
            line->points[line->corners ? (i + 1) % line->count : int_min(i + 1, line->count - 1)];
        if (camera_shows(ground->camera, vec2_lerp(from, to, 0.5f),
                         vec2_distance(from, to) / 2 + STREET_WIDTH)) {
            canvas_line(ground->canvas, pixel_of(ground, from), pixel_of(ground, to), width,
                        COLOUR_STREET);
            canvas_disc(ground->canvas, pixel_of(ground, from), width / 2, COLOUR_STREET);
        }
    }
}

// Only a room that is made of boxes gets a floor of its own.
static void draw_room(const Ground *ground, const Outline *outline) {
    for (const Vec2 *box = outline->points;
         outline->corners == 4 && box < outline->points + outline->count; box += 4) {
        if (box[0].y == box[1].y && box[1].x == box[2].x && box[2].y == box[3].y &&
            camera_shows(ground->camera, box[0], vec2_distance(box[0], box[2]))) {
            canvas_box(ground->canvas, pixel_of(ground, box[0]), pixel_of(ground, box[2]),
                       COLOUR_ROOM);
        }
    }
}

// Rooms named 2/hall and 2/bath are flat 2, and its number is painted in the first of them.
static void draw_room_numbers(Ui *ui) {
    const Level *level = &ui->session.level;
    const char *last = "";
    for (const LevelObject *room = level->objects;
         room != END_OF(level->objects, level->object_count); room++) {
        size_t length = room->family == FAMILY_ROOM ? strcspn(room->name, "/") : 0;
        if (length == 0 || !room->name[length] || strncmp(room->name, last, length + 1) == 0) {
            continue;
        }
        last = room->name;
        if (camera_shows(&ui->camera, room->at, 2)) {
            char label[MAX_LABEL_BYTES + 1];
            snprintf(label, sizeof label, "%.*s", (int)length, room->name);
            Vec2 size = {font_width(ui->fonts.large, label), font_height(ui->fonts.large)};
            font_draw(ui->fonts.large, &ui->canvas,
                      vec2_along(camera_to_pixels(&ui->camera, room->at), size, -0.5f),
                      faded(COLOUR_TEXT, 0.16f), label);
        }
    }
}

void draw_floor(Ui *ui) {
    Ground ground = ground_in_view(ui);
    const Level *level = &ui->session.level;
    canvas_box(&ui->canvas, corner_of(&ground, ground.left, ground.top),
               corner_of(&ground, ground.right, ground.bottom), COLOUR_FLOOR);
    for (const LevelObject *object = level->objects;
         object != END_OF(level->objects, level->object_count); object++) {
        if (object->family == FAMILY_ROUTE) {
            draw_street(&ground, &object->outline);
        } else if (object->family == FAMILY_ROOM) {
            draw_room(&ground, &object->outline);
        }
    }
    draw_tiles(&ground, TILE_STAIRS, vec2(0, 0), COLOUR_STAIRS);
    draw_grid(&ground);
}

static void draw_ledges(const Ground *ground) {
    float width = BEVEL * ground->camera->pixels_per_unit;
    for (int y = ground->top; y < ground->bottom; y++) {
        for (int side = 0; side < 2; side++) {
            const BitGrid *ledges = side ? &ground->map->top_ledges : &ground->map->left_ledges;
            for (int x = ground->left;
                 (x = bitgrid_find(ledges, x, ground->right - 1, y, true)) < ground->right; x++) {
                canvas_line(ground->canvas, corner_of(ground, x, y),
                            corner_of(ground, x + side, y + !side), width, COLOUR_WALL_LIT);
            }
        }
    }
}

// The light is from the top left: the same shape is drawn four times, a little shifted.
void draw_walls(Ui *ui) {
    Ground ground = ground_in_view(ui);
    draw_room_numbers(ui);
    if (ground.map->has_ledges) {
        draw_ledges(&ground);
    }
    draw_tiles(&ground, TILE_LOW, vec2(0, BEVEL), COLOUR_WALL_DARK);
    draw_tiles(&ground, TILE_LOW, vec2(0, 0), COLOUR_LOW);
    draw_tiles(&ground, TILE_WALL, vec2(SHADOW_LENGTH, SHADOW_LENGTH), faded(COLOUR_SHADOW, 0.4f));
    draw_tiles(&ground, TILE_WALL, vec2(0, -BEVEL), COLOUR_WALL_LIT);
    draw_tiles(&ground, TILE_WALL, vec2(0, 1.5f * BEVEL), COLOUR_WALL_DARK);
    draw_tiles(&ground, TILE_WALL, vec2(0, 0), COLOUR_WALL);
}
