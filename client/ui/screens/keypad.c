#include "client/ui/screens/keypad.h"

#include "client/ui/gui/widgets.h"
#include "client/ui/hud/chat.h"

#include <uchar.h>

#define KEY_PITCH 3.0f // in lines

enum {
    KEYPAD_COLUMNS = 12,
    KEYPAD_ROWS = 4
};

typedef struct Letter {
    char text[3];
} Letter;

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
        hotspots->focus = keypad->focus_before;
    }
}

// None of them takes over two bytes of UTF-8.
static Letter keypad_letter(int character) {
    return character < 0x80
               ? (Letter){{(char)character}}
               : (Letter){{(char)(0xc0 | character >> 6), (char)(0x80 | (character & 0x3f))}};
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

static void draw_key(const Ui *ui, Column cell, const char *text, int key) {
    Column label = layout_inset(cell, 0, ui->fonts.line / 2);
    widget_button(ui, &cell, "", press_keypad, key);
    widget_centred_label(ui, label, key < ' ' ? COLOUR_FIRE : COLOUR_TEXT, text);
}

void draw_keypad(const Ui *ui) {
    static const char *const NAMES[] = {"keypad.shift", "keypad.page", "keypad.space",
                                        "keypad.erase", "keypad.done"};
    static const int KEYS[] = {KEYPAD_SHIFT, KEYPAD_PAGE, ' ', KEYPAD_ERASE, KEYPAD_DONE};
    if (!keypad_is_open(ui->keypad)) {
        return;
    }
    float line = ui->fonts.line;
    Vec2 size = {((float)KEYPAD_COLUMNS * KEY_PITCH - 0.3f) * line,
                 ((KEYPAD_ROWS + 2) * CONTROL_PITCH - 0.3f) * line};
    Vec2 at = {(ui->camera.size.x - size.x) / 2, ui->camera.size.y - size.y - 2 * line};
    canvas_box(ui->canvas, vec2(0, 0), ui->camera.size, faded(COLOUR_VOID, 0.6f));
    hotspots_take_focus_from_here(ui->hotspots);
    widget_card(ui, at, size);
    widget_typed_text(ui, vec2_along(at, vec2(0.5f, 0.4f), line), size.x - line, &ui->keypad->field,
                      true);
    Column column = {{at.x, at.y + CONTROL_PITCH * line}, .width = size.x};
    const char16_t *next = PAGES[ui->keypad->page][ui->keypad->is_shifted];
    for (int y = 0; y < KEYPAD_ROWS; y++) {
        Column row = layout_row(&column, CONTROL_PITCH * line);
        for (int x = 0; x < KEYPAD_COLUMNS; x++, next++) {
            draw_key(ui, layout_cell(row, x, KEYPAD_COLUMNS, 0.3f * line),
                     keypad_letter(*next).text, *next);
        }
    }
    for (int i = 0; i < COUNT_OF(KEYS); i++) {
        const char *name = ui_words(ui, NAMES[i]);
        const char *colon =
            ui->pointer.is_touch ? strstr(name, ": ") : NULL; // after a gamepad's button
        draw_key(ui, layout_cell(column, i, COUNT_OF(KEYS), 0.3f * line), colon ? colon + 2 : name,
                 KEYS[i]);
    }
}

void press_keypad(Ui *ui, int key) {
    if (key != KEYPAD_DONE) {
        keypad_press(ui->keypad, key);
        return;
    }
    if (ui->keypad->field.click == chat_send) {
        chat_send(ui, 0);
    }
    keypad_close(ui->keypad, ui->hotspots);
}
