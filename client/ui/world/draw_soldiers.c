#include "client/ui/world/draw_soldiers.h"

#include "client/ui/world/draw_figure.h"

#define LONGEST_STEP 0.72f // in radii

static void draw_soldier(Ui *ui, const Sprite *sprite) {
    const ViewEntity *entity = &sprite->entity;
    const Unit *unit = ui_unit_of(ui, entity);
    const Gait *gait = gaits_of(&ui->gaits, entity);
    float step = LONGEST_STEP * gait->vigour * sinf(2 * (float)M_PI * gait->phase);
    Pose pose = {ui_place(ui, sprite->at, FIGURE_SCALE * unit->radius),
                 direction_of_turns(sprite->facing),
                 vec2_scale(gait->heading, step),
                 ui_colour_of(ui, entity),
                 ui_is_enemy(ui, entity),
                 entity->leader && ui_is_friend(ui, entity)};
    if (art_draw_entity(ui_art(ui), &ui->camera, entity, sprite->at, pose.facing,
                        gait->vigour > 0.5f)) {
        return;
    }
    if (entity->hp > 0) {
        draw_figure(ui, unit, ui_gear(ui, unit->weapon), &pose);
    } else {
        draw_fallen_figure(ui, pose.place, pose.facing, pose.colour);
    }
}

// A world's sprite does not tell whose it is, so it stands on a ring, which for an enemy is broken.
static void draw_side_ring(Ui *ui, const ViewEntity *entity, Circle place) {
    int parts = ui_is_enemy(ui, entity) ? 4 : 1;
    for (int i = 0; i < parts; i++) {
        canvas_arc(&ui->canvas, place.at, 1.55f * place.radius, 0.24f * place.radius,
                   0.25f * (float)i + 0.04f, parts > 1 ? 0.17f : 1, ui_colour_of(ui, entity));
    }
}

static void draw_target(Ui *ui, const Sprite *sprite) {
    if (!art_draw_entity(ui_art(ui), &ui->camera, &sprite->entity, sprite->at, vec2(1, 0), false) &&
        sprite->entity.hp > 0) {
        ui_stamp(ui, STAMP_TARGET, ui_place(ui, sprite->at, ui_radius_of(ui, &sprite->entity)),
                 vec2(1, 0), COLOUR_WHITE);
    }
}

static void draw_underfoot(Ui *ui, const Sprite *sprite) {
    const ViewEntity *entity = &sprite->entity;
    Circle place = ui_place(ui, sprite->at, ui_radius_of(ui, entity));
    if (entity->hp == 0) {
        if (entity->kind == KIND_SOLDIER) {
            draw_soldier(ui, sprite);
        }
        return;
    }
    draw_shadow(ui, (Circle){place.at, 1.15f * place.radius});
    if (entity->kind == KIND_SOLDIER && art_unit_look(&ui->art, entity->sort, ROLE_SPRITE)) {
        draw_side_ring(ui, entity, place);
    }
    if (ui_owns(ui, entity) && selection_has(&ui->selection, view_entity_id(entity))) {
        canvas_ring(&ui->canvas, place.at, 1.85f * place.radius, 0.1f * place.radius,
                    faded(COLOUR_TEXT, ui->selection.count ? 0.9f : 0.3f));
    }
}

void draw_entities(Ui *ui) {
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < ui->playback.sprite_count; i++) {
            const Sprite *sprite = &ui->playback.sprites[i];
            bool is_target = sprite->entity.kind == KIND_TARGET;
            if (!(is_target || sprite->entity.kind == KIND_SOLDIER) ||
                !camera_shows(&ui->camera, sprite->at, 4)) {
                continue;
            }
            if (pass == 0) {
                draw_underfoot(ui, sprite);
            } else if (is_target) {
                draw_target(ui, sprite);
            } else if (sprite->entity.hp > 0) {
                draw_soldier(ui, sprite);
            }
        }
    }
}
