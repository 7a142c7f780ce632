#include "client/ui/draw_ground.h"

#include "client/ui/palette.h"

#define SHADOW_LENGTH 0.14f
#define LIT_EDGE 0.07f

typedef struct Ground {
    Canvas *canvas;
    const Camera *camera;
    const Tilemap *map;
    int left, right, top, bottom; // the tiles in the window; the last two are one past the end
} Ground;

// Whole pixels, so that neighbouring tiles meet with no seam.
static Vec2 corner_of(const Ground *ground, int x, int y) {
    Vec2 at = camera_to_pixels(ground->camera,
                               vec2_scale(vec2((float)x, (float)y), ground->map->tile_size));
    return vec2(roundf(at.x), roundf(at.y));
}

static void draw_floor(const Ground *ground) {
    Vec2 low = corner_of(ground, ground->left, ground->top);
    Vec2 high = corner_of(ground, ground->right, ground->bottom);
    canvas_box(ground->canvas, low, high, COLOUR_FLOOR);
    Vec2 first = camera_to_world(ground->camera, low);
    for (int cell = 0;; cell++) {
        Vec2 at = camera_to_pixels(
            ground->camera, vec2(ceilf(first.x) + (float)cell, ceilf(first.y) + (float)cell));
        at = vec2(roundf(at.x), roundf(at.y));
        if (at.x < high.x) {
            canvas_box(ground->canvas, vec2(at.x, low.y), vec2(at.x + 1, high.y), COLOUR_GRID);
        }
        if (at.y < high.y) {
            canvas_box(ground->canvas, vec2(low.x, at.y), vec2(high.x, at.y + 1), COLOUR_GRID);
        }
        if (at.x >= high.x && at.y >= high.y) {
            return;
        }
    }
}

typedef enum Layer {
    LAYER_SHADOW,
    LAYER_TILES,
    LAYER_LIT_EDGE
} Layer;

// What to draw for a tile on a layer; TILE_EMPTY for nothing.
static Tile tile_on(const Ground *ground, Layer layer, int x, int y) {
    Tile tile = tilemap_get(ground->map, x, y);
    bool hidden = (layer != LAYER_TILES && tile != TILE_WALL) ||
                  (layer == LAYER_LIT_EDGE && tilemap_get(ground->map, x, y - 1) == TILE_WALL);
    return hidden ? TILE_EMPTY : tile;
}

static void draw_run(const Ground *ground, Layer layer, Tile tile, Vec2 low, Vec2 high) {
    float unit = ground->camera->pixels_per_unit;
    Vec2 shadow = vec2(roundf(SHADOW_LENGTH * unit), roundf(SHADOW_LENGTH * unit));
    if (layer == LAYER_SHADOW) {
        canvas_box(ground->canvas, vec2_add(low, shadow), vec2_add(high, shadow), COLOUR_VOID);
    } else if (layer == LAYER_LIT_EDGE) {
        canvas_box(ground->canvas, low, vec2(high.x, low.y + ceilf(LIT_EDGE * unit)),
                   COLOUR_WALL_LIT);
    } else {
        canvas_box(ground->canvas, low, high,
                   tile == TILE_WALL  ? COLOUR_WALL
                   : tile == TILE_LOW ? COLOUR_LOW
                                      : COLOUR_STAIRS);
    }
}

// Each run of like tiles in a row is one box, which matters when tiles are a few pixels wide.
static void draw_layer(const Ground *ground, Layer layer) {
    for (int y = ground->top; y < ground->bottom; y++) {
        for (int x = ground->left, end; x < ground->right; x = end) {
            Tile tile = tile_on(ground, layer, x, y);
            for (end = x + 1; end < ground->right && tile_on(ground, layer, end, y) == tile;) {
                end++;
            }
            if (tile != TILE_EMPTY) {
                draw_run(ground, layer, tile, corner_of(ground, x, y),
                         corner_of(ground, end, y + 1));
            }
        }
    }
}

void draw_ground(Ui *ui) {
    const Tilemap *map = &ui->session.map;
    Vec2 low = camera_to_world(&ui->camera, vec2(0, 0));
    Vec2 high = camera_to_world(&ui->camera, ui->camera.size);
    Ground ground = {&ui->canvas,
                     &ui->camera,
                     map,
                     int_clamp(tilemap_index(map, low.x - SHADOW_LENGTH), 0, map->width),
                     int_clamp(tilemap_index(map, high.x) + 1, 0, map->width),
                     int_clamp(tilemap_index(map, low.y - SHADOW_LENGTH), 0, map->height),
                     int_clamp(tilemap_index(map, high.y) + 1, 0, map->height)};
    draw_floor(&ground);
    draw_layer(&ground, LAYER_SHADOW);
    draw_layer(&ground, LAYER_TILES);
    draw_layer(&ground, LAYER_LIT_EDGE);
}
