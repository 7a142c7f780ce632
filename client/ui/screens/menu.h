// Which sheet is shown, and what has been typed or chosen on it.
#pragma once

#include "client/ui/screens/worlds.h"
#include "client/ui/ui.h"

#ifdef __EMSCRIPTEN__
#define IS_IN_BROWSER true
#else
#define IS_IN_BROWSER false
#endif

// X(NAME, what draws it) for each sheet: what is shown over the game, or instead of one.
#define SHEETS(X)                                                                       \
    X(START, draw_start)                                                                \
    X(JOIN, draw_join)                                                                  \
    X(HOST, draw_host)                                                                  \
    X(WORLDS, draw_worlds)                                                              \
    X(WORLD, draw_saved_world) /* to continue its game, or start again */               \
    X(MENU, draw_game_menu)    /* from here on, a click beside one closes it */         \
    X(INVITE, draw_invitation)                                                          \
    X(FILES, draw_files) /* only in a browser */                                        \
    X(SETTINGS, draw_settings)                                                          \
    X(KEYS, draw_keys)                                                                  \
    X(COMMANDS, draw_commands) /* those that a gamepad has no button for */             \
    X(HELP, draw_help)         /* and from here on, the squad can still be commanded */ \
    X(PLAYERS, draw_players)                                                            \
    X(DEBRIEF, draw_debrief)                                                            \
    X(MAP, draw_full_map)

typedef enum Sheet {
    SHEET_NONE,
#define X(name, draw) SHEET_##name,
    SHEETS(X)
#undef X
    SHEET_COUNT,
} Sheet;

#define X(name, draw) void draw(const Ui *ui);
SHEETS(X)
#undef X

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

void menu_show(Menu *menu, Sheet sheet);

// The old sheet's buttons go with it.
void ui_show_sheet(Ui *ui, Sheet sheet);
void click_show(Ui *ui, int sheet);
void click_leave(Ui *ui, int number);

// The player is told in their own language, and the log has the particulars.
void tell_trouble(Ui *ui, const char *key, const char *subject, const Error *error);
