// Everything that a key can do. One table names each for the settings file and gives its usual
// keys.
#pragma once

#include <SDL.h>
#include <stdbool.h>

enum {
    CONTROL_GROUPS = 8,
    KEYS_AN_ACTION = 2
};

// X(NAME, name in the settings file and the catalogues, usual keys, gamepad button)
#define ACTIONS(X)                                   \
    X(FORWARD, forward, "W", NULL)                   \
    X(LEFT, left, "A", NULL)                         \
    X(BACK, back, "S", NULL)                         \
    X(RIGHT, right, "D", NULL)                       \
    X(USE, use, "E", "a")                            \
    X(HEAL, medkit, "Q", "x")                        \
    X(ATTACK_MOVE, attack_move, "R", NULL)           \
    X(THROW, throw, "Y", NULL)                       \
    X(BREACH, breach, "B", NULL)                     \
    X(GIVE, give, "U", NULL)                         \
    X(ABILITY, ability, "I", NULL)                   \
    X(CODE, code, "L", NULL)                         \
    X(GO, go, "O", NULL)                             \
    X(GO_1, go_1, "F5", NULL)                        \
    X(GO_2, go_2, "F6", NULL)                        \
    X(GO_3, go_3, "F7", NULL)                        \
    X(GO_4, go_4, "F8", NULL)                        \
    X(QUIET, quiet, "`", NULL)                       \
    X(TACTICS, tactics, "", "rightstick")            \
    X(HOLD, hold, "H", "leftshoulder")               \
    X(STOP, stop, "X", "b")                          \
    X(FIRE, fire, "F", NULL)                         \
    X(HOLD_FIRE, hold_fire, "G", NULL)               \
    X(TOGGLE_FIRE, toggle_fire, "", "dpleft")        \
    X(WEDGE, wedge, "Z", NULL)                       \
    X(LINE, line, "C", NULL)                         \
    X(COLUMN, column, "V", NULL)                     \
    X(NEXT_SHAPE, next_shape, "", "y")               \
    X(NEXT, next, "N", "rightshoulder")              \
    X(QUEUE, queue, "Left Shift, Right Shift", NULL) \
    X(MODIFY, modify, "Left Ctrl, Right Ctrl", NULL) \
    X(CHAT, chat, "Return", NULL)                    \
    X(TEAM_CHAT, team_chat, "J", NULL)               \
    X(PING, ping, "T", "dpright")                    \
    X(PAN_UP, pan_up, "Up", NULL)                    \
    X(PAN_LEFT, pan_left, "Left", NULL)              \
    X(PAN_DOWN, pan_down, "Down", NULL)              \
    X(PAN_RIGHT, pan_right, "Right", NULL)           \
    X(FOLLOW, follow, "Space", NULL)                 \
    X(ZOOM_IN, zoom_in, "=", "dpup")                 \
    X(ZOOM_OUT, zoom_out, "-", "dpdown")             \
    X(PLAYERS, players, "Tab", "leftstick")          \
    X(MAP, map, "K", NULL)                           \
    X(HELP, help, "F1", "back")                      \
    X(NETWORK, network, "F2", NULL)                  \
    X(PLANS, plans, "F3", NULL)                      \
    X(MUTE, mute, "M", NULL)                         \
    X(FULLSCREEN, fullscreen, "F11", NULL)           \
    X(MENU, menu, "Escape", "start")                 \
    X(PAUSE, pause, "P", NULL)                       \
    X(SLOWER, slower, "[", NULL)                     \
    X(FASTER, faster, "]", NULL)                     \
    X(REWIND, rewind, ",", NULL)                     \
    X(SKIP, skip, ".", NULL)                         \
    X(GROUP_1, group_1, "1", NULL)                   \
    X(GROUP_2, group_2, "2", NULL)                   \
    X(GROUP_3, group_3, "3", NULL)                   \
    X(GROUP_4, group_4, "4", NULL)                   \
    X(GROUP_5, group_5, "5", NULL)                   \
    X(GROUP_6, group_6, "6", NULL)                   \
    X(GROUP_7, group_7, "7", NULL)                   \
    X(GROUP_8, group_8, "8", NULL)

typedef enum Action {
#define X(upper, name, keys, button) ACTION_##upper,
    ACTIONS(X)
#undef X
    ACTION_COUNT,
} Action;

typedef struct ActionRow {
    const char *name, *keys;
    const char *button; // as SDL names it, or NULL
} ActionRow;

const ActionRow *action_row(Action action);

// Keys go by position, so WASD is in the same place on any layout.
typedef struct Bindings {
    SDL_Scancode keys[ACTION_COUNT][KEYS_AN_ACTION];
    bool is_down[SDL_NUM_SCANCODES]; // as of the event in hand; SDL's own list is as of the last
    bool is_latched[ACTION_COUNT];   // held for a gamepad, which has no button to spare
} Bindings;

Bindings bindings_default(void);

// As bindings_set takes them.
typedef struct KeyNames {
    char text[80];
} KeyNames;
KeyNames bindings_names(const Bindings *bindings, Action action);

// Takes up to two keys' names, with a comma and a space between. False if one is no key's.
bool bindings_set(Bindings *bindings, Action action, const char *names);

// ACTION_COUNT for none.
Action bindings_find(const Bindings *bindings, SDL_Scancode key);
bool bindings_is_held(const Bindings *bindings, Action action);
