#include "client/ui/screens/draw_backdrop.h"

#include "client/ui/world/draw_figure.h"
#include "client/ui/world/draw_ground.h"

#define UNITS_HIGH 11.0f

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

void draw_backdrop(Ui *ui) {
    Vec2 size = ui->camera.size;
    Camera camera = {.size = size, .pixels_per_unit = float_max(size.y / UNITS_HIGH, size.x / 28)};
    camera.centre =
        vec2(SHOWPIECE_DOOR.x - 0.24f * size.x / camera.pixels_per_unit, SHOWPIECE_DOOR.y - 1.7f);
    backdrop_build(&ui->backdrop);
    draw_terrain(ui, &camera, &ui->backdrop.level, &ui->backdrop.map);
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
                            i == 0});
    }
}
