#include "client/ui/state/keypad.h"

#include "common/base/text.h"

#include <string.h>
#include <uchar.h>

// Each page, and the same shifted.
static const char16_t PAGES[][2][KEYPAD_COLUMNS * KEYPAD_ROWS + 1] = {
    {u"1234567890.:qwertyuiop-_asdfghjkl'!?zxcvbnm,@/()",
     u"1234567890.:QWERTYUIOP-_ASDFGHJKL'!?ZXCVBNM,@/()"},
    {u"1234567890-ёйцукенгшщзхъфывапролджэ?ячсмитьбю,.!",
     u"1234567890-ЁЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭ?ЯЧСМИТЬБЮ,.!"},
    {u"àâæçéèêëîïôœùûüÿäöñáíóúß#$%&*+=<>\\^`[]{}|~;\"«»°§",
     u"ÀÂÆÇÉÈÊËÎÏÔŒÙÛÜŸÄÖÑÁÍÓÚß#$%&*+=<>\\^`[]{}|~;\"«»°§"}};

void keypad_open(Keypad *keypad, Hotspots *hotspots, const Hotspot *field) {
    keypad->field = *field;
    keypad->focus_before = hotspots->focus;
    hotspots_clear(hotspots);
}

void keypad_close(Keypad *keypad, Hotspots *hotspots) {
    if (keypad_is_open(keypad)) {
        keypad->field = (Hotspot){0};
        hotspots_clear(hotspots);
        hotspots_set_focus(hotspots, keypad->focus_before);
    }
}

void keypad_press(Keypad *keypad, int key) {
    if (key == KEYPAD_SHIFT) {
        keypad->is_shifted = !keypad->is_shifted;
    } else if (key == KEYPAD_PAGE) {
        keypad->page = (keypad->page + 1) % COUNT_OF(PAGES);
    } else if (key == KEYPAD_ERASE) {
        field_erase(&keypad->field);
    } else {
        field_type(&keypad->field, keypad_letter(key).text);
    }
}

int keypad_character(const Keypad *keypad, int place) {
    return PAGES[keypad->page][keypad->is_shifted][place];
}

// None of them takes over two bytes of UTF-8.
Letter keypad_letter(int character) {
    return character < 0x80
               ? (Letter){{(char)character}}
               : (Letter){{(char)(0xc0 | character >> 6), (char)(0x80 | (character & 0x3f))}};
}

void field_type(const Hotspot *field, const char *text) {
    size_t size = strlen(field->text);
    text_copy(field->text + size, field->capacity - size, text);
    text_make_plain(field->text);
}

void field_erase(const Hotspot *field) {
    size_t size = strlen(field->text);
    while (size > 0 && (field->text[--size] & 0xc0) == 0x80) {
    }
    field->text[size] = '\0';
}
