// client/ui: the window. It turns input into orders and snapshots into pictures, and nothing else.
// Start at frame.c. Each of these may use only those below it:
//
//   input      keys, mouse and gamepad, to actions and clicks
//   play       what actions, clicks and the session's news do
//   screens    menus and sheets, over everything
//   hud        widgets, and the panels over the world
//   world      the map and what is on it, back to front
//   forecast   what would come of the order that is being aimed
//   ui         the whole state, and what takes more than one system to answer
//   art        a world's own pictures and sounds
//   state      a struct for each system, changed only through its own module
//   look       the default art, made in code
//   settings   keys, options, and the words in lang
//   media      window, canvas, fonts, colours and sound
#pragma once

#include "client/ui/art/art_sprites.h"
#include "client/ui/look/stamps.h"
#include "client/ui/media/fonts.h"
#include "client/ui/media/palette.h"
#include "client/ui/media/sound.h"
#include "client/ui/media/window.h"
#include "client/ui/state/arrivals.h"
#include "client/ui/state/backdrop.h"
#include "client/ui/state/banner.h"
#include "client/ui/state/camera.h"
#include "client/ui/state/chat_box.h"
#include "client/ui/state/connection.h"
#include "client/ui/state/course.h"
#include "client/ui/state/debrief.h"
#include "client/ui/state/doors.h"
#include "client/ui/state/fog.h"
#include "client/ui/state/gaits.h"
#include "client/ui/state/gamepad.h"
#include "client/ui/state/ground.h"
#include "client/ui/state/groups.h"
#include "client/ui/state/hosting.h"
#include "client/ui/state/hotspots.h"
#include "client/ui/state/keypad.h"
#include "client/ui/state/lobby.h"
#include "client/ui/state/marching.h"
#include "client/ui/state/menu.h"
#include "client/ui/state/minimap.h"
#include "client/ui/state/network.h"
#include "client/ui/state/notices.h"
#include "client/ui/state/pausing.h"
#include "client/ui/state/pointer.h"
#include "client/ui/state/progress.h"
#include "client/ui/state/selection.h"
#include "client/ui/state/sides.h"
#include "client/ui/state/sparks.h"
#include "client/ui/state/stains.h"
#include "client/ui/state/tactics.h"
#include "client/ui/state/watching.h"
#include "client/ui/state/worlds.h"
#include "common/base/text.h"

// Everything that a frame is drawn from. Read it freely; change a part through its own module.
typedef struct Ui {
    Micros now;
    Settings settings;
    Words words;

    const Window *window; // NULL in a benchmark
    Canvas canvas;
    Fonts fonts;
    Sound *sound;

    // Where the game comes from.
    Connection connection;
    Session session;
    Playback playback;
    Watching watching;
    Network network;
    Progress progress;
    Worlds worlds;
    Lobby lobby;
    Hosting hosting;
    Arrivals arrivals;
    Debrief debrief;
    Pausing pausing;

    // The player's hands, and what they have told the squad.
    Pointer pointer;
    Gamepad gamepad;
    Selection selection;
    Groups groups;
    Course course;
    Marching marching;
    Tactics tactics;

    // The world's picture,
    Camera camera;
    Sparks sparks;
    Fog fog;
    PaintedGround ground;
    Stamps stamps;
    Doors doors;
    Gaits gaits;
    Stains stains;
    Art art;
    Backdrop backdrop;

    // and what is over it.
    Minimap minimap;
    Notices notices;
    Banner banner;
    ChatBox chat;
    Keypad keypad;
    Menu menu;
    Hotspots hotspots;
} Ui;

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
    return watching_clock(&ui->watching, ui->now - ui->pausing.stood);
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
           (entity->kind == KIND_SOLDIER && !ui_is_friend(ui, entity));
}

static inline bool ui_is_radio(const LevelObject *object) {
    return object->family == FAMILY_SIGN && text_equal_folded(object->name, "radio");
}

static inline bool ui_is_talking(const Ui *ui) {
    return ui->session.status.speech.text[0] && !ui->menu.hides_talk;
}

static inline SDL_Color ui_colour_of(const Ui *ui, const ViewEntity *entity) {
    return ui_is_enemy(ui, entity) ? COLOUR_ENEMY
           : ui_owns(ui, entity)   ? COLOUR_OWN
                                   : COLOUR_FRIEND;
}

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

// From units to pixels.
static inline Circle ui_place(const Ui *ui, Vec2 at, float radius) {
    return (Circle){camera_to_pixels(&ui->camera, at), radius * ui->camera.pixels_per_unit};
}

static inline void ui_stamp(Ui *ui, Stamp stamp, Circle place, Vec2 facing, SDL_Color tint) {
    stamps_draw(&ui->stamps, &ui->canvas, stamp, place, facing, tint);
}

// The world's art, for drawing with: it goes over all that has been drawn so far. A world that has
// none pays nothing for this.
static inline const Art *ui_art(Ui *ui) {
    if (ui->art.has_map || ui->art.looks.count > 0) {
        canvas_flush(&ui->canvas);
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

// What a hosted game is called until the player names it.
Sentence ui_usual_game_name(const Ui *ui);

// The item that a shut door needs and the squad lacks, or NULL. `object` may be of any family.
const char *ui_missing_key(const Ui *ui, int object);
MinimapFrame ui_minimap_frame(const Ui *ui);
bool ui_pointer_is_on_minimap(const Ui *ui);

// Be it over the minimap or not.
Vec2 ui_pointer_in_world(const Ui *ui);

// The old sheet's buttons go with it.
void ui_show_sheet(Ui *ui, Sheet sheet);

void ui_notify(Ui *ui, SDL_Color colour, const char *text);
