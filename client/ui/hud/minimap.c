#include "client/ui/hud/minimap.h"

#include "client/ui/gui/widgets.h"
#include "client/ui/world/course.h"
#include "client/ui/world/doors.h"
#include "client/ui/world/effects.h"

#define MINIMAP_WIDTH 10.0f // in lines, as is the greatest height
#define MINIMAP_RING 0.28f  // the radius of the objective's, in lines

enum {
    MOST_TEXELS = 1024 // a side
};

static int rock_reach(const Tilemap *map) {
    return 1 + int_max(map->width, map->height) / 256;
}

// Solid rock is dark, or it would be the brightest thing on the screen. `reach` is in tiles.
static SDL_Color colour_at(const Tilemap *map, int x, int y, int reach) {
    const SDL_Color colours[] = {COLOUR_FLOOR, COLOUR_WALL_LIT, COLOUR_LOW, COLOUR_STAIRS};
    for (int i = 0; i < 9; i++) {
        if (tilemap_get(map, x + (i % 3 - 1) * reach, y + (i / 3 - 1) * reach) != TILE_WALL) {
            return colours[tilemap_get(map, x, y)];
        }
    }
    return COLOUR_PANEL;
}

static SDL_Texture *draw_tiles(SDL_Renderer *renderer, const Tilemap *map) {
    int zoom =
        int_max(1, MOST_TEXELS / int_max(map->width, map->height)); // so that it is not blurred
    int width = int_min(map->width * zoom, MOST_TEXELS);
    int height = int_min(map->height * zoom, MOST_TEXELS);
    SDL_Color *texels = ALLOC(SDL_Color, width * height);
    int reach = rock_reach(map);
    for (int i = 0; i < width * height; i++) {
        int x = i % width;
        int y = i / width;
        texels[i] = x % zoom ? texels[i - 1]
                    : y % zoom
                        ? texels[i - width]
                        : colour_at(map, x * map->width / width, y * map->height / height, reach);
    }
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                             SDL_TEXTUREACCESS_STATIC, width, height);
    SDL_UpdateTexture(texture, NULL, texels, width * (int)sizeof *texels);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    free(texels);
    return texture;
}

// Its neighbours may have been solid rock until now, or have become that.
void minimap_change_tile(Minimap *minimap, const Tilemap *map, int x, int y) {
    SDL_Rect whole = {0};
    if (!minimap->tiles || SDL_QueryTexture(minimap->tiles, NULL, NULL, &whole.w, &whole.h) != 0) {
        return;
    }
    int reach = rock_reach(map);
    SDL_Rect part = {(x - reach) * whole.w / map->width, (y - reach) * whole.h / map->height,
                     (2 * reach + 1) * whole.w / map->width + 2,
                     (2 * reach + 1) * whole.h / map->height + 2};
    SDL_IntersectRect(&whole, &(SDL_Rect){part.x, part.y, part.w, part.h}, &part);
    SDL_Color *texels = ALLOC(SDL_Color, part.w * part.h);
    for (int i = 0; i < part.w * part.h; i++) {
        texels[i] = colour_at(map, (part.x + i % part.w) * map->width / whole.w,
                              (part.y + i / part.w) * map->height / whole.h, reach);
    }
    SDL_UpdateTexture(minimap->tiles, &part, texels, part.w * (int)sizeof *texels);
    free(texels);
}

void minimap_clear(Minimap *minimap) {
    SDL_DestroyTexture(minimap->tiles);
    *minimap = (Minimap){0};
}

static Vec2 place_on(MinimapFrame frame, Vec2 point) {
    return box_nearest((Box){frame.at, vec2_add(frame.at, frame.size)},
                       minimap_to_pixels(frame, point));
}

static bool is_on(MinimapFrame frame, Vec2 point) {
    return vec2_within(place_on(frame, point), minimap_to_pixels(frame, point), 0);
}

// `line` is the size, in pixels, that all marks go by.
static void draw_dot(const Ui *ui, MinimapFrame frame, float line, Vec2 point, SDL_Color colour) {
    Vec2 at = place_on(frame, point);
    Vec2 half = {0.1f * line, 0.1f * line};
    if (is_on(frame, point)) {
        canvas_box(ui->canvas, vec2_sub(at, half), vec2_add(at, half), colour);
    }
}

static const Minimap *prepared(const Ui *ui) {
    if (!ui->minimap->tiles) {
        ui->minimap->tiles = draw_tiles(ui->canvas->renderer, &ui->session.map);
        ui->minimap->storeys = storeys_find(&ui->session.map);
    }
    return ui->minimap;
}

Box minimap_storey(const Ui *ui, Vec2 point) {
    const Storeys *storeys = &prepared(ui)->storeys;
    Box whole = {{0, 0}, tilemap_extent(&ui->session.map)};
    Box storey = storeys->count > 0 ? storeys->all[storeys_at(storeys, point)] : whole;
    return box_clip((Box){vec2_sub(storey.low, vec2(1, 1)), vec2_add(storey.high, vec2(1, 1))},
                    whole);
}

MinimapFrame minimap_fit(Box part, Box room) {
    Vec2 extent = vec2_sub(part.high, part.low);
    Vec2 most = vec2_sub(room.high, room.low);
    float scale = float_min(most.x / extent.x, most.y / extent.y);
    Vec2 size = vec2_scale(extent, scale);
    return (MinimapFrame){vec2_along(box_centre(room), size, -0.5f), size, scale, part.low};
}

void draw_map_tiles(const Ui *ui, MinimapFrame frame) {
    int width = 0;
    int height = 0;
    SDL_QueryTexture(prepared(ui)->tiles, NULL, NULL, &width, &height);
    Vec2 extent = tilemap_extent(&ui->session.map);
    Vec2 texels = {(float)width / extent.x, (float)height / extent.y}; // to a unit
    Vec2 shown = vec2_scale(frame.size, 1 / frame.pixels_per_unit);
    SDL_Rect part = {round_to_int(frame.origin.x * texels.x),
                     round_to_int(frame.origin.y * texels.y), round_to_int(shown.x * texels.x),
                     round_to_int(shown.y * texels.y)};
    canvas_flush(ui->canvas);
    SDL_RenderCopyF(ui->canvas->renderer, ui->minimap->tiles, &part,
                    &(SDL_FRect){frame.at.x, frame.at.y, frame.size.x, frame.size.y});
}

static void draw_fixtures(const Ui *ui, MinimapFrame frame, float line) {
    const Level *level = &ui->session.level;
    for (int i = 0; i < level->object_count; i++) {
        const LevelObject *object = &level->objects[i];
        if ((object->family == FAMILY_PORTAL || object->family == FAMILY_NPC) &&
            status_of_object(&ui->session.status, i) != OBJECT_USED) {
            draw_dot(ui, frame, line, object->at,
                     object->family == FAMILY_NPC ? COLOUR_NPC : COLOUR_PORTAL);
        }
    }
    for (int i = 0; i < ui->doors->count; i++) {
        if (door_state_is_shut(status_of_object(&ui->session.status, ui->doors->all[i].object))) {
            draw_dot(ui, frame, line, box_centre(ui->doors->all[i].box), COLOUR_DOOR);
        }
    }
}

static void draw_soldiers(const Ui *ui, MinimapFrame frame, float line) {
    for (int i = 0; i < ui->playback.sprite_count; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        const ViewEntity *entity = &sprite->entity;
        if (entity->hp > 0 && (ui_is_friend(ui, entity) || ui_is_enemy(ui, entity) ||
                               view_entity_is_neutral(entity))) {
            draw_dot(ui, frame, line, sprite->at, ui_colour_of(ui, entity));
        } else if (ui_is_friend(ui, entity) && is_on(frame, sprite->at)) {
            ui_stamp(ui, STAMP_PLUS, (Circle){place_on(frame, sprite->at), 0.28f * line},
                     vec2(1, 0), COLOUR_TEXT);
        }
    }
}

void draw_map(const Ui *ui, MinimapFrame frame, float scale) {
    float line = scale * ui->fonts.line;
    draw_map_tiles(ui, frame);
    draw_fixtures(ui, frame, line);
    for (int i = 0; i < ui->session.status.contacts.count; i++) {
        draw_dot(ui, frame, line, ui->session.status.contacts.all[i].at, COLOUR_WARNING);
    }
    draw_soldiers(ui, frame, line);
    for (const Marker *marker = ui->sparks->markers; marker < ui->sparks->markers + MAX_MARKERS;
         marker++) {
        if (marker->kind == MARKER_PING && marker_life(marker, ui->now) > 0 &&
            is_on(frame, marker->at)) {
            canvas_ring(ui->canvas, place_on(frame, marker->at), 0.45f * line, 0.1f * line,
                        COLOUR_NPC);
        }
    }
    ObjectiveMarker markers[1 + MAX_GAUGES];
    Vec2 rim = {0.4f * ui->fonts.line, 0.4f * ui->fonts.line}; // a wide area would spill further
    canvas_clip(ui->canvas,
                &(Box){vec2_sub(frame.at, rim), vec2_add(vec2_add(frame.at, frame.size), rim)});
    for (int i = list_markers(ui, markers) - 1; i >= 0; i--) {
        float radius = float_clamp(markers[i].area.radius * frame.pixels_per_unit,
                                   MINIMAP_RING * line, float_max(frame.size.x, line) / 2);
        if (is_on(frame, markers[i].area.at)) {
            canvas_ring(ui->canvas, place_on(frame, markers[i].area.at), radius,
                        0.1f * ui->fonts.line, markers[i].colour);
        }
    }
    canvas_clip(ui->canvas, NULL);
}

float draw_minimap(const Ui *ui) {
    MinimapFrame frame = ui_minimap_frame(ui);
    const char *title = ui->session.status.title.text;
    Vec2 at = {ui->camera.size.x - (MINIMAP_WIDTH + 1) * ui->fonts.line, frame.at.y};
    Vec2 size = {MINIMAP_WIDTH * ui->fonts.line,
                 frame.size.y + (title[0] ? 1.2f * ui->fonts.line : 0)};
    widget_panel(ui, at, size);
    widget_centred_label(
        ui, layout_inset((Column){at, .width = size.x}, 0, frame.size.y + 0.35f * ui->fonts.line),
        COLOUR_FAINT, title);
    hotspots_add(ui->hotspots,
                 (Hotspot){frame.at, vec2_add(frame.at, frame.size), minimap_look, .drags = true});
    draw_map(ui, frame, 1);
    Vec2 low = place_on(frame, camera_to_world(&ui->camera, vec2(0, 0)));
    Vec2 high = place_on(frame, camera_to_world(&ui->camera, ui->camera.size));
    canvas_outline(ui->canvas, low, high, faded(COLOUR_TEXT, 0.5f));
    return size.y;
}

bool ui_pointer_is_on_minimap(const Ui *ui) {
    MinimapFrame frame = ui_minimap_frame(ui);
    Vec2 within = vec2_sub(ui->pointer.at, frame.at);
    return within.x >= 0 && within.y >= 0 && within.x < frame.size.x && within.y < frame.size.y;
}

// A pixel of the minimap can be thicker than a wall, so anywhere in the objective's ring means it.
Vec2 ui_pointer_in_world(const Ui *ui) {
    if (!ui_pointer_is_on_minimap(ui)) {
        return camera_to_world(&ui->camera, ui->pointer.at);
    }
    MinimapFrame frame = ui_minimap_frame(ui);
    Vec2 at = minimap_to_world(frame, ui->pointer.at);
    Vec2 marker = ui->session.status.marker;
    float ring = MINIMAP_RING * ui->fonts.line / frame.pixels_per_unit;
    return !vec2_is_zero(marker) && vec2_within(at, marker, ring) ? marker : at;
}

void minimap_look(Ui *ui, int number) {
    (void)number;
    camera_look_at(&ui->camera, ui_pointer_in_world(ui));
}

// It is of the squad's storey, so that it holds still while the camera is dragged about it.
MinimapFrame ui_minimap_frame(const Ui *ui) {
    float line = ui->fonts.line;
    Vec2 low = {ui->camera.size.x - (MINIMAP_WIDTH + 1) * line, line};
    MinimapFrame frame = minimap_fit(minimap_storey(ui, ui->camera.subject),
                                     (Box){low, vec2_along(low, vec2(1, 1), MINIMAP_WIDTH * line)});
    frame.at.y = line;
    return frame;
}
