#include "client/ui/world/draw_plans.h"

static void draw_path(Ui *ui, const SoldierPlan *plan, Vec2 from) {
    for (int i = 0; i < plan->point_count; i++) {
        Vec2 to = camera_to_pixels(&ui->camera, plan->points[i]);
        canvas_line(&ui->canvas, from, to, 1.3f, faded(COLOUR_OWN, 0.55f));
        canvas_disc(&ui->canvas, to, 2.5f, COLOUR_OWN);
        from = to;
    }
}

// Green if it is clear, orange for a friend in the way, and grey for a wall or for range.
static void draw_lane(Ui *ui, const Sprite *soldier, const Sprite *foe) {
    uint8_t holding = soldier->entity.holding;
    SDL_Color colour = holding == HOLD_FRIEND                          ? COLOUR_WARNING
                       : holding == HOLD_WALL || holding == HOLD_RANGE ? faded(COLOUR_FAINT, 0.5f)
                                                                       : COLOUR_FRIEND;
    canvas_line(&ui->canvas, camera_to_pixels(&ui->camera, soldier->at),
                camera_to_pixels(&ui->camera, foe->at), 0.14f * ui->camera.pixels_per_unit,
                faded(colour, 0.35f));
}

void draw_plans(Ui *ui) {

    for (const SoldierPlan *plan = ui->session.plans;
         plan < ui->session.plans + ui->session.plan_count; plan++) {
        const Sprite *soldier = playback_find(&ui->playback, plan->id);
        const Sprite *foe = playback_find(&ui->playback, plan->foe);
        if (!soldier) {
            continue;
        }
        draw_path(ui, plan, camera_to_pixels(&ui->camera, soldier->at));
        canvas_ring(&ui->canvas, camera_to_pixels(&ui->camera, plan->slot),
                    ui_radius_of(ui, &soldier->entity) * ui->camera.pixels_per_unit, 1.5f,
                    COLOUR_OWN);
        if (foe && foe->entity.hp > 0) {
            draw_lane(ui, soldier, foe);
        }
    }
}
