#include "client/ui/input/keyboard.h"

#include "client/ui/play/act.h"
#include "client/ui/play/adjust.h"
#include "client/ui/play/clicks.h"

#include <string.h>

// It is the key that has V printed on it or, on a layout with no Latin letters, the one in its
// place.
static bool is_paste(const SDL_Keysym *key) {
    bool has_latin = SDL_GetScancodeFromKey(SDLK_v) != SDL_SCANCODE_UNKNOWN;
    bool is_v = has_latin ? key->sym == SDLK_v : key->scancode == SDL_SCANCODE_V;
    return (is_v && (key->mod & KMOD_CTRL)) || (key->sym == SDLK_INSERT && (key->mod & KMOD_SHIFT));
}

// Returns whether the key was the field's.
static bool edit_field(const Hotspot *field, const SDL_Keysym *key) {
    if (key->scancode == SDL_SCANCODE_BACKSPACE) {
        field_erase(field);
    } else if (is_paste(key)) {
        char *pasted = SDL_GetClipboardText();
        pasted[strcspn(pasted, "\r\n")] = '\0';
        field_type(field, pasted);
        SDL_free(pasted);
    }
    return key->scancode != SDL_SCANCODE_ESCAPE &&
           !(key->scancode >= SDL_SCANCODE_F1 && key->scancode <= SDL_SCANCODE_F12);
}

void keyboard_press(Ui *ui, const SDL_KeyboardEvent *event) {
    SDL_Scancode key = event->keysym.scancode;
    Vec2 arrow = vec2((float)((key == SDL_SCANCODE_RIGHT) - (key == SDL_SCANCODE_LEFT)),
                      (float)((key == SDL_SCANCODE_DOWN) - (key == SDL_SCANCODE_UP)));
    bindings_note_key(&ui->settings.bindings, key, true);
    const Hotspot *focused = hotspots_focused(&ui->hotspots);
    gamepad_set_in_use(&ui->gamepad, false);
    if (ui->menu.awaits_key) {
        if (!event->repeat) {
            adjust_key(ui, key);
        }
    } else if (focused && (key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_KP_ENTER)) {
        if (!event->repeat) {
            ui_click(ui, focused);
        }
    } else if (focused && key == SDL_SCANCODE_TAB) {
        hotspots_step_focus(&ui->hotspots, event->keysym.mod & KMOD_SHIFT ? -1 : 1);
    } else if (focused && !vec2_is_zero(arrow)) {
        ui_nudge(ui, focused, arrow);
    } else if (ui->chat.is_open && key == SDL_SCANCODE_ESCAPE) {
        chat_box_close(&ui->chat);
    } else if (key == SDL_SCANCODE_ESCAPE && ui->menu.sheet && !event->repeat) {
        ui_act(ui, ACTION_MENU); // whatever it is bound to, so that there is always a way out
    } else if (!(focused && focused->text && edit_field(focused, &event->keysym)) &&
               !event->repeat) {
        ui_act(ui, bindings_find(&ui->settings.bindings, key));
    }
}

void keyboard_release(Ui *ui, const SDL_KeyboardEvent *event) {
    bindings_note_key(&ui->settings.bindings, event->keysym.scancode, false);
}

// With Ctrl held, a layout that has no Latin letters still sends its own. Ctrl with Alt is AltGr.
void keyboard_type(Ui *ui, const char *text) {
    const Hotspot *focused = hotspots_focused(&ui->hotspots);
    const bool *is_down = ui->settings.bindings.is_down;
    bool is_command =
        (is_down[SDL_SCANCODE_LCTRL] || is_down[SDL_SCANCODE_RCTRL]) && !is_down[SDL_SCANCODE_RALT];
    if (focused && focused->text && !is_command) {
        field_type(focused, text);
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
