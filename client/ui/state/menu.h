// Which sheet is shown, and what has been typed or chosen on it.
#pragma once

#include "client/ui/settings/settings.h"
#include "client/ui/settings/words.h"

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
    bool hides_talk; // the player has closed the dialogue, which the server ends once they walk off
    int world;       // that SHEET_WORLD or SHEET_HOST is about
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

void menu_set_for_friends(Menu *menu, bool is_for_friends);
void menu_set_world(Menu *menu, int world);
void menu_set_talk_hidden(Menu *menu, bool is_hidden);

// ACTION_COUNT stops waiting.
void menu_await_key(Menu *menu, Action action);

void menu_open_start_screen(Menu *menu);
void menu_show(Menu *menu, Sheet sheet);

// It stays until another sheet is shown.
void menu_set_trouble(Menu *menu, Sentence trouble);

void menu_set_address(Menu *menu, const char *address);
void menu_set_team(Menu *menu, const char *team);
void menu_quit(Menu *menu);
