#include "client/ui/screens/draw_settings.h"

#include "client/ui/hud/widgets.h"

enum {
    KEY_COLUMNS = 3,
    KEY_ROWS = (ACTION_COUNT + KEY_COLUMNS - 1) / KEY_COLUMNS
};

static void draw_dial(Ui *ui, Column *column, const char *key, Dial dial) {
    bool is_off = dial == DIAL_VOLUME && ui->settings.is_muted;
    widget_setting(ui, column, ui_words(ui, key),
                   words_count(&ui->words, is_off ? "settings.off" : "unit.percent",
                               ui->settings.dials[dial], 0)
                       .text,
                   (Hotspot){.click = CLICK_DIAL, .number = (int)dial, .step = 1});
}

void draw_settings(Ui *ui) {
    float width = 26 * ui->fonts.line;
    const char *note = ui->menu.trouble.text;
    float note_height =
        note[0] ? font_draw_wrapped(ui->fonts.body, NULL, vec2(0, 0), width, COLOUR_WARNING, note)
                : 0;
    Column column = widget_sheet(ui, 26, 7 * CONTROL_PITCH, ui_words(ui, "menu.settings"));
    draw_dial(ui, &column, "settings.volume", DIAL_VOLUME);
    widget_setting(ui, &column, ui_words(ui, "settings.language"), ui_words(ui, "language"),
                   (Hotspot){.click = CLICK_LANGUAGE, .step = 1});
    draw_dial(ui, &column, "settings.size", DIAL_SIZE);
    draw_dial(ui, &column, "settings.shake", DIAL_SHAKE);
    widget_setting(ui, &column, ui_words(ui, "action.fullscreen"),
                   ui_words(ui, ui->settings.is_fullscreen ? "settings.on" : "settings.off"),
                   (Hotspot){.click = CLICK_ACT, .number = ACTION_FULLSCREEN, .step = 1});
    widget_button(ui, &column, ui_words(ui, "settings.keys"), CLICK_SHOW, SHEET_KEYS);
    widget_button(ui, &column, ui_words(ui, "menu.back"), CLICK_ACT, ACTION_MENU);
    if (note_height > 0) {
        widget_note(ui, vec2(column.at.x, column.at.y + 1.5f * ui->fonts.line), width,
                    COLOUR_WARNING, note);
    }
}

void draw_keys(Ui *ui) {
    float line = ui->fonts.line;
    Column sheet =
        widget_sheet(ui, 60, (float)KEY_ROWS * TIGHT_PITCH + 1.6f, ui_words(ui, "settings.keys"));
    float pitch = (sheet.width + 0.4f * line) / (float)KEY_COLUMNS;
    Column column = {.width = pitch - 0.4f * line, .is_tight = true};
    for (int action = 0; action < ACTION_COUNT; action++) {
        int across = action / KEY_ROWS;
        column.at =
            action % KEY_ROWS ? column.at : vec2(sheet.at.x + (float)across * pitch, sheet.at.y);
        bool is_waiting = ui->menu.awaits_key && ui->menu.rebound == (Action)action;
        widget_setting(ui, &column, ui_name_of_action(ui, (Action)action).text,
                       is_waiting ? "…" : ui_name_of_key(ui, (Action)action),
                       (Hotspot){.click = CLICK_REBIND, .number = action});
    }
    float foot = sheet.at.y + ((float)KEY_ROWS * TIGHT_PITCH + 0.5f) * line;
    column.at = vec2(sheet.at.x, foot);
    widget_button(ui, &column, ui_words(ui, "menu.back"), CLICK_ACT, ACTION_MENU);
    column.at = vec2(sheet.at.x + pitch, foot);
    widget_button(ui, &column, ui_words(ui, "settings.usual_keys"), CLICK_USUAL_KEYS, 0);
    widget_label(ui, vec2(sheet.at.x + sheet.width * 0.3f, sheet.at.y - 1.8f * line),
                 sheet.width * 0.7f, ui->menu.awaits_key ? COLOUR_FIRE : COLOUR_FAINT,
                 ui->menu.trouble.text[0]
                     ? ui->menu.trouble.text
                     : ui_words(ui, ui->menu.awaits_key ? "settings.press" : "settings.choose"));
}
