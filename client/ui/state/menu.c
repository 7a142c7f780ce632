#include "client/ui/state/menu.h"

#include "common/base/text.h"

void menu_open_start_screen(Menu *menu) {
    menu->has_start_screen = true;
    menu_show(menu, SHEET_START);
}

void menu_show(Menu *menu, Sheet sheet) {
    menu->sheet = sheet;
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
