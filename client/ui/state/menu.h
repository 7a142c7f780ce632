// Which sheet is shown, and what has been typed on the one for joining.
#pragma once

#include "client/ui/settings/settings.h"
#include "client/ui/settings/words.h"

// What is shown over the game, or instead of one.
typedef enum Sheet {
    SHEET_NONE,
    SHEET_START,
    SHEET_JOIN,
    SHEET_MENU,
    SHEET_HELP,
    SHEET_PLAYERS,
} Sheet;

typedef struct Menu {
    Sheet sheet;
    bool has_start_screen; // to go back to; otherwise the end of the game ends the program
    bool quits;
    Sentence trouble; // why the last game ended, or the next could not start
    char address[MAX_ADDRESS_BYTES + 1], password[MAX_PASSWORD_BYTES + 1];
} Menu;

void menu_open_start_screen(Menu *menu);
void menu_show(Menu *menu, Sheet sheet);

// It stays until another sheet is shown.
void menu_set_trouble(Menu *menu, Sentence trouble);

void menu_set_address(Menu *menu, const char *address);
void menu_quit(Menu *menu);
