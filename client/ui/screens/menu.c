#include "client/ui/screens/menu.h"

#include "client/ui/screens/keypad.h"

void menu_show(Menu *menu, Sheet sheet) {
    menu->sheet = sheet;
    menu->awaits_key = false;
    menu->trouble.text[0] = '\0';
}

Sheet menu_sheet_before(const Menu *menu, bool is_in_game) {
    return menu->sheet == SHEET_KEYS                             ? SHEET_SETTINGS
           : menu->sheet == SHEET_WORLD                          ? SHEET_WORLDS
           : menu->sheet == SHEET_WORLDS && menu->is_for_friends ? SHEET_HOST
           : !is_in_game                                         ? SHEET_START
           : menu->sheet == SHEET_SETTINGS                       ? SHEET_MENU
                                                                 : SHEET_NONE;
}

void menu_await_key(Menu *menu, Action action) {
    menu->awaits_key = action != ACTION_COUNT;
    menu->rebound = action;
}

void ui_show_sheet(Ui *ui, Sheet sheet) {
    keypad_close(ui->keypad, ui->hotspots);
    if (sheet == SHEET_START) {
        worlds_look(ui->worlds, ui->words.language);
    }
    menu_show(ui->menu, sheet);
    hotspots_clear(ui->hotspots);
}

void click_show(Ui *ui, int sheet) {
    ui_show_sheet(ui, (Sheet)sheet);
}

void click_leave(Ui *ui, int number) {
    (void)number;
    if (ui->menu->has_start_screen && ui->menu->sheet != SHEET_START) {
        connection_leave(&ui->connection, &ui->session);
    } else {
        ui->menu->quits = true;
    }
}

void tell_trouble(Ui *ui, const char *key, const char *subject, const Error *error) {
    log_line(&ui->connection.options.log, LOG_WARNING, "%s", error->text);
    ui->menu->trouble = words_fill(&ui->words, key, subject, NULL);
}
