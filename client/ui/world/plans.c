#include "client/ui/world/plans.h"

#include "client/ui/play/planning.h"
#include "client/ui/world/course.h"
#include "client/ui/world/sight.h"
#include "client/ui/world/soldiers.h"
#include "client/ui/world/things.h"
#include "common/map/raycast.h"

#define TOGETHER 2.5f // soldiers who are this near to each other share a line
#define LINE_WIDTH 0.06f
#define SIGN 0.55f // its radius, in lines

// Where each soldier of a squad will be, once the orders that have been drawn are done.
typedef struct Walk {
    const Ui *ui;
    SDL_Color colour;
    bool signs;
    struct Walker {
        const Sprite *sprite;
        Vec2 at;
    } all[MAX_SQUAD_SOLDIERS];
    int count;
} Walk;

Stamp icon_of_order(uint32_t kind) {
    switch (kind) {
    case ORDER_PEEK:
    case ORDER_WATCH:
        return STAMP_EYE;
    case ORDER_ATTACK:
    case ORDER_SUPPRESS:
        return STAMP_SIGHTS;
    case ORDER_BREACH:
        return STAMP_BREACH;
    case ORDER_SMASH:
        return STAMP_BANG;
    case ORDER_CARRY:
    case ORDER_DROP:
        return STAMP_PLUS;
    default:
        return STAMP_COUNT;
    }
}

static bool names(const Order *order, const Sprite *soldier) {
    bool is_named = false;
    for (uint32_t i = 0; i < order->soldier_count; i++) {
        is_named |= order->soldiers[i] == view_entity_id(&soldier->entity);
    }
    return is_named;
}

// It is broken where the soldiers will have to find a way round.
static void draw_leg(const Walk *walk, Vec2 from, Vec2 to, SDL_Color colour) {
    const Ui *ui = walk->ui;
    float unit = ui->camera.pixels_per_unit;
    Vec2 a = ui_pixel(ui, from);
    Vec2 b = ui_pixel(ui, to);
    if (raycast_clear(&ui->session.map, from, vec2_along(to, vec2_direction(to, from), 0.8f))) {
        canvas_line(ui->canvas, a, b, 2.2f * LINE_WIDTH * unit, faded(COLOUR_SHADOW, 0.3f));
        canvas_line(ui->canvas, a, b, LINE_WIDTH * unit, faded(colour, 0.8f));
    } else {
        canvas_dashes(ui->canvas, a, b, LINE_WIDTH * unit, 0.2f * unit, faded(colour, 0.7f));
    }
}

static bool is_from_afar(const Order *order) {
    return order->kind == ORDER_THROW || order->kind == ORDER_WATCH ||
           order->kind == ORDER_SUPPRESS;
}

static void draw_line_of(const Walk *walk, const Order *order, const struct Walker *from, Vec2 to) {
    const Ui *ui = walk->ui;
    float unit = ui->camera.pixels_per_unit;
    bool fights = order->kind == ORDER_ATTACK || order->kind == ORDER_ATTACK_MOVE;
    if (order->kind == ORDER_WATCH) {
        float range = ui_gear(ui, ui_unit_of(ui, &from->sprite->entity)->weapon)->range;
        draw_cone(ui, (Circle){from->at, range},
                  (float)vec2_to_angle256(vec2_sub(to, from->at)) / 256,
                  (float)(order->count ? order->count : USUAL_ARC), faded(walk->colour, 0.9f));
    }
    if (is_from_afar(order)) {
        canvas_dashes(ui->canvas, ui_pixel(ui, from->at), ui_pixel(ui, to),
                      0.7f * LINE_WIDTH * unit, 0.08f * unit, faded(walk->colour, 0.8f));
        return;
    }
    draw_leg(walk, from->at, to, walk->colour);
    if (fights) {
        draw_arrow(ui->canvas, ui_place(ui, vec2_lerp(from->at, to, 0.5f), 0.2f),
                   vec2_direction(from->at, to), COLOUR_WARNING);
    }
}

static void draw_area_of(const Walk *walk, const Order *order, Vec2 at) {
    const Ui *ui = walk->ui;
    int gear = armoury_find_gear(session_armoury(&ui->session), order->item, THROWABLES);
    if (order->kind == ORDER_THROW && gear != NO_GEAR) {
        draw_reach(ui, (Circle){at, ui_gear(ui, (uint32_t)gear)->radius},
                   faded(walk->colour, 0.45f));
    } else if (order->kind == ORDER_SUPPRESS) {
        draw_reach(ui, (Circle){at, 1}, faded(COLOUR_WARNING, 0.7f));
    }
}

// What it does and what with, side by side; or else a point to take hold of.
static void draw_sign(const Walk *walk, const Order *order, Vec2 at) {
    const Ui *ui = walk->ui;
    float radius = SIGN * ui->fonts.line;
    Stamp icon = icon_of_order(order->kind);
    int count = (icon != STAMP_COUNT) + (order->item[0] != '\0');
    if (!vec2_is_zero(order->facing)) {
        draw_arrow(ui->canvas,
                   (Circle){vec2_along(at, order->facing, 1.3f * radius), 0.75f * radius},
                   order->facing, walk->colour);
    }
    if (count == 0) {
        canvas_disc(ui->canvas, at, 0.5f * radius, COLOUR_PANEL);
        canvas_disc(ui->canvas, at, 0.36f * radius, walk->colour);
    }
    for (int i = 0; i < count; i++) {
        Vec2 middle = {at.x, at.y + (float)(2 * i + 1 - count) * radius};
        canvas_disc(ui->canvas, middle, radius, faded(COLOUR_PANEL, 0.85f));
        canvas_ring(ui->canvas, middle, radius, 0.2f * radius, walk->colour);
        if (i == 0 && icon != STAMP_COUNT) {
            ui_stamp(ui, icon, (Circle){middle, 0.68f * radius}, vec2(1, 0), COLOUR_WHITE);
        } else {
            draw_item(ui, order->item, box_round(middle, middle, 0.7f * radius));
        }
    }
}

static bool is_at_a_way_in(const Order *order) {
    return order->kind == ORDER_BREACH || order->kind == ORDER_PLANT || order->kind == ORDER_SMASH;
}

// A breach waits at its door, and any other order where the last one ended. One who is there
// already has a badge of its own.
static void draw_wait(const Walk *walk, const Order *order, const struct Walker *first, Vec2 to) {
    bool has_badge = vec2_within(first->at, first->sprite->at, 0) &&
                     (!is_at_a_way_in(order) || view_entity_go_code(&first->sprite->entity));
    if (order->code && order->kind != ORDER_GO && !has_badge) {
        Vec2 at = ui_pixel(walk->ui, is_at_a_way_in(order) ? to : first->at);
        draw_code_badge(walk->ui, vec2_along(at, vec2(0.95f, -0.75f), walk->ui->fonts.line),
                        (int)order->code);
    }
}

// Its line and its sign would hide the door, or point back to it.
static bool is_in_hand(const Ui *ui, const Order *order, const Sprite *soldier) {
    bool is_stacked =
        view_entity_go_code(&soldier->entity) || soldier->entity.stance & STANCE_PEEKING;
    return !order->queue && (is_at_a_way_in(order) || order->kind == ORDER_PEEK) &&
           (is_stacked ||
            (!order->code && raycast_clear(&ui->session.walls, soldier->at, order->vector)));
}

static void draw_order(Walk *walk, const Order *order) {
    const Sprite *subject =
        order->kind == ORDER_GIVE ? NULL : playback_find(&walk->ui->playback, order->subject);
    bool has_place = order_form(order->kind)->has_point || subject;
    Vec2 to = subject ? subject->at : order->vector;
    bool is_shown = has_place;
    struct Walker last = {0}; // that a line was drawn from
    for (struct Walker *walker = walk->all; walker < walk->all + walk->count; walker++) {
        if (!names(order, walker->sprite)) {
            continue;
        }
        if (walk->signs && !last.sprite) {
            draw_wait(walk, order, walker, to);
        }
        if (!last.sprite || !vec2_within(last.at, walker->at, TOGETHER)) {
            last = *walker;
            is_shown &= !is_in_hand(walk->ui, order, walker->sprite);
            if (is_shown && !walk->signs) {
                draw_line_of(walk, order, walker, to);
            }
        }
        walker->at = has_place && !is_from_afar(order) ? to : walker->at;
    }
    if (is_shown && last.sprite && walk->signs) {
        draw_sign(walk, order, ui_pixel(walk->ui, to));
    } else if (is_shown && last.sprite) {
        draw_area_of(walk, order, to);
    }
}

static void draw_plan(const Ui *ui, const SquadPlan *plan, bool signs) {
    Walk walk = {ui, ui_player_colour(plan->squad), .signs = signs};
    for (int i = 0;
         plan->count > 0 && i < ui->playback.sprite_count && walk.count < MAX_SQUAD_SOLDIERS; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        if (entity_is_in_squad(&sprite->entity, plan->squad) && sprite->entity.hp > 0) {
            walk.all[walk.count++] = (struct Walker){sprite, sprite->at};
        }
    }
    for (int i = 0; i < plan->count; i++) {
        draw_order(&walk, &plan->orders[i]);
    }
}

void draw_plans(const Ui *ui, bool signs) {
    const Planning *planning = ui->planning;
    const SquadPlan *told = ui->session.status.plans;
    for (int slot = 1; told && slot < MAX_PLANS_SHOWN; slot++) {
        draw_plan(ui, &told[slot], signs);
    }
    SquadPlan own;
    planning_preview(ui, camera_to_world(&ui->camera, ui->pointer.at), &own);
    draw_plan(ui, &own, signs);
    float left = planning->edit == EDIT_ROUTE
                     ? 1
                     : 2 * (float)micros_to_seconds(planning->heard_by - ui->now);
    for (int i = 1; !signs && left > 0 && i < planning->trail_count; i++) {
        canvas_line(ui->canvas, ui_pixel(ui, planning->trail[i - 1]),
                    ui_pixel(ui, planning->trail[i]), LINE_WIDTH * ui->camera.pixels_per_unit,
                    faded(COLOUR_TEXT, left));
    }
}
