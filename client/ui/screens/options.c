#include "client/ui/screens/options.h"

#include "client/ui/gui/widgets.h"
#include "client/ui/play/act.h"
#include "client/ui/screens/menu.h"

enum {
    KEY_COLUMNS = 3,
    KEY_ROWS = (ACTION_COUNT + KEY_COLUMNS - 1) / KEY_COLUMNS
};

static void tell_if_not_kept(Ui *ui, bool is_kept, const Error *error) {
    if (!is_kept) {
        log_line(&ui->connection.options.log, LOG_WARNING, "%s", error->text);
        ui->menu->trouble = words_fill(&ui->words, "trouble.settings", NULL, NULL);
    }
}

void adjust_dial(Ui *ui, Dial dial, int step) {
    Error error;
    tell_if_not_kept(ui, settings_turn_dial(ui->settings, dial, step, &error), &error);
    if (dial == DIAL_VOLUME) {
        if (ui->settings->is_muted) {
            settings_toggle_muted(ui->settings);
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

void draw_settings(const Ui *ui) {
    float width = 26 * ui->fonts.line;
    const char *note = ui->menu->trouble.text;
    float note_height =
        note[0] ? font_draw_wrapped(ui->fonts.body, NULL, vec2(0, 0), width, COLOUR_WARNING, note)
                : 0;
    Column column = widget_sheet(ui, 26, 7 * CONTROL_PITCH, ui_words(ui, "menu.settings"));
    draw_dial(ui, &column, "settings.volume", DIAL_VOLUME);
    widget_setting(ui, &column, ui_words(ui, "settings.language"), ui_words(ui, "language"),
                   (Hotspot){.click = adjust_language, .number = 1, .turns = true});
    draw_dial(ui, &column, "settings.size", DIAL_SIZE);
    draw_dial(ui, &column, "settings.shake", DIAL_SHAKE);
    widget_setting(ui, &column, ui_words(ui, "action.fullscreen"),
                   ui_words(ui, ui->settings->is_fullscreen ? "settings.on" : "settings.off"),
                   (Hotspot){.click = toggle_fullscreen, .turns = true});
    widget_button(ui, &column, ui_words(ui, "settings.keys"), click_show, SHEET_KEYS);
    widget_button(ui, &column, ui_words(ui, "menu.back"), click_act, ACTION_MENU);
    if (note_height > 0) {
        widget_note(ui, vec2(column.at.x, column.at.y + 1.5f * ui->fonts.line), width,
                    COLOUR_WARNING, note);
    }
}

static void await_key(Ui *ui, int action) {
    menu_await_key(ui->menu, (Action)action);
}

void draw_keys(const Ui *ui) {
    float line = ui->fonts.line;
    Column sheet =
        widget_sheet(ui, 60, (float)KEY_ROWS * TIGHT_PITCH + 1.6f, ui_words(ui, "settings.keys"));
    float pitch = (sheet.width + 0.4f * line) / (float)KEY_COLUMNS;
    Column column = {.width = pitch - 0.4f * line, .is_tight = true};
    for (int action = 0; action < ACTION_COUNT; action++) {
        int across = action / KEY_ROWS;
        column.at =
            action % KEY_ROWS ? column.at : vec2(sheet.at.x + (float)across * pitch, sheet.at.y);
        bool is_waiting = ui->menu->awaits_key && ui->menu->rebound == (Action)action;
        widget_setting(ui, &column, ui_name_of_action(ui, (Action)action).text,
                       is_waiting ? "…" : ui_name_of_key(ui, (Action)action),
                       (Hotspot){.click = await_key, .number = action});
    }
    float foot = sheet.at.y + ((float)KEY_ROWS * TIGHT_PITCH + 0.5f) * line;
    column.at = vec2(sheet.at.x, foot);
    widget_button(ui, &column, ui_words(ui, "menu.back"), click_act, ACTION_MENU);
    column.at = vec2(sheet.at.x + pitch, foot);
    widget_button(ui, &column, ui_words(ui, "settings.usual_keys"), adjust_keys_to_usual, 0);
    widget_label(ui, vec2(sheet.at.x + sheet.width * 0.3f, sheet.at.y - 1.8f * line),
                 sheet.width * 0.7f, ui->menu->awaits_key ? COLOUR_FIRE : COLOUR_FAINT,
                 ui->menu->trouble.text[0]
                     ? ui->menu->trouble.text
                     : ui_words(ui, ui->menu->awaits_key ? "settings.press" : "settings.choose"));
}
