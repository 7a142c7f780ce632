// client/ui: the window. It turns input into orders and snapshots into pictures, and nothing else.
//
//   frame       one frame, from input to picture; start here
//   window, canvas, font, palette, camera, sound, words, settings     the means
//   connect     getting into a game and out of it;  listen: its news;  watching: replays,
//   spectating input, gamepad    devices to actions;  act: what each does;  orders, selection
//   draw_*, sparks    the world, back to front
//   widgets     panels and buttons, for menu, hud* and minimap
#pragma once

#include "client/core/login.h"
#include "client/core/playback.h"
#include "client/core/replay.h"
#include "client/ui/camera.h"
#include "client/ui/font.h"
#include "client/ui/selection.h"
#include "client/ui/settings.h"
#include "client/ui/sparks.h"
#include "client/ui/window.h"
#include "client/ui/words.h"
#include "common/os/child.h"

#define NETWORK_SAMPLES 120

enum {
    MAX_NOTICES = 5,
    MAX_HOTSPOTS = 64,
    FOG_STAGES = 3,
};

// A line of chat, or of news.
typedef struct Notice {
    char text[MAX_PROSE_BYTES + 1];
    SDL_Color colour;
    Micros expires;
} Notice;

typedef enum Drag {
    DRAG_NONE,
    DRAG_SELECT,
    DRAG_ORDER,
    DRAG_PAN,
    DRAG_HOTSPOT,
} Drag;

typedef struct Pointer {
    Vec2 at, drag_start; // in pixels
    Drag drag;
    bool is_armed; // the next click is an attack-move
    Vec2 ordered;  // the point of the order that is being dragged
    bool fights, is_queueing;
} Pointer;

// What is shown over the game, or instead of one.
typedef enum Sheet {
    SHEET_NONE,
    SHEET_START,
    SHEET_JOIN,
    SHEET_MENU,
    SHEET_HELP,
    SHEET_PLAYERS,
} Sheet;

typedef struct Ui Ui;
typedef void Click(Ui *ui, int number);

// A part of the last frame that answers the pointer. Keys and the gamepad step through those that
// take the focus.
typedef struct Hotspot {
    Vec2 low, high;
    Click *click; // NULL if it only keeps clicks from the world beneath
    int number;
    bool takes_focus, drags;
    char *text; // of a field
    size_t capacity;
} Hotspot;

// The places that the squad was last sent to, in turn.
typedef struct Course {
    int count;
    Order orders[MAX_QUEUED_ORDERS];
    Selection selection;
    Micros given;
} Course;

typedef struct Network {
    float gaps[NETWORK_SAMPLES]; // between snapshots, in milliseconds; a ring
    int next;
    Micros last_view, measured_at;
    uint64_t bytes_then;
    float bytes_a_second;
    bool is_shown;
} Network;

typedef struct Watching {
    Replay *replay;
    Micros clock, next_tick; // the replay's own time
    int speed;               // doublings
    bool is_paused, is_spectator;
} Watching;

// Everything that a frame is drawn from.
struct Ui {
    const Window *window; // NULL in a benchmark
    Canvas canvas;
    Font *font, *large_font;
    float line; // of text, in pixels: the unit of all layout
    Words words;
    Sound *sound;
    Settings settings;
    Micros now;
    bool quits;

    LoginDesc login_desc;
    Login login;
    Transport *transport; // NULL while there is no game, and in a replay
    Child server;
    bool has_menu; // to go back to; otherwise the end of the game ends the program
    Session session;
    Playback playback;
    Watching watching;
    Network network;
    uint32_t followed; // the squad that is shown as the player's own
    uint32_t objectives_done;

    Camera camera;
    Vec2 focus_point; // where the soldier that the camera follows is
    Selection selection;
    uint32_t groups[CONTROL_GROUPS]; // a bit for each place in the squad
    Sparks sparks;
    Course course;
    Shape shape;
    Pointer pointer;
    SDL_GameController *gamepad;
    bool uses_gamepad, triggers[2];
    Vec2 pad_pointer; // from the middle of the window
    Vec2 steering;    // as last sent
    Micros steered_at;

    Sheet sheet;
    Hotspot hotspots[MAX_HOTSPOTS];
    int hotspot_count, focusable_count, focus;
    Notice notices[MAX_NOTICES]; // the newest first
    Sentence trouble;            // why the last game ended, for the start screen
    char address[MAX_ADDRESS_BYTES + 1], password[MAX_PASSWORD_BYTES + 1], chat[MAX_CHAT_BYTES + 1];
    bool is_chatting;
    SDL_Texture *minimap, *fog[FOG_STAGES];
};

// Whether there is a world to show, even if only as it was before a drop.
static inline bool ui_has_world(const Ui *ui) {
    return ui->playback.timeline.started;
}

static inline bool ui_is_in_game(const Ui *ui) {
    return ui->transport || ui->watching.replay;
}

static inline bool ui_only_watches(const Ui *ui) {
    return ui->watching.replay || ui->watching.is_spectator;
}

static inline bool ui_owns(const Ui *ui, const ViewEntity *entity) {
    return kind_is_soldier(entity->kind) && entity->squad == ui->followed;
}

static inline const char *ui_words(const Ui *ui, const char *key) {
    return words_get(&ui->words, key);
}

// frame.c. The first fails if there is no font. Release with ui_free either way.
bool ui_resize(Ui *ui, Vec2 size, Error *error);
void ui_update(Ui *ui, Micros now);
void ui_draw(Ui *ui);
void ui_free(Ui *ui);

// connect.c. An address of NULL starts a server, for friends too or not.
bool ui_connect(Ui *ui, const char *address, bool for_friends, Error *error);
void ui_disconnect(Ui *ui);
void ui_follow_session(Ui *ui);

// listen.c
SessionListener ui_listener(Ui *ui);
void ui_notify(Ui *ui, SDL_Color colour, const char *text);
const char *ui_item_label(const Ui *ui, const char *item);

// watching.c. The clock is the one that the picture runs on.
Micros watching_clock(const Ui *ui);
void watching_update(Ui *ui, Micros elapsed);
void watching_seek(Ui *ui, int position);
bool watching_act(Ui *ui, Action action); // false if it is none of a watcher's

// act.c
void ui_act(Ui *ui, Action action);
int ui_list_squad(const Ui *ui, const ViewEntity *squad[MAX_SQUAD_SOLDIERS]);
void ui_show_sheet(Ui *ui, Sheet sheet);
const char *ui_name_of_control(const Ui *ui, Action action);
