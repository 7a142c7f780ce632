// The parts of the last frame that answer the pointer. Drawing declares them afresh every frame.
// Keys and the gamepad step through those that take the focus.
#pragma once

#include "common/base/vec2.h"

#include <stddef.h>

enum {
    MAX_HOTSPOTS = 160
};

// What a hotspot asks for, and what its `number` then is. play/clicks.c carries it out.
typedef enum Click {
    CLICK_NOTHING,     // it only keeps clicks from the world beneath
    CLICK_ACT,         // an Action
    CLICK_SHOW,        // a Sheet
    CLICK_COMMAND,     // an Action, once the sheet has closed
    CLICK_LATCH,       // an Action that is held
    CLICK_CHOOSE_GAME, // whether it is for friends too
    CLICK_PICK_WORLD,  // a place in the list of worlds
    CLICK_CONTINUE,    // the same
    CLICK_NEW_GAME,    // the same
    CLICK_DIAL,        // a Dial
    CLICK_LANGUAGE,
    CLICK_REBIND, // an Action
    CLICK_USUAL_KEYS,
    CLICK_TYPE, // a character of the keypad, or a KeypadKey
    CLICK_JOIN_TYPED,
    CLICK_JOIN_RECENT, // a place in the list of recent servers
    CLICK_JOIN_FOUND,  // a place among the games on the local network
    CLICK_LOOK_FOR_GAMES,
    CLICK_MORE_GAMES,
    CLICK_ANNOUNCE,
    CLICK_START_HOSTING,
    CLICK_COPY, // a hosting_choice
    CLICK_LEAVE,
    CLICK_QUIT,
    CLICK_SELECT,    // an EntityId
    CLICK_USE_STOCK, // a place in the inventory
    CLICK_ANSWER,    // a place among the dialogue's answers
    CLICK_SAY,
    CLICK_LOOK, // at the place on the minimap
    CLICK_SEEK, // as far into the recording as the pointer is across the hotspot
} Click;

typedef struct Hotspot {
    Vec2 low, high;
    Click click;
    int number;
    bool takes_focus, drags;
    char *text; // of a field: its owner lends it to be typed into
    size_t capacity;
    bool is_secret;
    int step; // of a setting that left and right change: which way a click turns it
} Hotspot;

typedef struct Hotspots {
    Hotspot spots[MAX_HOTSPOTS];
    int count, focusable_count;
    int focus; // among those that take it
} Hotspots;

void hotspots_begin_frame(Hotspots *hotspots);

// Returns whether it has the focus.
bool hotspots_add(Hotspots *hotspots, Hotspot hotspot);

// What is added from here on is all that takes the focus.
void hotspots_take_focus_from_here(Hotspots *hotspots);

void hotspots_end_frame(Hotspots *hotspots);

// Nothing answers until the next frame has been drawn.
void hotspots_clear(Hotspots *hotspots);

// NULL for none. The one added last is on top.
const Hotspot *hotspots_find(const Hotspots *hotspots, Vec2 at);

// NULL for none.
const Hotspot *hotspots_focused(const Hotspots *hotspots);

// It wraps round.
void hotspots_step_focus(Hotspots *hotspots, int step);

// To the nearest that lies that way, or else round to the far side. False if there is none.
bool hotspots_move_focus(Hotspots *hotspots, Vec2 way);

// Does nothing for NULL, or for one that takes no focus.
void hotspots_focus_on(Hotspots *hotspots, const Hotspot *spot);

void hotspots_set_focus(Hotspots *hotspots, int focus);

// On the field that is typed into `text`, if there is one.
void hotspots_focus_on_field(Hotspots *hotspots, const char *text);
