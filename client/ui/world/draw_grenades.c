#include "client/ui/world/draw_grenades.h"

#include "client/ui/world/draw_figure.h"
#include "client/ui/world/draw_reach.h"
#include "common/map/collide.h"
#include "common/map/raycast.h"

#define GRENADE_RADIUS 0.14f
#define THINNING_SECONDS 1.5f
#define BILLOW_SECONDS 0.6f
#define GOLDEN_TURN 0.382f
#define SMALLEST_PUFF 0.9f
#define SOLID_PART 0.6f // of a puff

enum {
    PUFFS = 22
};

static void draw_grenade(Ui *ui, const Sprite *sprite) {
    const Gear *gear = ui_gear(ui, sprite->entity.sort);
    float height = (float)sprite->entity.hp / 100;
    if (gear->kind == GEAR_EXPLOSIVE && height == 0) {
        draw_reach(ui, (Circle){sprite->at, gear->radius},
                   faded(COLOUR_ENEMY, 0.75f + 0.25f * sinf(25 * ui_seconds(ui))));
    }
    Circle place = ui_place(ui, sprite->at, GRENADE_RADIUS);
    draw_shadow(ui, place);
    place = (Circle){pixel_in_air(ui, sprite->at, height), place.radius * (1 + 0.3f * height)};
    Vec2 spin = direction_of_turns(0.4f * (sprite->at.x + sprite->at.y));
    if (!art_draw_entity(ui_art(ui), &ui->camera, &sprite->entity, point_in_air(sprite->at, height),
                         spin, false)) {
        ui_stamp(ui, gear->kind == GEAR_EXPLOSIVE ? STAMP_BOMB : STAMP_CANISTER, place, spin,
                 gear->kind == GEAR_STUN ? COLOUR_FIRE : COLOUR_WHITE);
    }
}

void draw_grenades(Ui *ui) {
    for (int i = 0; i < ui->playback.sprite_count; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        if (sprite->entity.kind == KIND_GRENADE && camera_shows(&ui->camera, sprite->at, 8)) {
            draw_grenade(ui, sprite);
        }
    }
}

static void draw_cloud(Ui *ui, const Sprite *sprite) {
    const Gear *gear = ui_gear(ui, sprite->entity.sort);
    float left = (float)sprite->entity.hp / 10;
    float radius =
        gear->radius * float_clamp(0.4f + (gear->lasts - left) / BILLOW_SECONDS, 0.4f, 1);
    for (int i = PUFFS - 1; i >= 0; i--) {
        float drift = (i % 2 ? 0.012f : -0.009f) * ui_seconds(ui);
        Vec2 at = vec2_along(sprite->at, direction_of_turns(GOLDEN_TURN * (float)i + drift),
                             0.78f * radius * sqrtf((float)i / (float)PUFFS));
        float size = (0.5f + 0.06f * (float)(i % 3)) * radius;
        // A puff shrinks as it nears a wall, so that none seems to go through.
        while (size > SMALLEST_PUFF && collide_touches(&ui->session.walls, at, SOLID_PART * size)) {
            size *= 0.9f;
        }
        if (!raycast_clear(&ui->session.walls, sprite->at, at)) {
            continue;
        }
        ui_stamp(ui, STAMP_PUFF, ui_place(ui, at, size), direction_of_turns(2 * drift),
                 faded(COLOUR_SMOKE, 0.7f * float_min(1, left / THINNING_SECONDS)));
    }
}

void draw_clouds(Ui *ui) {
    for (int i = 0; i < ui->playback.sprite_count; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        if (sprite->entity.kind == KIND_CLOUD && camera_shows(&ui->camera, sprite->at, 10)) {
            draw_cloud(ui, sprite);
        }
    }
}
