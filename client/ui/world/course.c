#include "client/ui/world/course.h"

void draw_arrow(Canvas *canvas, Circle place, Vec2 facing, SDL_Color colour) {
    canvas_arrow(canvas, place, facing, vec2(-0.7f, 0.75f), colour);
}

static void draw_area(const Ui *ui, Circle area, SDL_Color colour) {
    Circle ring = ui_place(ui, area.at, area.radius);
    int dashes = int_clamp((int)(6 * area.radius), 12, 96);
    for (int i = 0; i < dashes; i++) {
        canvas_arc(ui->canvas, ring.at, ring.radius, 0.07f * ui->camera.pixels_per_unit,
                   (float)i / (float)dashes + 0.01f * ui_seconds(ui), 0.55f / (float)dashes,
                   faded(colour, 0.8f));
    }
}

// It hangs over the place or, while that is out of the window, points the way from round the squad.
// An area has its edge drawn instead, and no arrow once the squad is there.
static void draw_marker(const Ui *ui, Circle area, SDL_Color colour, bool points_the_way) {
    Vec2 marker = area.at;
    Vec2 from = ui->camera.is_free ? ui->camera.centre : ui->camera.subject;
    bool is_shown =
        camera_shows(&ui->camera, marker, -4.5f * ui->fonts.line / ui->camera.pixels_per_unit) ||
        (camera_shows(&ui->camera, marker, 0) && vec2_within(from, marker, 7));
    if (area.radius > 0 && camera_shows(&ui->camera, marker, area.radius)) {
        draw_area(ui, area, colour);
    }
    if (is_shown ? area.radius > 0 || ui->session.status.prompt.key[0]
                 : !points_the_way || vec2_within(from, marker, area.radius)) {
        return;
    }
    float bob = sinf(2 * (float)M_PI * (float)micros_to_seconds(ui->now % SECOND));
    Vec2 facing = is_shown ? vec2(0, 1) : vec2_direction(from, marker);
    Vec2 at = is_shown ? ui_pixel(ui, vec2(marker.x, marker.y - 0.85f))
                       : vec2_along(ui_pixel(ui, from), facing, 0.22f * ui->camera.size.y);
    draw_arrow(
        ui->canvas,
        (Circle){vec2_along(at, facing, 0.12f * ui->fonts.line * bob), 0.45f * ui->fonts.line},
        facing, colour);
}

int list_markers(const Ui *ui, ObjectiveMarker markers[1 + MAX_GAUGES]) {
    const Status *status = &ui->session.status;
    const Panel *gauges = &status->panels[SLOT_OF_GAUGES];
    markers[0] = (ObjectiveMarker){{status->marker, status->radius}, COLOUR_FIRE, false};
    int count = !vec2_is_zero(status->marker);
    for (int i = 0; i < gauges->count; i++) {
        const Widget *gauge = &gauges->widgets[i];
        bool is_optional = gauge->flags & IS_OPTIONAL;
        markers[count] = (ObjectiveMarker){
            {gauge->at, gauge->size.x}, is_optional ? COLOUR_TEXT : COLOUR_FIRE, is_optional};
        count += gauge->kind == WIDGET_OBJECTIVE && ui_shows_gauge(ui, gauge) &&
                 !vec2_is_zero(gauge->at) && !(gauge->flags & (IS_DONE | IS_FAILED));
    }
    return count;
}

void draw_objective_markers(const Ui *ui) {
    ObjectiveMarker markers[1 + MAX_GAUGES];
    for (int i = list_markers(ui, markers) - 1; i >= 0; i--) {
        draw_marker(ui, markers[i].area, markers[i].colour, !markers[i].is_optional);
    }
}

static void draw_path(const Ui *ui, const SoldierPlan *plan, Vec2 from) {
    for (int i = 0; i < plan->point_count; i++) {
        Vec2 to = ui_pixel(ui, plan->points[i]);
        canvas_line(ui->canvas, from, to, 1.3f, faded(COLOUR_OWN, 0.55f));
        canvas_disc(ui->canvas, to, 2.5f, COLOUR_OWN);
        from = to;
    }
}

// Green if it is clear, orange for a friend in the way, and grey for a wall or for range.
static void draw_lane(const Ui *ui, const Sprite *soldier, const Sprite *foe) {
    uint8_t holding = soldier->entity.holding;
    SDL_Color colour = holding == HOLD_FRIEND                          ? COLOUR_WARNING
                       : holding == HOLD_WALL || holding == HOLD_RANGE ? faded(COLOUR_FAINT, 0.5f)
                                                                       : COLOUR_FRIEND;
    canvas_line(ui->canvas, ui_pixel(ui, soldier->at), ui_pixel(ui, foe->at),
                0.14f * ui->camera.pixels_per_unit, faded(colour, 0.35f));
}

void draw_paths(const Ui *ui) {
    for (const SoldierPlan *plan = ui->session.plans;
         plan < ui->session.plans + ui->session.plan_count; plan++) {
        const Sprite *soldier = playback_find(&ui->playback, plan->id);
        const Sprite *foe = playback_find(&ui->playback, plan->foe);
        if (!soldier) {
            continue;
        }
        draw_path(ui, plan, ui_pixel(ui, soldier->at));
        canvas_ring(ui->canvas, ui_pixel(ui, plan->slot),
                    ui_radius_of(ui, &soldier->entity) * ui->camera.pixels_per_unit, 1.5f,
                    COLOUR_OWN);
        if (foe && foe->entity.hp > 0) {
            draw_lane(ui, soldier, foe);
        }
    }
}
