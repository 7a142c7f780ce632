// The keyboard on the screen, with which a gamepad or a finger types into a field.
#pragma once

#include "client/ui/gui/hotspots.h"
#include "client/ui/ui.h"

// The keys that are not characters.
typedef enum KeypadKey {
    KEYPAD_SHIFT = 1,
    KEYPAD_PAGE,
    KEYPAD_ERASE,
    KEYPAD_DONE,
} KeypadKey;

// Zeroed is closed.
typedef struct Keypad {
    Hotspot field; // has text only while it is open
    int focus_before;
    int page;
    bool is_shifted;
} Keypad;

static inline bool keypad_is_open(const Keypad *keypad) {
    return keypad->field.text != NULL;
}

// The focus goes to its keys, and comes back when it closes.
void keypad_open(Keypad *keypad, Hotspots *hotspots, const Hotspot *field);
void keypad_close(Keypad *keypad, Hotspots *hotspots);

// Takes a character, or any KeypadKey but the last.
void keypad_press(Keypad *keypad, int key);

void draw_keypad(const Ui *ui);

// A line of chat is sent once it has been typed; any other field is only filled in.
void press_keypad(Ui *ui, int key);
