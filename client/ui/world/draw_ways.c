#include "client/ui/world/draw_ways.h"

#include "client/ui/world/draw_badges.h"

static const Vec2 ARROW[] = {{1, 0}, {-0.7f, 0.75f}, {-0.7f, -0.75f}};

void draw_arrow(Canvas *canvas, Circle place, Vec2 facing, SDL_Color colour) {
    canvas_shape(canvas, ARROW, COUNT_OF(ARROW), place, facing, colour);
}

void draw_course(Ui *ui) {
    const Sprite *first =
        course_follow(&ui->course, &ui->playback, ui->watching.followed, ui_clock(ui));
    float unit = ui->camera.pixels_per_unit;
    Vec2 from = first ? camera_to_pixels(&ui->camera, first->at) : vec2(0, 0);
    for (const Order *order = ui->course.orders; order < ui->course.orders + ui->course.count;
         order++) {
        Vec2 to = camera_to_pixels(&ui->camera, order->vector);
        SDL_Color colour = faded(order->kind == ORDER_BREACH || order->kind == ORDER_ATTACK ||
                                         order->kind == ORDER_ATTACK_MOVE
                                     ? COLOUR_WARNING
                                     : COLOUR_OWN,
                                 0.45f);
        canvas_line(&ui->canvas, from, to, 0.035f * unit, colour);
        canvas_disc(&ui->canvas, to, 0.09f * unit, colour);
        if (!vec2_is_zero(order->facing)) {
            draw_arrow(&ui->canvas,
                       (Circle){vec2_along(to, order->facing, 0.5f * unit), 0.2f * unit},
                       order->facing, colour);
        }
        if (order->code) {
            draw_code_badge(ui, to, (int)order->code);
        }
        from = to;
    }
}

// It hangs over the place or, while that is out of the window, points the way from round the squad.
void draw_objective_marker(Ui *ui) {
    Vec2 marker = ui->session.status.marker;
    if (vec2_is_zero(marker)) {
        return;
    }
    float bob = sinf(2 * (float)M_PI * (float)micros_to_seconds(ui->now % SECOND));
    Vec2 at = camera_to_pixels(&ui->camera, marker);
    bool is_shown = camera_shows(&ui->camera, marker, -1.5f);
    Vec2 from = ui->camera.is_free ? ui->camera.centre : ui->camera.subject;
    is_shown |= camera_shows(&ui->camera, marker, 0) && vec2_within(from, marker, 7);
    Vec2 facing = is_shown ? vec2(0, 1) : vec2_direction(from, marker);
    at = is_shown
             ? vec2(at.x, at.y - 0.85f * ui->camera.pixels_per_unit)
             : vec2_along(camera_to_pixels(&ui->camera, from), facing, 0.22f * ui->camera.size.y);
    if (!ui->session.status.prompt.key[0] || !is_shown) {
        draw_arrow(
            &ui->canvas,
            (Circle){vec2_along(at, facing, 0.12f * ui->fonts.line * bob), 0.45f * ui->fonts.line},
            facing, COLOUR_FIRE);
    }
}
