#include "client/ui/screens/backdrop.h"

#include "client/ui/world/ground.h"
#include "client/ui/world/soldiers.h"

#include <assert.h>

#define UNITS_HIGH 11.0f
#define TILE 0.2f

enum {
    FIRST_INDOORS = 2
};

typedef struct Actor {
    Vec2 at; // from the door
    float turns;
    Gear weapon;
    Unit unit;
    bool is_enemy;
} Actor;

// clang-format off
static const Actor CAST[] = {
    {{-1.15f, 0.65f}, 0.97f, {.pellets = 8}, {.armour = 1}, false},
    {{-2.1f, 0.7f}, 0.02f, {.range = 7, .reload = 1}, {.hp = 1}, false},
    {{1.2f, 0.65f}, 0.53f, {.range = 7, .reload = 1}, {.hp = 1}, false},
    {{2.1f, 0.75f}, 0.42f, {.range = 5, .reload = 1}, {.heals = 1}, false},
    {{0.5f, 2.3f}, 0.73f, {.magazine = 60}, {.hp = 1}, false},
    {{1.3f, -2.7f}, 0.55f, {.range = 7, .reload = 1}, {.hp = 1}, true},
    {{-1.2f, -3.1f}, 0.04f, {.kind = GEAR_BLADE}, {.hp = 1}, true}};
// clang-format on

void draw_backdrop(const Ui *ui) {
    Vec2 size = ui->camera.size;
    Camera camera = {.size = size, .pixels_per_unit = float_max(size.y / UNITS_HIGH, size.x / 28)};
    camera.centre =
        vec2(SHOWPIECE_DOOR.x - 0.24f * size.x / camera.pixels_per_unit, SHOWPIECE_DOOR.y - 1.7f);
    Level *level = &ui->backdrop->level;
    if (!level->tiles) {
        *level = showpiece_build();
        ui->backdrop->map =
            tilemap_make(level->width, level->height, level->tile_size, level->tiles);
    }
    draw_terrain(ui, &camera, level, &ui->backdrop->map);
    for (int i = 0; i < COUNT_OF(CAST); i++) {
        const Actor *actor = &CAST[i];
        float sway =
            sinf(2 * (float)M_PI *
                 ((float)micros_to_seconds(ui->now % (5 * SECOND)) / 5 + 0.37f * (float)i));
        Circle place = {camera_to_pixels(&camera, vec2_add(SHOWPIECE_DOOR, actor->at)),
                        0.25f * FIGURE_SCALE * camera.pixels_per_unit};
        draw_shadow(ui, place);
        draw_figure(ui, &actor->unit, &actor->weapon,
                    &(Pose){place,
                            direction_of_turns(actor->turns + 0.015f * sway),
                            {0, 0},
                            actor->is_enemy ? COLOUR_ENEMY : COLOUR_OWN,
                            actor->is_enemy,
                            .leads = i == 0});
    }
}

typedef struct Part {
    const char *style;
    Box box;
} Part;

// clang-format off
static const Part ROOMS[] = {
    {"square", {{0, 12}, {40, 14.6f}}}, {"street", {{0, 14.6f}, {40, 24}}},
    {"kitchen", {{13, 8}, {17, 12}}}, {"bedroom", {{13, 3}, {18, 8}}}, {"bath", {{18, 3}, {21, 7}}},
    {"living", {{17, 7}, {24, 12}}}, {"office", {{21, 3}, {27, 7}}}, {"store", {{24, 7}, {27, 12}}}};
static const Box DOORWAYS[] = {
    {{19.4f, 12}, {20.4f, 12}}, {{17, 9.4f}, {17, 10.4f}}, {{19, 7}, {19.8f, 7}}, {{22, 7}, {22.8f, 7}},
    {{24, 10}, {24, 10.8f}}, {{15.6f, 8}, {16.4f, 8}}};
static const Box WINDOWS[] = {{{14.4f, 12}, {15.6f, 12}}, {{22, 12}, {23, 12}}};
// clang-format on

static void lay(Level *level, Box box, Tile tile) {
    for (int y = round_to_int(box.low.y / TILE); y <= round_to_int(box.high.y / TILE); y++) {
        for (int x = round_to_int(box.low.x / TILE); x <= round_to_int(box.high.x / TILE); x++) {
            level->tiles[y * level->width + x] = (uint8_t)tile;
        }
    }
}

Level showpiece_build(void) {
    Level level = {.name = "showpiece"};
    Error error;
    bool ok = level_set_size(&level, 200, 120, TILE, &error);
    for (int i = 0; ok && i < COUNT_OF(ROOMS); i++) {
        Box box = ROOMS[i].box;
        if (i >= FIRST_INDOORS) {
            lay(&level, box, TILE_WALL);
            lay(&level,
                (Box){vec2_add(box.low, vec2(TILE, TILE)), vec2_sub(box.high, vec2(TILE, TILE))},
                TILE_EMPTY);
        }
        box = (Box){vec2_add(box.low, vec2(TILE / 2, TILE / 2)),
                    vec2_add(box.high, vec2(TILE / 2, TILE / 2))};
        Vec2 corners[] = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
        LevelObject *room = level_add_object(&level, "room", "", box_centre(box), &error);
        ok = room && level_object_shape(room, (Outline){corners, 4, 4}, &error) &&
             level_object_set(room, STYLE_PROPERTY, ROOMS[i].style, &error);
    }
    assert(ok);
    for (int i = 0; i < COUNT_OF(DOORWAYS); i++) {
        lay(&level, DOORWAYS[i], TILE_EMPTY);
    }
    for (int i = 0; i < COUNT_OF(WINDOWS); i++) {
        lay(&level, WINDOWS[i], TILE_LOW);
    }
    return level;
}

void backdrop_free(Backdrop *backdrop) {
    tilemap_free(&backdrop->map);
    level_free(&backdrop->level);
}
