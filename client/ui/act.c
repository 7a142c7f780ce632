// What each action does, whichever key or button asked for it.
#include "client/ui/input.h"

#include <string.h>

void ui_show_sheet(Ui *ui, Sheet sheet) {
    ui->sheet = sheet;
    ui->focus = ui->hotspot_count = ui->focusable_count = 0;
    ui->trouble.text[0] = '\0';
}

// A key is named by what is printed on it in the player's layout, if that is a letter.
const char *ui_name_of_control(const Ui *ui, Action action) {
    const SDL_Scancode *keys = ui->settings.bindings.keys[action];
    SDL_Scancode key = keys[0] ? keys[0] : keys[1];
    if (ui->uses_gamepad && action_row(action)->button) {
        return words_in_group(&ui->words, "button", action_row(action)->button);
    }
    SDL_Keycode printed = SDL_GetKeyFromScancode(key);
    return !key ? "–"
                : SDL_GetScancodeName(printed >= 'a' && printed <= 'z'
                                          ? (SDL_Scancode)(SDL_SCANCODE_A + printed - 'a')
                                          : key);
}

int ui_list_squad(const Ui *ui, const ViewEntity *squad[MAX_SQUAD_SOLDIERS]) {
    int count = 0;
    for (int i = 0; i < ui->playback.sprite_count && count < MAX_SQUAD_SOLDIERS; i++) {
        if (ui_owns(ui, &ui->playback.sprites[i].entity)) {
            squad[count++] = &ui->playback.sprites[i].entity;
        }
    }
    return count;
}

// A group holds places in the squad and not ids, which change from map to map. One that has not
// been set is the soldier of that number.
static void use_group(Ui *ui, int number) {
    const ViewEntity *squad[MAX_SQUAD_SOLDIERS];
    int count = ui_list_squad(ui, squad);
    bool sets = bindings_is_held(&ui->settings.bindings, ACTION_MODIFY);
    uint32_t members = sets ? 0 : ui->groups[number] ? ui->groups[number] : 1u << number;
    Selection selection = {0};
    for (int i = 0; i < count; i++) {
        members |= (uint32_t)(sets && selection_has(&ui->selection, view_entity_id(squad[i]))) << i;
        if (members >> i & 1) {
            selection.ids[selection.count++] = view_entity_id(squad[i]);
        }
    }
    ui->groups[number] = sets ? members : ui->groups[number];
    ui->selection = selection;
}

// Each soldier in turn, and then all of them.
static void select_next(Ui *ui) {
    const ViewEntity *squad[MAX_SQUAD_SOLDIERS];
    int count = ui_list_squad(ui, squad);
    int next = 0;
    for (int i = 0; ui->selection.count == 1 && i < count; i++) {
        next = view_entity_id(squad[i]) == ui->selection.ids[0] ? i + 1 : next;
    }
    ui->selection = next < count ? (Selection){1, {view_entity_id(squad[next])}} : (Selection){0};
}

static void toggle_fire(Ui *ui) {
    const ViewEntity *squad[MAX_SQUAD_SOLDIERS];
    bool holds = false;
    for (int i = ui_list_squad(ui, squad) - 1; i >= 0; i--) {
        holds |= squad[i]->holding == HOLD_ORDERED;
    }
    orders_send(ui, (Order){ORDER_FIRE, .choice = holds ? FIRE_FREE : FIRE_HOLD});
}

static void ping(Ui *ui) {
    Vec2 at = pointer_in_world(ui);
    if (ui->transport && session_send(&ui->session, &(Message){MESSAGE_PING, .ping.at = at})) {
        sparks_add_marker(&ui->sparks, at, MARKER_PING, ui->now);
    }
}

static void act_in_game(Ui *ui, Action action) {
    static const Order ORDERS[ACTION_COUNT] = {
        [ACTION_USE] = {.kind = ORDER_INTERACT},
        [ACTION_MEDKIT] = {ORDER_USE, .item = "medkit"},
        [ACTION_HOLD] = {.kind = ORDER_HOLD},
        [ACTION_STOP] = {.kind = ORDER_STOP},
        [ACTION_FIRE] = {ORDER_FIRE, .choice = FIRE_FREE},
        [ACTION_HOLD_FIRE] = {ORDER_FIRE, .choice = FIRE_HOLD}};
    int number = (int)action - ACTION_GROUP_1;
    if (ORDERS[action].kind) {
        orders_send(ui, ORDERS[action]);
    } else if (action >= ACTION_WEDGE && action <= ACTION_NEXT_SHAPE) {
        ui->shape = action == ACTION_NEXT_SHAPE ? (ui->shape + 1) % SHAPE_COUNT
                                                : (Shape)(action - ACTION_WEDGE);
        orders_send(ui, (Order){ORDER_FORMATION, .choice = ui->shape});
    } else if (number >= 0 && number < ui->session.status.answer_count) {
        orders_choose(ui, number);
    } else if (number >= 0) {
        use_group(ui, number);
    } else if (action == ACTION_NEXT) {
        select_next(ui);
    } else if (action == ACTION_TOGGLE_FIRE) {
        toggle_fire(ui);
    } else if (action == ACTION_PING) {
        ping(ui);
    } else if (action == ACTION_ATTACK_MOVE) {
        ui->pointer.is_armed = !ui->pointer.is_armed && !ui_only_watches(ui);
    } else if (action == ACTION_CHAT) {
        ui->is_chatting = ui->transport;
    } else if (action == ACTION_FOLLOW) {
        ui->camera.is_free = false;
    } else if (action == ACTION_ZOOM_IN || action == ACTION_ZOOM_OUT) {
        camera_zoom(&ui->camera, action == ACTION_ZOOM_IN ? 1 : -1);
    } else if (action == ACTION_NETWORK) {
        ui->network.is_shown = !ui->network.is_shown;
    } else if (action == ACTION_PLANS && ui->transport) {
        session_watch_plans(&ui->session, !ui->session.watches_plans);
    }
}

// It undoes the latest thing that can be undone.
static void go_back(Ui *ui) {
    if (!ui_is_in_game(ui) || ui->sheet) {
        ui_show_sheet(ui, ui_is_in_game(ui) ? SHEET_NONE : SHEET_START);
    } else if (ui->pointer.is_armed) {
        ui->pointer.is_armed = false;
    } else if (ui->selection.count > 0) {
        ui->selection = (Selection){0};
    } else {
        ui_show_sheet(ui, SHEET_MENU);
    }
}

void ui_act(Ui *ui, Action action) {
    Sheet sheet = action == ACTION_HELP                       ? SHEET_HELP
                  : action == ACTION_PLAYERS && ui->transport ? SHEET_PLAYERS
                                                              : SHEET_NONE;
    if (action == ACTION_MENU || (sheet && ui->sheet == sheet)) {
        go_back(ui);
    } else if (sheet) {
        ui_show_sheet(ui, sheet);
    } else if (action == ACTION_MUTE) {
        sound_set_muted(ui->sound, ui->settings.is_muted = !ui->settings.is_muted);
        settings_remember(&ui->settings);
    } else if (action == ACTION_FULLSCREEN) {
        window_set_fullscreen(ui->window, ui->settings.is_fullscreen = !ui->settings.is_fullscreen);
        settings_remember(&ui->settings);
    } else if (action != ACTION_COUNT && ui_has_world(ui) && ui->sheet != SHEET_MENU &&
               !watching_act(ui, action)) {
        act_in_game(ui, action);
    }
}
