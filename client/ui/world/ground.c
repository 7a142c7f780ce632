#include "client/ui/world/ground.h"

#include "client/ui/look/relief.h"

#define LEDGE_WIDTH 0.06f
#define TILE_SWAY 4.5f  // how far off a tile can decide what another looks like
#define BEYOND_MAP 0.3f // there is wall to show this far out

enum {
    COARSEST = 18, // texels to a unit
    FINEST = 144,
    MOST_PAINTED = 24, // in one frame
};

static Box square_box(SquareKey key) {
    return box_of_tiles((TileBox){key.column, key.row, key.column, key.row},
                        (float)RELIEF_SIDE / (float)key.texels_per_unit);
}

// NULL if it has not been painted.
static const Square *ground_find(PaintedGround *ground, SquareKey key) {
    for (Square *square = ground->squares; square < ground->squares + ground->count; square++) {
        if (square->key.column == key.column && square->key.row == key.row &&
            square->key.texels_per_unit == key.texels_per_unit) {
            square->used = ++ground->uses;
            return square;
        }
    }
    return NULL;
}

// Once there are `most`, it takes the place of the one that was found longest ago.
static void ground_paint(PaintedGround *ground, SDL_Renderer *renderer, const Level *level,
                         const Tilemap *map, SquareKey key, int most) {
    Square *taken = ground->squares;
    if (ground->count < int_min(most, MAX_GROUND_SQUARES)) {
        taken += ground->count++;
        taken->texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888,
                                           SDL_TEXTUREACCESS_STATIC, RELIEF_SIDE, RELIEF_SIDE);
        SDL_SetTextureScaleMode(taken->texture, SDL_ScaleModeLinear);
    } else {
        for (Square *square = ground->squares; square < ground->squares + ground->count; square++) {
            taken = square->used < taken->used ? square : taken;
        }
    }
    SDL_Color *colours = ALLOC(SDL_Color, RELIEF_SIDE * RELIEF_SIDE);
    Uint32 *pixels = ALLOC(Uint32, RELIEF_SIDE * RELIEF_SIDE);
    int pitch = RELIEF_SIDE * (int)sizeof *pixels;
    relief_paint(level, map, square_box(key).low, (float)key.texels_per_unit, colours);
    // To the format that windows have, which a renderer with no graphics card only copies.
    SDL_ConvertPixels(RELIEF_SIDE, RELIEF_SIDE, SDL_PIXELFORMAT_RGBA32, colours, pitch,
                      SDL_PIXELFORMAT_RGB888, pixels, pitch);
    SDL_UpdateTexture(taken->texture, NULL, pixels, pitch);
    FREE_ALL(colours, pixels);
    taken->key = key;
    taken->used = ++ground->uses;
}

void ground_clear(PaintedGround *ground) {
    while (ground->count > 0) {
        SDL_DestroyTexture(ground->squares[--ground->count].texture);
    }
}

// A room is furnished as a whole.
void ground_change_tile(PaintedGround *ground, const Level *level, int x, int y) {
    Vec2 at = box_centre(box_of_tiles((TileBox){x, y, x, y}, level->tile_size));
    Box stale = box_round(at, at, TILE_SWAY + level->tile_size);
    for (int i = 0; ground->count > 0 && i < level->object_count; i++) {
        Box room;
        if (level->objects[i].family == FAMILY_ROOM) {
            outline_bounds(&level->objects[i].outline, &room.low, &room.high);
            stale =
                box_within(room, at, 1) ? box_with(box_with(stale, room.low), room.high) : stale;
        }
    }
    for (int i = ground->count - 1; i >= 0; i--) {
        Box shared = box_clip(square_box(ground->squares[i].key), stale);
        if (shared.low.x < shared.high.x && shared.low.y < shared.high.y) {
            SDL_DestroyTexture(ground->squares[i].texture);
            ground->squares[i] = ground->squares[--ground->count];
        }
    }
}

// Whole pixels, so that neighbouring squares meet with no seam.
static Vec2 pixel_of(const Camera *camera, Vec2 point) {
    Vec2 at = camera_to_pixels(camera, point);
    return vec2((float)round_to_int(at.x), (float)round_to_int(at.y));
}

// Of a grid of squares of that size: those that are both over the map and within `margin` of view.
static TileBox cells_in_view(const Camera *camera, const Tilemap *map, float size, float margin) {
    Vec2 low = camera_to_world(camera, vec2(0, 0));
    Vec2 high = camera_to_world(camera, camera->size);
    Vec2 extent = tilemap_extent(map);
    return (TileBox){floor_to_int(float_max(low.x - margin, -BEYOND_MAP) / size),
                     floor_to_int(float_max(low.y - margin, -BEYOND_MAP) / size),
                     floor_to_int(float_min(high.x + margin, extent.x + BEYOND_MAP) / size),
                     floor_to_int(float_min(high.y + margin, extent.y + BEYOND_MAP) / size)};
}

// Paints up to `budget` of those that are missing. Returns whether it came to the end of them.
static bool paint_squares(const Ui *ui, const Level *level, const Tilemap *map, int scale,
                          TileBox cells, int budget) {
    Vec2 window = vec2_scale(ui->camera.size, 1.5f / (float)RELIEF_SIDE);
    int most = (ceil_to_int(window.x) + 4) * (ceil_to_int(window.y) + 4);
    for (int row = cells.top; row <= cells.bottom; row++) {
        for (int column = cells.left; column <= cells.right; column++) {
            SquareKey key = {column, row, scale};
            if (ground_find(ui->ground, key)) {
                continue;
            }
            if (budget-- == 0) {
                return false;
            }
            ground_paint(ui->ground, ui->canvas->renderer, level, map, key, most);
        }
    }
    return true;
}

static void show_squares(const Ui *ui, const Camera *camera, int scale, bool of_that_scale) {
    for (int i = 0; i < ui->ground->count; i++) {
        const Square *square = &ui->ground->squares[i];
        Vec2 low = pixel_of(camera, square_box(square->key).low);
        Vec2 high = pixel_of(camera, square_box(square->key).high);
        if ((square->key.texels_per_unit == scale) == of_that_scale && high.x > 0 && high.y > 0 &&
            low.x < camera->size.x && low.y < camera->size.y) {
            SDL_RenderCopy(
                ui->canvas->renderer, square->texture, NULL,
                &(SDL_Rect){(int)low.x, (int)low.y, (int)(high.x - low.x), (int)(high.y - low.y)});
        }
    }
}

static void draw_ledges(const Ui *ui) {
    const Tilemap *map = &ui->session.map;
    TileBox tiles = cells_in_view(&ui->camera, map, map->tile_size, 0);
    int right = int_min(tiles.right, map->width - 1);
    for (int y = int_max(0, tiles.top); y <= int_min(tiles.bottom, map->height - 1); y++) {
        for (int side = 0; side < 2; side++) {
            const BitGrid *ledges = side ? &map->top_ledges : &map->left_ledges;
            for (int x = int_max(0, tiles.left);
                 x <= right && (x = bitgrid_find(ledges, x, right, y, true)) <= right; x++) {
                Box edge = box_of_tiles((TileBox){x, y, x - !side, y - side}, map->tile_size);
                canvas_line(ui->canvas, pixel_of(&ui->camera, edge.low),
                            pixel_of(&ui->camera, edge.high),
                            LEDGE_WIDTH * ui->camera.pixels_per_unit, COLOUR_STEEL);
            }
        }
    }
}

// Rooms named 2/hall and 2/bath are flat 2, and its number is painted in the first of them.
static void draw_room_numbers(const Ui *ui) {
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
            font_draw(ui->fonts.large, ui->canvas, vec2_along(ui_pixel(ui, room->at), size, -0.5f),
                      faded(COLOUR_TEXT, 0.16f), label);
        }
    }
}

// One square a frame is painted ahead of the camera. After a zoom, those of the old scale stand in.
void draw_terrain(const Ui *ui, const Camera *camera, const Level *level, const Tilemap *map) {
    int scale = COARSEST;
    while (scale < FINEST && camera->pixels_per_unit > 1.35f * (float)scale) {
        scale *= 2;
    }
    float size = (float)RELIEF_SIDE / (float)scale;
    canvas_flush(ui->canvas);
    if (paint_squares(ui, level, map, scale, cells_in_view(camera, map, size, 0), MOST_PAINTED)) {
        paint_squares(ui, level, map, scale, cells_in_view(camera, map, size, size / 2), 1);
    } else {
        show_squares(ui, camera, scale, false);
    }
    show_squares(ui, camera, scale, true);
}

void draw_ground(const Ui *ui) {
    draw_terrain(ui, &ui->camera, &ui->session.level, &ui->session.map);
    draw_room_numbers(ui);
    if (ui->session.map.has_ledges) {
        draw_ledges(ui);
    }
}
