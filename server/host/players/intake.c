#include "server/host/players/intake.h"

Intake intake_make(int seat_count) {
    return (Intake){.by_seat = ALLOC(OrderBuckets, seat_count)};
}

void intake_free(Intake *intake) {
    free(intake->by_seat);
}

void intake_reset_seat(Intake *intake, int seat) {
    intake->by_seat[seat] = (OrderBuckets){0};
}

void intake_close_tick(Intake *intake) {
    intake->order_count = 0;
}

// A flood of bad orders must not become a flood of answers.
static void turn_down(Intake *intake, HostCore *core, int seat, Event event) {
    if (bucket_take(&intake->by_seat[seat].rejections,
                    RATE_PER_SECOND(ORDER_BURST, ORDERS_PER_SECOND), core->now)) {
        event.tick = world_tick(core->game.world);
        event.squad = (uint32_t)seat;
        links_send(&core->links, core->seats.players[seat].peer,
                   &(Message){.type = MESSAGE_EVENT, .event = event});
    }
}

void intake_reject(Intake *intake, HostCore *core, int seat, const Order *order,
                   Rejection rejection) {
    turn_down(intake, core, seat,
              (Event){EVENT_REJECTED, .amount = rejection, .number = order ? order->ref : 0,
                      .subject = order ? order_form(order->kind)->name : NULL});
}

bool intake_allows_chat(Intake *intake, HostCore *core, int seat) {
    bool allows = bucket_take(&intake->by_seat[seat].chats,
                              RATE_PER_SECOND(CHAT_BURST, CHATS_PER_SECOND), core->now);
    if (!allows) {
        intake_reject(intake, core, seat, NULL, REJECTION_TOO_FAST);
    }
    return allows;
}

static bool has_room(Intake *intake, const HostCore *core, int seat) {
    return bucket_take(&intake->by_seat[seat].orders,
                       RATE_PER_SECOND(ORDER_BURST, ORDERS_PER_SECOND), core->now) &&
           intake->order_count < MAX_TICK_INPUTS;
}

// The world checks it against the player's panel.
void intake_take_press(Intake *intake, HostCore *core, int seat, const Press *press) {
    if (has_room(intake, core, seat)) {
        intake->order_count++;
        game_apply(&core->game, (Input){INPUT_PRESS, (uint32_t)seat, .press = *press});
    } else {
        intake_reject(intake, core, seat, NULL, REJECTION_TOO_FAST);
    }
}

// The squad is the seat's, never one that the client names. The simulation checks the soldiers.
void intake_take_order(Intake *intake, HostCore *core, int seat, const Order *order,
                       bool is_changing_maps) {
    if (!order_is_valid(order)) {
        intake_reject(intake, core, seat, order, REJECTION_INVALID);
    } else if (!has_room(intake, core, seat)) {
        intake_reject(intake, core, seat, order, REJECTION_TOO_FAST);
    } else if (order_form(order->kind)->has_point && is_changing_maps) {
        turn_down(intake, core, seat, (Event){EVENT_REFUSED, .amount = REFUSAL_LEFT_MAP});
    } else {
        intake->order_count++;
        game_apply(&core->game, (Input){INPUT_ORDER, (uint32_t)seat, .order = *order});
    }
}
