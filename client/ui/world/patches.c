#include "client/ui/world/patches.h"

enum {
    FARTHEST_LENDER = 6 // tiles
};

// From one tile to the other, in tiles. `otherwise` is one of the drawn tiles, anywhere.
static Vec2 way_to_lender(const Session *session, int x, int y, const uint8_t *otherwise) {
    const Tilemap *map = &session->map;
    int number = (int)(otherwise - session->drawn_tiles);
    Cell best = {number % map->width - x, number / map->width - y};
    for (int row = int_max(0, y - FARTHEST_LENDER);
         row <= int_min(map->height - 1, y + FARTHEST_LENDER); row++) {
        for (int column = int_max(0, x - FARTHEST_LENDER);
             column <= int_min(map->width - 1, x + FARTHEST_LENDER); column++) {
            if (session->drawn_tiles[row * map->width + column] == *otherwise &&
                tilemap_get(map, column, row) == *otherwise &&
                abs(column - x) + abs(row - y) < abs(best.x) + abs(best.y)) {
                best = (Cell){column - x, row - y};
            }
        }
    }
    return vec2((float)best.x, (float)best.y);
}

// A low tile could borrow water or half a table, so it is floor with sandbags on it.
static void draw_patch(const Ui *ui, int x, int y, const uint8_t *lender) {
    const Tilemap *map = &ui->session.map;
    Tile tile = tilemap_get(map, x, y);
    Box box = box_of_tiles((TileBox){x, y, x, y}, map->tile_size);
    if (art_is_redrawn_at(&ui->art, box_centre(box))) {
        return;
    }
    canvas_box(ui->canvas, ui_pixel(ui, box.low), ui_pixel(ui, box.high),
               tile == TILE_WALL ? COLOUR_WALL : COLOUR_FLOOR);
    if (lender) {
        art_draw_patch(ui_art(ui), &ui->camera, box,
                       vec2_scale(way_to_lender(&ui->session, x, y, lender), map->tile_size));
    }
    if (tile == TILE_LOW) {
        ui_stamp(ui, STAMP_SANDBAGS, ui_place(ui, box_centre(box), map->tile_size / 2), vec2(1, 0),
                 COLOUR_WHITE);
    }
}

void draw_patches(const Ui *ui) {
    const Tilemap *map = &ui->session.map;
    const uint8_t *drawn = ui->session.drawn_tiles;
    if (!drawn || !ui->art.has_ground) {
        return;
    }
    size_t count = (size_t)map->width * (size_t)map->height;
    const uint8_t *floor = memchr(drawn, TILE_EMPTY, count);
    const uint8_t *wall = memchr(drawn, TILE_WALL, count);
    Vec2 low = camera_to_world(&ui->camera, vec2(0, 0));
    Vec2 high = camera_to_world(&ui->camera, ui->camera.size);
    int right = int_min(map->width - 1, tilemap_index(map, high.x));
    int bottom = int_min(map->height - 1, tilemap_index(map, high.y));
    for (int y = int_max(0, tilemap_index(map, low.y)); y <= bottom; y++) {
        for (int x = int_max(0, tilemap_index(map, low.x)); x <= right; x++) {
            if (drawn[y * map->width + x] != tilemap_get(map, x, y)) {
                draw_patch(ui, x, y, tilemap_get(map, x, y) == TILE_WALL ? wall : floor);
            }
        }
    }
}
