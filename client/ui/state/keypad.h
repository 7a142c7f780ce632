// The keyboard on the screen, with which a gamepad types into a field.
#pragma once

#include "client/ui/state/hotspots.h"

enum {
    KEYPAD_COLUMNS = 12,
    KEYPAD_ROWS = 4
};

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

typedef struct Letter {
    char text[3];
} Letter;

static inline bool keypad_is_open(const Keypad *keypad) {
    return keypad->field.text != NULL;
}

// The focus goes to its keys, and comes back when it closes.
void keypad_open(Keypad *keypad, Hotspots *hotspots, const Hotspot *field);
void keypad_close(Keypad *keypad, Hotspots *hotspots);

// Takes a character, or any KeypadKey but the last.
void keypad_press(Keypad *keypad, int key);

int keypad_character(const Keypad *keypad, int place);
Letter keypad_letter(int character);

// The two things that are done to any field. What does not fit is left off.
void field_type(const Hotspot *field, const char *text);
void field_erase(const Hotspot *field);
