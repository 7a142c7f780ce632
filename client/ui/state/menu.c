#include "client/ui/state/menu.h"

#include "common/base/text.h"

void menu_open_start_screen(Menu *menu) {
    menu->has_start_screen = true;
    menu_show(menu, SHEET_START);
}

void menu_show(Menu *menu, Sheet sheet) {
    menu->sheet = sheet;
    menu->awaits_key = false;
    menu->trouble.text[0] = '\0';
}

void menu_set_trouble(Menu *menu, Sentence trouble) {
    menu->trouble = trouble;
}

void menu_set_address(Menu *menu, const char *address) {
    TEXT_COPY(menu->address, address);
}

void menu_quit(Menu *menu) {
    menu->quits = true;
}

Sheet menu_sheet_before(const Menu *menu, bool is_in_game) {
    return menu->sheet == SHEET_KEYS                             ? SHEET_SETTINGS
           : menu->sheet == SHEET_WORLD                          ? SHEET_WORLDS
           : menu->sheet == SHEET_WORLDS && menu->is_for_friends ? SHEET_HOST
           : !is_in_game                                         ? SHEET_START
           : menu->sheet == SHEET_SETTINGS                       ? SHEET_MENU
                                                                 : SHEET_NONE;
}

void menu_set_for_friends(Menu *menu, bool is_for_friends) {
    menu->is_for_friends = is_for_friends;
}

void menu_set_world(Menu *menu, int world) {
    menu->world = world;
}

void menu_set_talk_hidden(Menu *menu, bool is_hidden) {
    menu->hides_talk = is_hidden;
}

void menu_await_key(Menu *menu, Action action) {
    menu->awaits_key = action != ACTION_COUNT;
    menu->rebound = action;
}

void menu_set_team(Menu *menu, const char *team) {
    TEXT_COPY(menu->team, team);
    text_make_plain(menu->team);
}
