#include "client/ui/play/act.h"

#include "client/ui/hud/chat.h"
#include "client/ui/hud/minimap.h"
#include "client/ui/hud/network.h"
#include "client/ui/hud/panel/panel.h"
#include "client/ui/hud/pause.h"
#include "client/ui/hud/tactics.h"
#include "client/ui/hud/watching.h"
#include "client/ui/media/window.h"
#include "client/ui/play/orders.h"
#include "client/ui/play/selection.h"
#include "client/ui/screens/menu.h"
#include "client/ui/world/effects.h"

static void ping(Ui *ui) {
    Vec2 at = ui_pointer_in_world(ui);
    if (ui->connection.transport &&
        session_send(&ui->session, &(Message){MESSAGE_PING, .ping.at = at})) {
        sparks_add_marker(ui->sparks, at, MARKER_PING, ui->now);
    }
}

static void act_in_game(Ui *ui, Action action) {
    static const Order ORDERS[ACTION_COUNT] = {
        [ACTION_USE] = {.kind = ORDER_INTERACT},

        [ACTION_HOLD] = {.kind = ORDER_HOLD},
        [ACTION_STOP] = {.kind = ORDER_STOP},
        [ACTION_FIRE] = {ORDER_FIRE, .choice = FIRE_FREE},
        [ACTION_HOLD_FIRE] = {ORDER_FIRE, .choice = FIRE_HOLD}};
    int number = (int)action - ACTION_GROUP_1;
    if (ORDERS[action].kind) {
        orders_send(ui, ORDERS[action]);
    } else if (action >= ACTION_WEDGE && action <= ACTION_NEXT_SHAPE) {
        orders_set_shape(ui, action == ACTION_NEXT_SHAPE ? (ui->orders->shape + 1) % SHAPE_COUNT
                                                         : (Shape)(action - ACTION_WEDGE));
    } else if (number >= 0 && ui_is_talking(ui) && ui->session.status.answer_count > 0) {
        if (number < ui->session.status.answer_count) {
            orders_choose(ui, number);
        }
    } else if (number >= 0) {
        selection_use_group(ui, number);
    } else if (action == ACTION_HEAL) {
        orders_heal(ui);
    } else if (action == ACTION_NEXT) {
        selection_next(ui);
    } else if (action == ACTION_TOGGLE_FIRE) {
        orders_toggle_fire(ui);
    } else if (action == ACTION_PING) {
        ping(ui);
    } else if (action == ACTION_ATTACK_MOVE) {
        ui->tactics->aim = AIM_NONE;
        ui->pointer.is_armed = !ui->pointer.is_armed && !ui_only_watches(ui);
    } else if ((action == ACTION_CHAT || action == ACTION_TEAM_CHAT) && ui->connection.transport) {
        ui->chat->is_open = true;
        ui->chat->is_for_team = action == ACTION_TEAM_CHAT;
    } else if (action == ACTION_FOLLOW || action == ACTION_TACTICS) {
        ui->camera.is_free = false;
    } else if (action == ACTION_ZOOM_IN || action == ACTION_ZOOM_OUT) {
        camera_zoom(&ui->camera, action == ACTION_ZOOM_IN ? 1 : -1);
    } else if (action == ACTION_PAUSE && !ui_only_watches(ui)) {
        ui->pausing->is_wanted = !ui->pausing->is_wanted;
    } else if (action == ACTION_NETWORK) {
        ui->network->is_shown = !ui->network->is_shown;
    } else if (action == ACTION_PLANS && ui->connection.transport) {
        session_watch_plans(&ui->session, !ui->session.watches_plans);
    }
}

// It undoes the latest thing that can be undone.
static void go_back(Ui *ui) {
    if (!ui_is_in_game(ui) || ui->menu->sheet) {
        ui_show_sheet(ui, menu_sheet_before(ui->menu, ui_is_in_game(ui)));
    } else if (ui_is_talking(ui)) {
        ui->hides_talk = true;
    } else if (ui_shows_panel(ui) && !(ui_panel(ui)->widgets[0].flags & IS_REQUIRED)) {
        panel_close(ui, 0);
    } else if (tactics_is_under_way(ui)) {
        tactics_cancel(ui);
    } else if (ui->pointer.is_armed) {
        ui->pointer.is_armed = false;
    } else if (ui->selection->count > 0) {
        *ui->selection = (Selection){0};
    } else {
        ui_show_sheet(ui, SHEET_MENU);
    }
}

void ui_act(Ui *ui, Action action) {
    Sheet sheet = action == ACTION_HELP                                  ? SHEET_HELP
                  : action == ACTION_PLAYERS && ui->connection.transport ? SHEET_PLAYERS
                  : action == ACTION_MAP && ui_has_world(ui)             ? SHEET_MAP
                                                                         : SHEET_NONE;
    if (action == ACTION_MENU || (sheet && ui->menu->sheet == sheet)) {
        go_back(ui);
    } else if (sheet) {
        ui->minimap->turned = 0;
        ui_show_sheet(ui, sheet);
    } else if (action == ACTION_MUTE) {
        settings_toggle(ui->settings, &ui->settings->is_muted);
        sound_set_volume(ui->sound, settings_loudness(ui->settings));
    } else if (action == ACTION_FULLSCREEN) {
        settings_toggle(ui->settings, &ui->settings->is_fullscreen);
        window_set_fullscreen(ui->window, ui->settings->is_fullscreen);
    } else if (action != ACTION_COUNT && ui_has_world(ui) && !menu_takes_keys(ui->menu) &&
               !watching_act(ui, action) && !tactics_act(ui, action)) {
        act_in_game(ui, action);
    }
}

void click_act(Ui *ui, int action) {
    ui_act(ui, (Action)action);
}
