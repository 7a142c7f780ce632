// What a click or a key asks of the squad.
#include "client/ui/draw_objects.h"
#include "client/ui/input.h"

#define CLICK_MARGIN 0.25f // in units, round a body
#define STEER_REPEAT (150 * MILLISECOND)

static void note_course(Ui *ui, const Order *order) {
    Course *course = &ui->course;
    bool replaces = order_kind_has_point(order->kind) || order->kind == ORDER_STEER ||
                    order->kind == ORDER_HOLD || order->kind == ORDER_STOP;
    course->count = replaces && !order->queue ? 0 : course->count;
    if (order_kind_has_point(order->kind) && course->count < MAX_QUEUED_ORDERS) {
        course->orders[course->count++] = *order;
        course->selection = ui->selection;
        course->given = ui->now;
    }
}

// An order given while the connection is down would be stale by the time it could be sent.
bool orders_send(Ui *ui, Order order) {
    selection_apply(&ui->selection, &order);
    order.queue = order.kind != ORDER_STEER && order.kind != ORDER_CHOOSE &&
                  bindings_is_held(&ui->settings.bindings, ACTION_QUEUE);
    if (ui_only_watches(ui) || ui->session.phase != SESSION_PLAYING ||
        !session_send(&ui->session, &(Message){MESSAGE_ORDER, .order = order})) {
        return false;
    }
    note_course(ui, &order);
    sound_play(ui->sound, NOISE_ORDER, order.kind == ORDER_STEER ? 0.0f : 1.0f, 0);
    return true;
}

static const Sprite *enemy_at(const Ui *ui, Vec2 point) {
    const Sprite *nearest = NULL;
    float reach = ui->session.welcome.target_radius + CLICK_MARGIN;
    for (int i = 0; i < ui->playback.sprite_count; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        if (entity_is_enemy(&sprite->entity) && sprite->entity.hp > 0 &&
            vec2_within(sprite->at, point, reach)) {
            nearest = sprite;
            reach = vec2_distance(sprite->at, point);
        }
    }
    return nearest;
}

void orders_at_point(Ui *ui, Vec2 point, Vec2 facing, bool fights) {
    bool is_plain_click = vec2_is_zero(facing);
    const Sprite *enemy = is_plain_click ? enemy_at(ui, point) : NULL;
    const LevelObject *object = is_plain_click && !fights ? object_at(ui, point) : NULL;
    Order order = enemy ? (Order){ORDER_ATTACK, .vector = enemy->at}
                  : object
                      ? (Order){ORDER_INTERACT_AT, .vector = object->at}
                      : (Order){fights ? ORDER_ATTACK_MOVE : ORDER_MOVE, point, .facing = facing};
    ui->pointer.is_armed = false;
    if (orders_send(ui, order)) {
        sparks_add_marker(&ui->sparks, order.vector, enemy || fights ? MARKER_ATTACK : MARKER_MOVE,
                          ui->now);
    }
}

// Steering lapses on the server unless it is repeated, so a lost connection stops the squad.
void orders_steer(Ui *ui, Vec2 direction) {
    bool has_turned = !vec2_within(direction, ui->steering, 0.2f);
    Micros since = ui->now - ui->steered_at;
    if ((has_turned && since > STEER_REPEAT / 3) ||
        (!vec2_is_zero(direction) && since > STEER_REPEAT)) {
        orders_send(ui, (Order){ORDER_STEER, .vector = direction});
        ui->steering = direction;
        ui->steered_at = ui->now;
        ui->camera.is_free = false;
    }
}

void orders_choose(Ui *ui, int answer) {
    orders_send(ui, (Order){ORDER_CHOOSE, .choice = (uint32_t)answer});
}
