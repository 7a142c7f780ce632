// The menu in a game, and its list of the commands that a gamepad or a finger has no button for.
#include "client/ui/gui/widgets.h"
#include "client/ui/play/act.h"
#include "client/ui/screens/debrief.h"
#include "client/ui/screens/invitation.h"
#include "client/ui/screens/menu.h"

static void lay_out_menu(const Ui *ui, Column *column) {
    widget_button(ui, column, ui_words(ui, "menu.resume"), click_show, SHEET_NONE);
    if (ui->pointer.is_gamepad) {
        widget_button(ui, column, ui_words(ui, "menu.commands"), click_show, SHEET_COMMANDS);
    }
    if (ui->hosting->is_on) {
        widget_button(ui, column, ui_words(ui, "invite.title"), invitation_open, 0);
        draw_name_requests(ui, column);
    }
    if (ui->debrief->has_ended) {
        widget_button(ui, column, ui_words(ui, "debrief.title"), click_show, SHEET_DEBRIEF);
    }
    widget_button(ui, column, ui_words(ui, "menu.settings"), click_show, SHEET_SETTINGS);
    widget_button(ui, column, ui_words(ui, "action.help"), click_show, SHEET_HELP);
    widget_button(ui, column, ui_words(ui, "bind.map"), click_act, ACTION_MAP);
    widget_button(ui, column, ui_words(ui, ui->menu->has_start_screen ? "menu.leave" : "menu.quit"),
                  click_leave, 0);
}

void draw_game_menu(const Ui *ui) {
    widget_sheet(ui, 18, ui_words(ui, "menu.title"), lay_out_menu);
}

static void run_command(Ui *ui, int action) {
    ui_show_sheet(ui, SHEET_NONE);
    ui_act(ui, (Action)action);
}

static void toggle_latch(Ui *ui, int action) {
    ui->settings->bindings.is_latched[action] ^= true;
}

// A finger has every command but those that are gestures, and those for another kind of game.
static bool is_for_fingers(const Ui *ui, Action action) {
    bool is_for_replays = action >= ACTION_SLOWER && action <= ACTION_SKIP;
    bool is_gesture = action <= ACTION_RIGHT ||
                      (action >= ACTION_PING && action <= ACTION_PAN_RIGHT) ||
                      action == ACTION_ZOOM_IN || action == ACTION_ZOOM_OUT;
    bool is_elsewhere = !action_row(action)->keys[0] || action == ACTION_MENU ||
                        action == ACTION_HELP || (action >= ACTION_THROW && action <= ACTION_GO);
    return !is_gesture && !is_elsewhere && (!is_for_replays || ui->watching.replay);
}

static void lay_out_commands(const Ui *ui, Column *column) {
    static const Action FOR_GAMEPADS[] = {
        ACTION_CHAT,    ACTION_TEAM_CHAT, ACTION_PAUSE,   ACTION_FOLLOW,  ACTION_QUEUE,
        ACTION_MODIFY,  ACTION_NETWORK,   ACTION_PLANS,   ACTION_GO_1,    ACTION_GO_2,
        ACTION_GO_3,    ACTION_GO_4,      ACTION_WEDGE,   ACTION_LINE,    ACTION_COLUMN,
        ACTION_MUTE,    ACTION_GROUP_1,   ACTION_GROUP_2, ACTION_GROUP_3, ACTION_GROUP_4,
        ACTION_GROUP_5, ACTION_GROUP_6,   ACTION_GROUP_7, ACTION_GROUP_8};
    Action for_fingers[ACTION_COUNT] = {0};
    int count = ui->pointer.is_touch ? 0 : COUNT_OF(FOR_GAMEPADS);
    for (int action = 0; ui->pointer.is_touch && action < ACTION_COUNT; action++) {
        for_fingers[count] = (Action)action;
        count += is_for_fingers(ui, (Action)action);
    }
    LayoutGrid grid = layout_grid(column, count, ui->pointer.is_touch ? 4 : 3,
                                  0.3f * ui->fonts.line, CONTROL_PITCH * ui->fonts.line);
    for (int i = 0; i < count; i++) {
        Action action = ui->pointer.is_touch ? for_fingers[i] : FOR_GAMEPADS[i];
        Column cell = layout_grid_cell(grid, i);
        bool is_held = action == ACTION_QUEUE || action == ACTION_MODIFY;
        const char *state = ui_words(
            ui, ui->settings->bindings.is_latched[action] ? "settings.on" : "settings.off");
        widget_setting(
            ui, &cell, ui_name_of_action(ui, action).text, is_held ? state : "",
            (Hotspot){.click = is_held ? toggle_latch : run_command, .number = (int)action});
    }
}

void draw_commands(const Ui *ui) {
    widget_sheet(ui, ui->pointer.is_touch ? 60 : 50, ui_words(ui, "menu.commands"),
                 lay_out_commands);
}
