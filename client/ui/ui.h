// client/ui: the window. It turns input into orders and snapshots into pictures, and nothing else.
// Start at frame.c. A panel or a feature is one file, with its state, input and drawing.
//
//   input      keys, mouse and gamepad, to actions and clicks
//   play       joining a game, hearing its news, and giving orders
//   screens    menus and sheets, over everything
//   hud        the panels over the world
//   world      the map and what is on it
//   gui        layout, widgets, and what answers the pointer
//   ui         the state that all of those share, and questions about it
//   art        a world's own pictures and sounds
//   look       the default art, made in code
//   settings   keys, options, and the words in lang
//   media      window, canvas, camera, fonts, colours and sound
#pragma once

#include "client/core/playback.h"
#include "client/ui/art/art.h"
#include "client/ui/look/stamps.h"
#include "client/ui/media/font.h"
#include "client/ui/media/palette.h"
#include "client/ui/media/sound.h"
#include "client/ui/play/connection.h"
#include "client/ui/settings/settings.h"
#include "client/ui/settings/words.h"
#include "common/base/text.h"

#define CLICK_MARGIN 0.25f // in units, round a body

typedef enum Drag {
    DRAG_NONE,
    DRAG_SELECT,
    DRAG_ORDER,
    DRAG_PLAN,
    DRAG_PAN,
    DRAG_HOTSPOT,
} Drag;

// Where the mouse or the gamepad points, and what is being dragged.
typedef struct Pointer {
    Vec2 at, drag_start; // in pixels
    Drag drag;
    bool is_armed;  // the next click is an attack-move
    Vec2 ordered;   // where in the world the drag began
    Micros pressed; // and when
    bool has_slid;  // too far to be a click
    bool fights, is_queueing;
    bool is_gamepad;  // which was touched later than the keys and the mouse
    bool is_touch;    // likewise
    bool has_pointed; // until a gamepad has, its pointer rests on the leader
} Pointer;

// Whose squad is shown, and the recording that may stand in for a server.
typedef struct Watching {
    struct Replay *replay;
    Micros clock, next_tick; // the replay's own time
    int speed;               // doublings
    bool is_paused, is_spectator;
    uint32_t followed; // the squad that is shown as the player's own
} Watching;

// X(type, member) for each part that keeps state of its own. The type is in that part's header, so
// only those who look into a part depend on it. Each starts zeroed.
#define UI_PARTS(X)          \
    X(Canvas, canvas)        \
    X(Hotspots, hotspots)    \
    X(Gamepad, gamepad)      \
    X(Touch, touch)          \
    X(Selection, selection)  \
    X(Groups, groups)        \
    X(Orders, orders)        \
    X(PaintedGround, ground) \
    X(Planning, planning)    \
    X(Offers, offers)        \
    X(Veil, fog)             \
    X(Veil, light)           \
    X(Doors, doors)          \
    X(Things, things)        \
    X(Cooldowns, cooldowns)  \
    X(Gaits, gaits)          \
    X(Sparks, sparks)        \
    X(Stains, stains)        \
    X(ContactAges, contacts) \
    X(Tactics, tactics)      \
    X(Minimap, minimap)      \
    X(Notices, notices)      \
    X(Banner, banner)        \
    X(ChatBox, chat)         \
    X(Pausing, pausing)      \
    X(Problems, problems)    \
    X(Network, network)      \
    X(Menu, menu)            \
    X(Keypad, keypad)        \
    X(Backdrop, backdrop)    \
    X(Worlds, worlds)        \
    X(Lobby, lobby)          \
    X(Hosting, hosting)      \
    X(Arrivals, arrivals)    \
    X(Debrief, debrief)      \
    X(PanelView, panel)      \
    X(Cues, cues)            \
    X(Callouts, callouts)

// Drawing takes it const, and writes only to the canvas, the hotspots and its own textures.
typedef struct Ui {
    Micros now;
    Micros paused_for;  // in all
    Settings *settings; // a field on a sheet is lent a text of these to be typed into
    Words words;
    const struct Window *window; // NULL in a benchmark
    Fonts fonts;
    Sound *sound;
    Stamps stamps;
    Art art;

    Connection connection;
    Session session;
    Playback playback;
    Watching watching;
    Camera camera;
    Pointer pointer;
    bool hides_talk; // the player has closed the dialogue, which the server ends once they walk off

    bool panel_is_covered; // by a sheet, the keypad or the line of chat, which then has the focus
    uint32_t closed_panel; // the stamp of one that the player has closed, before the server says so
#define X(Type, member) struct Type *member;
    UI_PARTS(X)
#undef X
} Ui;

static inline bool entity_is_in_squad(const ViewEntity *entity, uint32_t squad) {
    return entity->kind == KIND_SOLDIER && entity->squad == squad;
}

// Whether there is a world to show, even if only as it was before a drop.
static inline bool ui_has_world(const Ui *ui) {
    return ui->playback.timeline.started;
}

static inline bool ui_is_in_game(const Ui *ui) {
    return ui->connection.transport || ui->watching.replay;
}

static inline bool ui_only_watches(const Ui *ui) {
    return ui->watching.replay || ui->watching.is_spectator;
}

// The one that the picture runs on. It stands still with the game.
static inline Micros ui_clock(const Ui *ui) {
    return ui->watching.replay ? ui->watching.clock : ui->now - ui->paused_for;
}

static inline bool ui_is_paused(const Ui *ui) {
    return ui->watching.is_paused || status_is_paused(&ui->session.status);
}

static inline bool ui_owns(const Ui *ui, const ViewEntity *entity) {
    return entity_is_in_squad(entity, ui->watching.followed);
}

// Grenades and smoke are nobody's friend or enemy.
static inline bool ui_is_friend(const Ui *ui, const ViewEntity *entity) {
    return entity->kind == KIND_SOLDIER && session_is_friend(&ui->session, entity);
}

static inline bool ui_is_enemy(const Ui *ui, const ViewEntity *entity) {
    return entity->kind == KIND_TARGET ||
           (entity->kind == KIND_SOLDIER && !ui_is_friend(ui, entity) &&
            !view_entity_is_neutral(entity));
}

static inline bool ui_is_talking(const Ui *ui) {
    return ui->session.status.speech.text[0] && !ui->hides_talk;
}

static inline const Panel *ui_panel(const Ui *ui) {
    return &ui->session.status.panels[SLOT_OF_PANEL];
}

// A dialogue goes before it.
static inline bool ui_shows_panel(const Ui *ui) {
    return ui_panel(ui)->count > 0 && ui_panel(ui)->widgets[0].stamp != ui->closed_panel &&
           !ui_is_talking(ui);
}

// A recording has the gauges of every team.
static inline bool ui_shows_gauge(const Ui *ui, const Widget *gauge) {
    return gauge->team == 0 || (int)gauge->team - 1 == ui->session.status.team;
}

// A player's colour and emblem are the same in everyone's window.
SDL_Color ui_player_colour(uint32_t squad);
Stamp ui_player_emblem(uint32_t squad);

// Its team's, if the world gives that one; otherwise red for an enemy, and its player's for a
// friend.
SDL_Color ui_colour_of(const Ui *ui, const ViewEntity *entity);

static inline const char *ui_words(const Ui *ui, const char *key) {
    return words_get(&ui->words, key);
}

static inline const Unit *ui_unit_of(const Ui *ui, const ViewEntity *soldier) {
    return armoury_unit(session_armoury(&ui->session), soldier->sort);
}

static inline const Gear *ui_gear(const Ui *ui, uint32_t number) {
    return armoury_gear(session_armoury(&ui->session), number);
}

// Of a soldier or a target, in units.
static inline float ui_radius_of(const Ui *ui, const ViewEntity *entity) {
    return entity->kind == KIND_TARGET ? ui->session.welcome.target_radius
                                       : ui_unit_of(ui, entity)->radius;
}

// These two go from units to pixels.
static inline Vec2 ui_pixel(const Ui *ui, Vec2 at) {
    return camera_to_pixels(&ui->camera, at);
}

static inline Circle ui_place(const Ui *ui, Vec2 at, float radius) {
    return (Circle){camera_to_pixels(&ui->camera, at), radius * ui->camera.pixels_per_unit};
}

static inline void ui_stamp(const Ui *ui, Stamp stamp, Circle place, Vec2 facing, SDL_Color tint) {
    stamps_draw(&ui->stamps, ui->canvas, stamp, place, facing, tint);
}

// The world's art, for drawing with: it goes over all that has been drawn so far. A world that has
// none pays nothing for this.
static inline const Art *ui_art(const Ui *ui) {
    if (ui->art.has_map || ui->art.looks.count > 0) {
        canvas_flush(ui->canvas);
    }
    return &ui->art;
}

// The world's own sound if it has one, and otherwise `usual`, which may be NOISE_COUNT for none.
void ui_play(Ui *ui, const Look *own, Noise usual, float volume, float side);

// The time that the picture has got to, in seconds. It stops when a recording is paused.
static inline float ui_seconds(const Ui *ui) {
    return (float)fmod(ui->playback.timeline.shown / ui->playback.timeline.ticks_per_second, 3600);
}

// Those of the followed squad that are in view. Returns how many.
int ui_list_squad(const Ui *ui, const ViewEntity *squad[MAX_SQUAD_SOLDIERS]);

// A key is named by what is printed on it in the player's layout, if that is a letter.
const char *ui_name_of_control(const Ui *ui, Action action);

const char *ui_name_of_key(const Ui *ui, Action action);

// Short, as a list of them has it.
Sentence ui_name_of_action(const Ui *ui, Action action);

const char *ui_item_label(const Ui *ui, const char *item);
const char *ui_unit_label(const Ui *ui, const Unit *unit);

// Of that squad's player; NULL if it is not known.
const char *ui_player_name(const Ui *ui, uint32_t squad);

// The item that a shut door needs and the squad lacks, or NULL. `object` may be of any family.
const char *ui_missing_key(const Ui *ui, int object);

typedef struct CodeName {
    char text[2];
} CodeName;

// A to D, as orders in JSON have them.
static inline CodeName code_name(uint32_t code) {
    return (CodeName){{(char)('A' + (code + GO_CODES - 1) % GO_CODES), '\0'}};
}
