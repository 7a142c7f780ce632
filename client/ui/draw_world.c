// The world back to front, and the marks that orders and the pointer make on it.
#include "client/ui/draw_objects.h"

#include <string.h>

#define PASSED_WITHIN 1.2f
#define ORDER_LATENCY SECOND // a squad that has not moved by then has not taken the order

static const Vec2 ARROW[] = {{1, 0}, {-0.7f, 0.75f}, {-0.7f, -0.75f}};

// Drops each place as the squad gets to it, and all once it has stopped. NULL if none are left.
static const Sprite *follow_course(Ui *ui) {
    Course *course = &ui->course;
    const Sprite *first = NULL;
    bool is_busy = ui->now - course->given < ORDER_LATENCY;
    for (int i = ui->playback.sprite_count - 1; course->count > 0 && i >= 0; i--) {
        const Sprite *sprite = &ui->playback.sprites[i];
        if (ui_owns(ui, &sprite->entity) && sprite->entity.hp > 0 &&
            selection_has(&course->selection, view_entity_id(&sprite->entity))) {
            first = sprite;
            is_busy |= sprite->entity.state != STATE_IDLE;
        }
    }
    course->count = first && is_busy ? course->count : 0;
    if (course->count > 0 && vec2_within(first->at, course->orders[0].vector, PASSED_WITHIN)) {
        memmove(course->orders, course->orders + 1, (size_t)--course->count * sizeof(Order));
    }
    return course->count > 0 ? first : NULL;
}

static void draw_course(Ui *ui) {
    const Sprite *first = follow_course(ui);
    float unit = ui->camera.pixels_per_unit;
    Vec2 from = first ? camera_to_pixels(&ui->camera, first->at) : vec2(0, 0);
    for (const Order *order = ui->course.orders; order < ui->course.orders + ui->course.count;
         order++) {
        Vec2 to = camera_to_pixels(&ui->camera, order->vector);
        SDL_Color colour =
            faded(order->kind == ORDER_ATTACK || order->kind == ORDER_ATTACK_MOVE ? COLOUR_WARNING
                                                                                  : COLOUR_OWN,
                  0.45f);
        canvas_line(&ui->canvas, from, to, 0.035f * unit, colour);
        canvas_disc(&ui->canvas, to, 0.09f * unit, colour);
        if (!vec2_is_zero(order->facing)) {
            canvas_shape(&ui->canvas, ARROW, COUNT_OF(ARROW),
                         (Circle){vec2_along(to, order->facing, 0.5f * unit), 0.2f * unit},
                         order->facing, colour);
        }
        from = to;
    }
}

// It hangs over the place or, while that is out of the window, points the way from round the squad.
static void draw_objective_marker(Ui *ui) {
    Vec2 marker = ui->session.status.marker;
    if (vec2_is_zero(marker)) {
        return;
    }
    float bob = sinf(2 * (float)M_PI * (float)micros_to_seconds(ui->now % SECOND));
    Vec2 at = camera_to_pixels(&ui->camera, marker);
    bool is_shown = camera_shows(&ui->camera, marker, -1.5f);
    Vec2 facing = is_shown ? vec2(0, 1) : vec2_direction(ui->camera.centre, marker);
    at = is_shown ? vec2(at.x, at.y - 0.85f * ui->camera.pixels_per_unit)
                  : vec2_along(vec2_scale(ui->camera.size, 0.5f), facing, 0.3f * ui->camera.size.y);
    if (!ui->session.status.prompt.key[0] || !is_shown) {
        canvas_shape(&ui->canvas, ARROW, COUNT_OF(ARROW),
                     (Circle){vec2_along(at, facing, 0.12f * ui->line * bob), 0.45f * ui->line},
                     facing, COLOUR_FIRE);
    }
}

static void draw_pointer(Ui *ui) {
    const Pointer *pointer = &ui->pointer;
    Vec2 a = pointer->drag_start;
    Vec2 b = pointer->at;
    if (pointer->drag == DRAG_SELECT) {
        const Vec2 corners[] = {a, vec2(b.x, a.y), b, vec2(a.x, b.y), a};
        canvas_box(&ui->canvas, a, b, faded(COLOUR_OWN, 0.12f));
        for (int i = 0; i < 4; i++) {
            canvas_line(&ui->canvas, corners[i], corners[i + 1], 1, COLOUR_OWN);
        }
    } else if (pointer->drag == DRAG_ORDER && !vec2_within(a, b, ui->line)) {
        Vec2 place = camera_to_pixels(&ui->camera, pointer->ordered);
        Vec2 tip = vec2_add(place, vec2_sub(b, a));
        canvas_line(&ui->canvas, place, tip, 0.1f * ui->line, COLOUR_OWN);
        canvas_shape(&ui->canvas, ARROW, COUNT_OF(ARROW), (Circle){tip, 0.45f * ui->line},
                     vec2_direction(a, b), COLOUR_OWN);
    }
    for (int arm = 0; (pointer->is_armed || ui->uses_gamepad) && arm < 4; arm++) {
        Vec2 out = vec2_scale(vec2_compass(4 * arm), ui->line);
        canvas_line(&ui->canvas, vec2_along(b, out, 0.3f), vec2_along(b, out, 0.8f),
                    0.12f * ui->line, pointer->is_armed ? COLOUR_WARNING : COLOUR_TEXT);
    }
}

void draw_world(Ui *ui) {
    draw_floor(ui);
    draw_fog(ui);
    draw_walls(ui);
    draw_objects(ui);
    draw_course(ui);
    draw_plans(ui);
    draw_entities(ui);
    sparks_draw_events(&ui->sparks, &ui->canvas, &ui->camera, &ui->playback, &ui->session.welcome);
    sparks_draw_markers(&ui->sparks, &ui->canvas, &ui->camera, ui->now);
    draw_objective_marker(ui);
    draw_prompt(ui);
    draw_pointer(ui);
}
