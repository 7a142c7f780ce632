#include "client/ui/input/keyboard.h"

#include "client/ui/play/act.h"
#include "client/ui/play/clicks.h"
#include "common/base/text.h"

#include <string.h>

static void type_text(const Hotspot *field, const char *text) {
    size_t size = strlen(field->text);
    text_copy(field->text + size, field->capacity - size, text);
    text_make_plain(field->text);
}

// Returns whether the key was the field's.
static bool edit_field(const Hotspot *field, const SDL_Keysym *key) {
    if (key->scancode == SDL_SCANCODE_BACKSPACE) {
        size_t size = strlen(field->text);
        while (size > 0 && (field->text[--size] & 0xc0) == 0x80) {
        }
        field->text[size] = '\0';
    } else if (key->scancode == SDL_SCANCODE_V && (key->mod & KMOD_CTRL)) {
        char *pasted = SDL_GetClipboardText();
        pasted[strcspn(pasted, "\r\n")] = '\0';
        type_text(field, pasted);
        SDL_free(pasted);
    }
    return key->scancode != SDL_SCANCODE_ESCAPE &&
           !(key->scancode >= SDL_SCANCODE_F1 && key->scancode <= SDL_SCANCODE_F12);
}

void keyboard_press(Ui *ui, const SDL_KeyboardEvent *event) {
    SDL_Scancode key = event->keysym.scancode;
    bindings_note_key(&ui->settings.bindings, key, true);
    const Hotspot *focused = hotspots_focused(&ui->hotspots);
    gamepad_set_in_use(&ui->gamepad, false);
    if (focused && (key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_KP_ENTER)) {
        if (!event->repeat) {
            ui_click(ui, focused);
        }
    } else if (focused &&
               (key == SDL_SCANCODE_UP || key == SDL_SCANCODE_DOWN || key == SDL_SCANCODE_TAB)) {
        hotspots_step_focus(&ui->hotspots,
                            key == SDL_SCANCODE_UP || (event->keysym.mod & KMOD_SHIFT) ? -1 : 1);
    } else if (ui->chat.is_open && key == SDL_SCANCODE_ESCAPE) {
        chat_box_set_open(&ui->chat, false);
    } else if (!(focused && focused->text && edit_field(focused, &event->keysym)) &&
               !event->repeat) {
        ui_act(ui, bindings_find(&ui->settings.bindings, key));
    }
}

void keyboard_release(Ui *ui, const SDL_KeyboardEvent *event) {
    bindings_note_key(&ui->settings.bindings, event->keysym.scancode, false);
}

void keyboard_type(Ui *ui, const char *text) {
    const Hotspot *focused = hotspots_focused(&ui->hotspots);
    if (focused && focused->text) {
        type_text(focused, text);
    }
}

Vec2 keyboard_direction(const Ui *ui, Action up) {
    Vec2 sum = {0, 0};
    for (int i = 0; i < 4; i++) {
        sum = vec2_along(sum, vec2_compass(12 - 4 * i),
                         bindings_is_held(&ui->settings.bindings, up + (Action)i));
    }
    return vec2_unit(sum);
}
