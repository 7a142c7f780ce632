#include "client/ui/play/aiming.h"

#include "client/ui/forecast.h"
#include "client/ui/play/orders.h"
#include "common/base/text.h"

#include <string.h>

void aiming_choose(Ui *ui, AimKind aim, int step) {
    pointer_set_armed(&ui->pointer, false);
    if (!tactics_aim(&ui->tactics, aim, step, &ui->session.status.inventory,
                     session_armoury(&ui->session))) {
        ui_notify(ui, COLOUR_WARNING,
                  ui_words(ui, aim == AIM_GIVE ? "news.nothing_to_give" : "news.nothing_to_throw"));
    }
}

bool aiming_act(Ui *ui, Action action) {
    if (ui_only_watches(ui) || action < ACTION_THROW || action > ACTION_TACTICS) {
        return false;
    }
    if (action <= ACTION_GIVE) {
        aiming_choose(ui,
                      action == ACTION_THROW    ? AIM_THROW
                      : action == ACTION_BREACH ? AIM_BREACH
                                                : AIM_GIVE,
                      1);
    } else if (action == ACTION_CODE) {
        tactics_next_code(&ui->tactics);
    } else if (action == ACTION_TACTICS) {
        tactics_set_focus(&ui->tactics, !ui->tactics.has_focus);
        hotspots_set_focus(&ui->hotspots, 0);
    } else {
        tactics_set_focus(&ui->tactics, false);
        orders_send(ui, (Order){ORDER_GO, .code = action == ACTION_GO
                                                      ? forecast_go_code(ui)
                                                      : (uint32_t)(action - ACTION_GO)});
    }
    return true;
}

void aiming_pick_stock(Ui *ui, int number) {
    const Inventory *held = &ui->session.status.inventory;
    if (number >= held->count || held->stocks[number].count <= 0) {
        return;
    }
    const char *item = held->stocks[number].item;
    bool is_thrown = armoury_find_gear(session_armoury(&ui->session), item, THROWABLES) != NO_GEAR;
    if (ui_only_watches(ui) || (!is_thrown && ui->tactics.aim != AIM_GIVE)) {
        orders_use_stock(ui, number);
        return;
    }
    do {
        aiming_choose(ui, ui->tactics.aim ? ui->tactics.aim : AIM_THROW, 1);
    } while (strcmp(ui->tactics.item, item) != 0);
}

// It stays aimed while any are left, so that each click gives one more.
static void give(Ui *ui, Order order, bool all) {
    const Sprite *receiver = forecast_receiver(ui, order.vector);
    int32_t held = inventory_count(&ui->session.status.inventory, order.item);
    if (!receiver) {
        ui_notify(ui, COLOUR_WARNING, ui_words(ui, "refused.no_friend"));
        return;
    }
    order.kind = ORDER_GIVE;
    order.subject = receiver->entity.squad;
    order.count = (uint32_t)(all ? int_max(1, held) : 1);
    orders_send(ui, order);
    if (all || held <= 1) {
        tactics_stop_aiming(&ui->tactics);
    }
}

void aiming_finish(Ui *ui, Vec2 point, bool all) {
    AimKind aim = ui->tactics.aim;
    Order order = {aim == AIM_THROW ? ORDER_THROW : ORDER_BREACH, .vector = point};
    TEXT_COPY(order.item, ui->tactics.item);
    if (aim == AIM_GIVE) {
        give(ui, order, all);
    } else if (aim == AIM_BREACH && !forecast_doorway(ui, point, &order.vector)) {
        ui_notify(ui, COLOUR_WARNING, ui_words(ui, "aim.no_doorway"));
    } else if (orders_send(ui, order)) {
        sparks_add_marker(&ui->sparks, order.vector, MARKER_ATTACK, ui->now);
        tactics_stop_aiming(&ui->tactics);
    }
}
