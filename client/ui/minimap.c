// The whole map in a corner. Its tiles are drawn once, so a frame costs the same for any map.
#include "client/ui/input.h"
#include "client/ui/widgets.h"

enum {
    MOST_TEXELS = 512 // a side
};

#define WIDTH 10.0f // in lines, as is the greatest height

typedef struct Frame {
    Vec2 at, size;
    float pixels_per_unit;
} Frame;

static Frame frame_of(const Ui *ui) {
    Vec2 extent = tilemap_extent(&ui->session.map);
    float scale = WIDTH * ui->line / float_max(extent.x, extent.y);
    Vec2 size = vec2_scale(extent, scale);
    return (Frame){
        {ui->camera.size.x - (WIDTH / 2 + 1) * ui->line - size.x / 2, ui->line}, size, scale};
}

bool pointer_is_on_minimap(const Ui *ui) {
    Frame frame = frame_of(ui);
    Vec2 within = vec2_sub(ui->pointer.at, frame.at);
    return within.x >= 0 && within.y >= 0 && within.x < frame.size.x && within.y < frame.size.y;
}

Vec2 pointer_in_world(const Ui *ui) {
    Frame frame = frame_of(ui);
    return pointer_is_on_minimap(ui)
               ? vec2_scale(vec2_sub(ui->pointer.at, frame.at), 1 / frame.pixels_per_unit)
               : camera_to_world(&ui->camera, ui->pointer.at);
}

static SDL_Texture *draw_tiles(SDL_Renderer *renderer, const Tilemap *map) {
    const SDL_Color colours[] = {COLOUR_FLOOR, COLOUR_WALL_LIT, COLOUR_LOW, COLOUR_STAIRS};
    int zoom =
        int_max(1, MOST_TEXELS / 2 / int_max(map->width, map->height)); // so that it is not blurred
    int width = int_min(map->width * zoom, MOST_TEXELS);
    int height = int_min(map->height * zoom, MOST_TEXELS);
    SDL_Color *texels = ALLOC(SDL_Color, width * height);
    for (int i = 0; i < width * height; i++) {
        texels[i] = colours[tilemap_get(map, i % width * map->width / width,
                                        i / width * map->height / height)];
    }
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                             SDL_TEXTUREACCESS_STATIC, width, height);
    SDL_UpdateTexture(texture, NULL, texels, width * (int)sizeof *texels);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    free(texels);
    return texture;
}

static Vec2 place_on(Frame frame, Vec2 point) {
    Vec2 within = vec2_scale(point, frame.pixels_per_unit);
    return vec2_add(frame.at, vec2(float_clamp(within.x, 0, frame.size.x),
                                   float_clamp(within.y, 0, frame.size.y)));
}

static void draw_dot(Ui *ui, Frame frame, Vec2 point, SDL_Color colour) {
    Vec2 at = place_on(frame, point);
    Vec2 half = {0.1f * ui->line, 0.1f * ui->line};
    canvas_box(&ui->canvas, vec2_sub(at, half), vec2_add(at, half), colour);
}

static void draw_marks(Ui *ui, Frame frame) {
    const Level *level = &ui->session.level;
    for (const LevelObject *object = level->objects;
         object != END_OF(level->objects, level->object_count); object++) {
        if (object->family == FAMILY_PORTAL || object->family == FAMILY_NPC) {
            draw_dot(ui, frame, object->at,
                     object->family == FAMILY_NPC ? COLOUR_NPC : COLOUR_PORTAL);
        }
    }
    for (const Sprite *sprite = ui->playback.sprites;
         sprite != END_OF(ui->playback.sprites, ui->playback.sprite_count); sprite++) {
        if (sprite->entity.hp > 0) {
            draw_dot(ui, frame, sprite->at, colour_of_entity(ui, &sprite->entity));
        }
    }
    for (const Marker *marker = ui->sparks.markers;
         marker != END_OF(ui->sparks.markers, MAX_MARKERS); marker++) {
        if (marker->kind == MARKER_PING && marker_life(marker, ui->now) > 0) {
            canvas_ring(&ui->canvas, place_on(frame, marker->at), 0.45f * ui->line, 0.1f * ui->line,
                        COLOUR_NPC);
        }
    }
    if (!vec2_is_zero(ui->session.status.marker)) {
        canvas_ring(&ui->canvas, place_on(frame, ui->session.status.marker), 0.28f * ui->line,
                    0.1f * ui->line, COLOUR_FIRE);
    }
}

static void look_there(Ui *ui, int unused) {
    (void)unused;
    camera_look_at(&ui->camera, pointer_in_world(ui), tilemap_extent(&ui->session.map));
}

float draw_minimap(Ui *ui) {
    Frame frame = frame_of(ui);
    ui->minimap = ui->minimap ? ui->minimap : draw_tiles(ui->canvas.renderer, &ui->session.map);
    widget_panel(ui, vec2(ui->camera.size.x - (WIDTH + 1) * ui->line, frame.at.y),
                 vec2(WIDTH * ui->line, frame.size.y));
    widget_hotspot(ui,
                   (Hotspot){frame.at, vec2_add(frame.at, frame.size), look_there, .drags = true});
    canvas_flush(&ui->canvas);
    SDL_RenderCopyF(ui->canvas.renderer, ui->minimap, NULL,
                    &(SDL_FRect){frame.at.x, frame.at.y, frame.size.x, frame.size.y});
    draw_marks(ui, frame);
    Vec2 low = place_on(frame, camera_to_world(&ui->camera, vec2(0, 0)));
    Vec2 high = place_on(frame, camera_to_world(&ui->camera, ui->camera.size));
    const Vec2 corners[] = {low, {high.x, low.y}, high, {low.x, high.y}, low};
    for (int i = 0; i < 4; i++) {
        canvas_line(&ui->canvas, corners[i], corners[i + 1], 1, faded(COLOUR_TEXT, 0.5f));
    }
    return frame.size.y;
}
