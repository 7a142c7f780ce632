// Which sheet is shown, and what has been typed or chosen on it.
#pragma once

#include "client/ui/ui.h"

// What is shown over the game, or instead of one.
typedef enum Sheet {
    SHEET_NONE,
    SHEET_START,
    SHEET_JOIN,
    SHEET_HOST,
    SHEET_WORLDS,
    SHEET_WORLD, // to continue its game, or start again
    SHEET_MENU,  // from here on, a click beside one closes it
    SHEET_INVITE,
    SHEET_SETTINGS,
    SHEET_KEYS,
    SHEET_COMMANDS, // those that a gamepad has no button for
    SHEET_HELP,     // and from here on, the squad can still be commanded
    SHEET_PLAYERS,
    SHEET_DEBRIEF,
    SHEET_COUNT,
} Sheet;

typedef struct Menu {
    Sheet sheet;
    bool has_start_screen; // to go back to; otherwise the end of the game ends the program
    bool quits;
    bool is_for_friends; // the game that is being chosen
    int world;           // that SHEET_WORLD or SHEET_HOST is about
    bool awaits_key;
    Action rebound;   // by that key
    Sentence trouble; // why the last game ended, or the next could not start
    char address[MAX_ADDRESS_BYTES + 1], password[MAX_PASSWORD_BYTES + 1];
    char team[MAX_NAME_BYTES + 1];
} Menu;

static inline bool menu_takes_keys(const Menu *menu) {
    return menu->sheet != SHEET_NONE && menu->sheet < SHEET_HELP;
}

static inline bool menu_has_fields(const Menu *menu) {
    return menu->sheet >= SHEET_START && menu->sheet <= SHEET_HOST;
}

// Where Esc leads.
Sheet menu_sheet_before(const Menu *menu, bool is_in_game);

// ACTION_COUNT stops waiting.
void menu_await_key(Menu *menu, Action action);

void menu_open_start_screen(Menu *menu);
void menu_show(Menu *menu, Sheet sheet);

// The old sheet's buttons go with it.
void ui_show_sheet(Ui *ui, Sheet sheet);
void click_show(Ui *ui, int sheet);
void click_leave(Ui *ui, int number);
