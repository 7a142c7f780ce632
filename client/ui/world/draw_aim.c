#include "client/ui/world/draw_aim.h"

#include "client/ui/forecast.h"
#include "client/ui/world/draw_grenades.h"
#include "client/ui/world/draw_reach.h"

#define ARC 0.2f // its height, for each unit of its length

enum {
    ARC_STEPS = 24
};

static void draw_ring_at(Ui *ui, Vec2 at, float radius, SDL_Color colour) {
    Circle place = ui_place(ui, at, radius);
    canvas_ring(&ui->canvas, place.at, place.radius, 0.06f * ui->camera.pixels_per_unit, colour);
}

// It is broken unless the throw can be made from here.
static void draw_arc(Ui *ui, Vec2 from, Vec2 to, bool is_whole, SDL_Color colour) {
    float top = ARC * float_min(vec2_distance(from, to), VIEW_RADIUS);
    Vec2 last = pixel_in_air(ui, from, 0);
    for (int step = 1; step <= ARC_STEPS; step++) {
        float flown = (float)step / (float)ARC_STEPS;
        Vec2 next = pixel_in_air(ui, vec2_lerp(from, to, flown), 4 * top * flown * (1 - flown));
        if (is_whole || step % 2 == 0) {
            canvas_line(&ui->canvas, last, next, 0.06f * ui->camera.pixels_per_unit, colour);
        }
        last = next;
    }
    canvas_line(&ui->canvas, pixel_in_air(ui, from, 0), last, 1.5f, faded(COLOUR_SHADOW, 0.4f));
}

static void draw_throw(Ui *ui, Vec2 to) {
    ThrowForecast forecast = forecast_throw(ui, to);
    if (!forecast.thrower) {
        return;
    }
    SDL_Color colour = forecast.verdict == VERDICT_CLEAR       ? COLOUR_FIRE
                       : forecast.verdict == VERDICT_MUST_WALK ? COLOUR_TEXT
                                                               : COLOUR_ENEMY;
    Circle range = ui_place(ui, forecast.thrower->at, forecast.gear->range);
    for (int dash = 0; dash < 48; dash++) {
        canvas_arc(&ui->canvas, range.at, range.radius, 1.5f, (float)dash / 48, 0.011f,
                   faded(COLOUR_TEXT, 0.5f));
    }
    if (forecast.verdict != VERDICT_IN_WALL) {
        draw_reach(ui, (Circle){to, forecast.gear->radius}, colour);
    }
    draw_arc(ui, forecast.thrower->at, to, forecast.verdict == VERDICT_CLEAR, colour);
    for (int i = 0; i < ui->playback.sprite_count; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        if (forecast_endangers(ui, forecast.gear, to, sprite)) {
            draw_ring_at(ui, sprite->at, 2.2f * ui_radius_of(ui, &sprite->entity), COLOUR_ENEMY);
        }
    }
}

void draw_aim(Ui *ui) {
    Vec2 point = camera_to_world(&ui->camera, ui->pointer.at);
    const Sprite *receiver = ui->tactics.aim == AIM_GIVE ? forecast_receiver(ui, point) : NULL;
    Vec2 doorway;
    if (ui->tactics.aim == AIM_THROW) {
        draw_throw(ui, point);
    } else if (ui->tactics.aim == AIM_BREACH && forecast_doorway(ui, point, &doorway)) {
        draw_ring_at(ui, doorway, 0.85f + 0.05f * sinf(6 * ui_seconds(ui)), COLOUR_FIRE);
    } else if (receiver) {
        draw_ring_at(ui, receiver->at, 2.4f * ui_radius_of(ui, &receiver->entity), COLOUR_FIRE);
    }
}
