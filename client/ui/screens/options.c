#include "client/ui/screens/options.h"

#include "client/ui/gui/widgets.h"
#include "client/ui/play/act.h"
#include "client/ui/screens/menu.h"

static void tell_if_not_kept(Ui *ui, bool is_kept, const Error *error) {
    if (!is_kept) {
        tell_trouble(ui, "trouble.settings", NULL, error);
    }
}

void adjust_dial(Ui *ui, Dial dial, int step) {
    Error error;
    tell_if_not_kept(ui, settings_turn_dial(ui->settings, dial, step, &error), &error);
    if (dial == DIAL_VOLUME) {
        if (ui->settings->is_muted) {
            settings_toggle(ui->settings, &ui->settings->is_muted);
        }
        sound_set_volume(ui->sound, settings_loudness(ui->settings));
        sound_play(ui->sound, NOISE_SHOT, 1, 0);
    }
}

// A server takes a player's language as they join.
void adjust_language(Ui *ui, int step) {
    const char *language = words_next_language(&ui->words, step);
    Error error;
    words_free(&ui->words);
    ui->words = words_make(language);
    if (ui->connection.transport) {
        ui->menu->trouble = words_fill(&ui->words, "settings.next_time", NULL, NULL);
    }
    tell_if_not_kept(ui, settings_set_language(ui->settings, language, &error), &error);
}

void adjust_key(Ui *ui, SDL_Scancode key) {
    Bindings bindings = ui->settings->bindings;
    const char *name = SDL_GetScancodeName(key);
    Error error;
    if (key != SDL_SCANCODE_ESCAPE && name[0] && bindings_set(&bindings, ui->menu->rebound, name)) {
        tell_if_not_kept(ui, settings_set_bindings(ui->settings, &bindings, &error), &error);
    }
    menu_await_key(ui->menu, ACTION_COUNT);
}

void adjust_keys_to_usual(Ui *ui, int number) {
    (void)number;
    Bindings usual = bindings_default();
    Error error;
    tell_if_not_kept(ui, settings_set_bindings(ui->settings, &usual, &error), &error);
}

static void turn_volume(Ui *ui, int step) {
    adjust_dial(ui, DIAL_VOLUME, step);
}

static void turn_size(Ui *ui, int step) {
    adjust_dial(ui, DIAL_SIZE, step);
}

static void turn_shake(Ui *ui, int step) {
    adjust_dial(ui, DIAL_SHAKE, step);
}

static void draw_dial(const Ui *ui, Column *column, const char *key, Dial dial) {
    static const Click TURN[DIAL_COUNT] = {turn_volume, turn_size, turn_shake};
    bool is_off = dial == DIAL_VOLUME && ui->settings->is_muted;
    widget_setting(ui, column, ui_words(ui, key),
                   words_count(&ui->words, is_off ? "settings.off" : "unit.percent",
                               ui->settings->dials[dial], 0)
                       .text,
                   (Hotspot){.click = TURN[dial], .number = 1, .turns = true});
}

static void toggle_fullscreen(Ui *ui, int number) {
    (void)number;
    ui_act(ui, ACTION_FULLSCREEN);
}

static void lay_out_settings(const Ui *ui, Column *column) {
    draw_dial(ui, column, "settings.volume", DIAL_VOLUME);
    widget_setting(ui, column, ui_words(ui, "settings.language"), ui_words(ui, "language"),
                   (Hotspot){.click = adjust_language, .number = 1, .turns = true});
    draw_dial(ui, column, "settings.size", DIAL_SIZE);
    draw_dial(ui, column, "settings.shake", DIAL_SHAKE);
    widget_switch(ui, column, "action.fullscreen", ui->settings->is_fullscreen,
                  (Hotspot){.click = toggle_fullscreen, .turns = true});
    widget_button(ui, column, ui_words(ui, "settings.keys"), click_show, SHEET_KEYS);
    widget_button(ui, column, ui_words(ui, "menu.back"), click_act, ACTION_MENU);
}

void draw_settings(const Ui *ui) {
    Column below = widget_sheet(ui, 26, ui_words(ui, "menu.settings"), lay_out_settings);
    if (ui->menu->trouble.text[0]) {
        layout_row(&below, 1.5f * ui->fonts.line);
        widget_note(ui, below.at, below.width, COLOUR_WARNING, ui->menu->trouble.text);
    }
}

static void await_key(Ui *ui, int action) {
    menu_await_key(ui->menu, (Action)action);
}

static void lay_out_keys(const Ui *ui, Column *column) {
    const Menu *menu = ui->menu;
    float line = ui->fonts.line;
    Column beside_title = layout_span(layout_inset(*column, 0, -1.8f * line), 0.3f, 1);
    widget_label(ui, beside_title, menu->awaits_key ? COLOUR_FIRE : COLOUR_FAINT,
                 menu->trouble.text[0]
                     ? menu->trouble.text
                     : ui_words(ui, menu->awaits_key ? "settings.press" : "settings.choose"));
    column->is_tight = true;
    LayoutGrid grid = layout_grid(column, ACTION_COUNT, 3, 0.4f * line, TIGHT_PITCH * line);
    for (int action = 0; action < ACTION_COUNT; action++) {
        Column cell = layout_grid_cell(grid, action);
        bool is_waiting = menu->awaits_key && menu->rebound == (Action)action;
        widget_setting(ui, &cell, ui_name_of_action(ui, (Action)action).text,
                       is_waiting ? "…" : ui_name_of_key(ui, (Action)action),
                       (Hotspot){.click = await_key, .number = action});
    }
    Column foot = layout_inset(layout_row(column, 1.6f * line), 0, 0.5f * line);
    Column back = layout_cell(foot, 0, grid.columns, grid.gap);
    Column usual = layout_cell(foot, 1, grid.columns, grid.gap);
    widget_button(ui, &back, ui_words(ui, "menu.back"), click_act, ACTION_MENU);
    widget_button(ui, &usual, ui_words(ui, "settings.usual_keys"), adjust_keys_to_usual, 0);
}

void draw_keys(const Ui *ui) {
    widget_sheet(ui, 60, ui_words(ui, "settings.keys"), lay_out_keys);
}
