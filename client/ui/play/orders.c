#include "client/ui/play/orders.h"

#include "client/ui/hud/notices.h"
#include "client/ui/play/selection.h"
#include "client/ui/world/doors.h"
#include "client/ui/world/effects.h"
#include "client/ui/world/things.h"

#define CLICK_REACH 0.55f
#define PACE_DELAY (700 * MILLISECOND)
#define STEER_REPEAT (150 * MILLISECOND)

// An order given while the connection is down would be stale by the time it could be sent.
bool orders_send_as_is(Ui *ui, const Order *order) {
    return !ui_only_watches(ui) && ui->session.phase == SESSION_PLAYING &&
           session_send(&ui->session, &(Message){MESSAGE_ORDER, .order = *order});
}

bool orders_send(Ui *ui, Order order) {
    selection_address(ui->selection, &order);
    order.queue |= order.kind != ORDER_STEER && order.kind != ORDER_CHOOSE &&
                   order.kind != ORDER_GO &&
                   bindings_is_held(&ui->settings->bindings, ACTION_QUEUE);
    if (order_form(order.kind)->has_point || order.kind == ORDER_CARRY) {
        order.code = ui->orders->code;
        ui->orders->last_code = order.code ? order.code : ui->orders->last_code;
        ui->orders->code = 0;
    }
    bool is_sent = orders_send_as_is(ui, &order);
    sound_play(ui->sound, NOISE_ORDER, is_sent && order.kind != ORDER_STEER ? 1.0f : 0.0f, 0);
    return is_sent;
}

static const Sprite *enemy_at(const Ui *ui, Vec2 point) {
    const Sprite *nearest = NULL;
    float least = INFINITY;
    for (int i = 0; i < ui->playback.sprite_count; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        if (ui_is_enemy(ui, &sprite->entity) && sprite->entity.hp > 0 &&
            vec2_within(sprite->at, point,
                        float_min(least, float_max(CLICK_REACH, ui_radius_of(ui, &sprite->entity) +
                                                                    CLICK_MARGIN)))) {
            nearest = sprite;
            least = vec2_distance(sprite->at, point);
        }
    }
    return nearest;
}

// The nearest to that point of those that can still be used, if it is near enough to be meant.
static const LevelObject *object_at(const Ui *ui, Vec2 point) {
    const Level *level = &ui->session.level;
    const HungDoor *door = doors_at(ui->doors, point);
    bool has_door = door && status_of_object(&ui->session.status, door->object) != OBJECT_USED;
    int nearest = has_door ? (int)door->object : -1;
    for (int i = 0; i < level->object_count; i++) {
        const LevelObject *object = &level->objects[i];
        float reach = nearest >= 0 ? vec2_distance(level->objects[nearest].at, point)
                                   : float_max(CLICK_REACH, object->radius);
        const ObjectView *view = &ui->session.status.objects[i];
        if ((family_row(object->family)->prompt || object->family == FAMILY_PORTAL ||
             object->family == FAMILY_PICKUP || view->marks & OBJECT_IS_USABLE) &&
            !view->carrier && status_of_object(&ui->session.status, i) != OBJECT_USED &&
            vec2_within(object->at, point, reach)) {
            nearest = i;
        }
    }
    return nearest >= 0 ? &level->objects[nearest] : NULL;
}

// Zeroed if there is none.
static ObjectView hostile_thing_at(const Ui *ui, Vec2 point) {
    ObjectView nearest = {0};
    for (int i = 0; i < ui->session.status.object_count; i++) {
        const ObjectView *view = &ui->session.status.objects[i];
        float reach =
            nearest.id ? vec2_distance(nearest.at, point) : float_max(CLICK_REACH, view->radius);
        if (thing_is_hostile(ui, i) && !view->carrier && vec2_within(view->at, point, reach)) {
            nearest = *view;
        }
    }
    return nearest;
}

// What can be both used and hurt is used, unless the order is to fight. A pickup is only walked to.
static Order order_for_click(const Ui *ui, Vec2 point, bool fights) {
    const Sprite *enemy = enemy_at(ui, point);
    const LevelObject *object = fights ? NULL : object_at(ui, point);
    ObjectView thing = hostile_thing_at(ui, point);
    if (enemy) {
        return (Order){ORDER_ATTACK, enemy->at, .subject = view_entity_id(&enemy->entity)};
    }
    if (object) {
        return (Order){object->family == FAMILY_PICKUP ? ORDER_MOVE : ORDER_INTERACT_AT,
                       .vector = object->at};
    }
    return thing.id ? (Order){ORDER_ATTACK, thing.at, .subject = thing.id}
                    : (Order){fights ? ORDER_ATTACK_MOVE : ORDER_MOVE, .vector = point};
}

void orders_at_point(Ui *ui, Vec2 point, Vec2 facing, bool fights) {
    Order order = vec2_is_zero(facing)
                      ? order_for_click(ui, point, fights)
                      : (Order){fights ? ORDER_ATTACK_MOVE : ORDER_MOVE, point, .facing = facing};
    ui->pointer.is_armed = false;
    if (orders_send(ui, order)) {
        sparks_add_marker(ui->sparks, order.vector,
                          order.kind == ORDER_ATTACK || fights ? MARKER_ATTACK : MARKER_MOVE,
                          ui->now);
    }
}

// Steering lapses on the server unless it is repeated, so a lost connection stops the squad.
void orders_steer(Ui *ui, Vec2 direction) {
    bool has_turned = !vec2_within(direction, ui->orders->steering, 0.2f);
    Micros since = ui->now - ui->orders->steered_at;
    bool is_due = (has_turned && since > STEER_REPEAT / 3) ||
                  (!vec2_is_zero(direction) && since > STEER_REPEAT);
    if (is_due && !ui_is_paused(ui)) {
        ui->orders->steering = direction;
        ui->orders->steered_at = ui->now;
        orders_send(ui, (Order){ORDER_STEER, .vector = direction});
        ui->camera.is_free = false;
    }
}

void orders_set_shape(Ui *ui, Shape shape) {
    ui->orders->shape = shape;
    orders_send(ui, (Order){ORDER_FORMATION, .choice = shape});
}

void orders_toggle_fire(Ui *ui) {
    const ViewEntity *squad[MAX_SQUAD_SOLDIERS];
    bool holds = false;
    for (int i = ui_list_squad(ui, squad) - 1; i >= 0; i--) {
        holds |= squad[i]->holding == HOLD_ORDERED;
    }
    orders_send(ui, (Order){ORDER_FIRE, .choice = holds ? FIRE_FREE : FIRE_HOLD});
}

// The view takes a moment to show a change of pace, and shows none while the game is paused.
static uint32_t quiet_places(const Ui *ui) {
    const ViewEntity *squad[MAX_SQUAD_SOLDIERS];
    uint32_t places = 0;
    for (int i = ui_list_squad(ui, squad) - 1; i >= 0; i--) {
        places |= (uint32_t)(squad[i]->stance & STANCE_QUIET ? 1 : 0) << i;
    }
    return ui_clock(ui) < ui->orders->pace_known ? ui->orders->quiet : places;
}

bool orders_are_quiet(const Ui *ui) {
    return selection_places(ui) && (selection_places(ui) & ~quiet_places(ui)) == 0;
}

void orders_toggle_pace(Ui *ui) {
    bool runs = orders_are_quiet(ui);
    uint32_t others = quiet_places(ui) & ~selection_places(ui);
    if (orders_send(ui, (Order){ORDER_PACE, .choice = runs ? PACE_RUN : PACE_QUIET})) {
        ui->orders->quiet = others | (runs ? 0 : selection_places(ui));
        ui->orders->pace_known = ui_clock(ui) + PACE_DELAY;
    }
}

void orders_use_stock(Ui *ui, int number) {
    Order order = {.kind = ORDER_USE};
    if (number < ui->session.status.inventory.count) {
        TEXT_COPY(order.item, ui->session.status.inventory.stocks[number].item);
        orders_send(ui, order);
    }
}

void orders_heal(Ui *ui) {
    const Inventory *held = &ui->session.status.inventory;
    for (int i = 0; i < held->count; i++) {
        if (held->stocks[i].count > 0 &&
            armoury_find_gear(session_armoury(&ui->session), held->stocks[i].item, REMEDIES) !=
                NO_GEAR) {
            orders_use_stock(ui, i);
            return;
        }
    }
    if (!ui_only_watches(ui)) {
        ui_notify(ui, COLOUR_WARNING, ui_words(ui, "news.no_remedy"));
    }
}

void orders_choose(Ui *ui, int answer) {
    orders_send(ui, (Order){ORDER_CHOOSE, .choice = (uint32_t)answer});
}

uint32_t orders_go_code(const Ui *ui) {
    int lowest[2] = {0, 0}; // of friends, and of the squad
    for (int i = 0; i < ui->playback.sprite_count; i++) {
        const ViewEntity *entity = &ui->playback.sprites[i].entity;
        int code = ui_is_friend(ui, entity) ? view_entity_go_code(entity) : 0;
        int *known = &lowest[ui_owns(ui, entity)];
        *known = code && (!*known || code < *known) ? code : *known;
    }
    return (uint32_t)(lowest[1]   ? lowest[1]
                      : lowest[0] ? lowest[0]
                                  : int_max(1, (int)ui->orders->last_code));
}
