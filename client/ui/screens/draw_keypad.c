#include "client/ui/screens/draw_keypad.h"

#include "client/ui/hud/widgets.h"

#define KEY_PITCH 3.0f // in lines

static void draw_key(Ui *ui, Vec2 at, float keys_wide, const char *text, int key) {
    float line = ui->fonts.line;
    Column column = {at, .width = (keys_wide * KEY_PITCH - 0.3f) * line};
    widget_button(ui, &column, "", CLICK_TYPE, key);
    widget_centred_label(ui, vec2(at.x, at.y + line / 2), column.width,
                         key < ' ' ? COLOUR_FIRE : COLOUR_TEXT, text);
}

void draw_keypad(Ui *ui) {
    static const char *const NAMES[] = {"keypad.shift", "keypad.page", "keypad.space",
                                        "keypad.erase", "keypad.done"};
    static const int KEYS[] = {KEYPAD_SHIFT, KEYPAD_PAGE, ' ', KEYPAD_ERASE, KEYPAD_DONE};
    if (!keypad_is_open(&ui->keypad)) {
        return;
    }
    float line = ui->fonts.line;
    Vec2 size = {((float)KEYPAD_COLUMNS * KEY_PITCH - 0.3f) * line,
                 ((KEYPAD_ROWS + 2) * CONTROL_PITCH - 0.3f) * line};
    Vec2 at = {(ui->camera.size.x - size.x) / 2, ui->camera.size.y - size.y - 2 * line};
    canvas_box(&ui->canvas, vec2(0, 0), ui->camera.size, faded(COLOUR_VOID, 0.6f));
    hotspots_take_focus_from_here(&ui->hotspots);
    widget_card(ui, at, size);
    widget_typed_text(ui, vec2_along(at, vec2(0.5f, 0.4f), line), size.x - line, &ui->keypad.field,
                      true);
    for (int i = 0; i < KEYPAD_COLUMNS * KEYPAD_ROWS; i++) {
        int row = 1 + i / KEYPAD_COLUMNS;
        int character = keypad_character(&ui->keypad, i);
        draw_key(ui,
                 vec2_along(
                     at, vec2((float)(i % KEYPAD_COLUMNS) * KEY_PITCH, (float)row * CONTROL_PITCH),
                     line),
                 1, keypad_letter(character).text, character);
    }
    float wide = (float)KEYPAD_COLUMNS / (float)COUNT_OF(KEYS);
    for (int i = 0; i < COUNT_OF(KEYS); i++) {
        draw_key(ui,
                 vec2_along(at,
                            vec2((float)i * wide * KEY_PITCH, (KEYPAD_ROWS + 1) * CONTROL_PITCH),
                            line),
                 wide, ui_words(ui, NAMES[i]), KEYS[i]);
    }
}
