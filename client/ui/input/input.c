#include "client/ui/input/input.h"

#include "client/ui/gui/widgets.h"
#include "client/ui/hud/chat.h"
#include "client/ui/input/gamepad.h"
#include "client/ui/input/mouse.h"
#include "client/ui/play/act.h"
#include "client/ui/play/orders.h"
#include "client/ui/screens/keypad.h"
#include "client/ui/screens/menu.h"
#include "client/ui/screens/options.h"

#define PAN_SCREENS 1.1f // a second
#define LONGEST_PUMPING (50 * MILLISECOND)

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

static void keyboard_press(Ui *ui, const SDL_KeyboardEvent *event) {
    SDL_Scancode key = event->keysym.scancode;
    Vec2 arrow = vec2((float)((key == SDL_SCANCODE_RIGHT) - (key == SDL_SCANCODE_LEFT)),
                      (float)((key == SDL_SCANCODE_DOWN) - (key == SDL_SCANCODE_UP)));
    bindings_note_key(&ui->settings->bindings, key, true);
    const Hotspot *focused = hotspots_focused(ui->hotspots);
    ui->pointer.is_gamepad = false;
    if (ui->menu->awaits_key) {
        if (!event->repeat) {
            adjust_key(ui, key);
        }
    } else if (focused && (key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_KP_ENTER)) {
        if (!event->repeat) {
            ui_click(ui, focused);
        }
    } else if (focused && key == SDL_SCANCODE_TAB) {
        hotspots_step_focus(ui->hotspots, event->keysym.mod & KMOD_SHIFT ? -1 : 1);
    } else if (focused && !vec2_is_zero(arrow)) {
        ui_nudge(ui, focused, arrow);
    } else if (ui->chat->is_open && key == SDL_SCANCODE_ESCAPE) {
        ui->chat->is_open = false;
    } else if (key == SDL_SCANCODE_ESCAPE && ui->menu->sheet && !event->repeat) {
        ui_act(ui, ACTION_MENU); // whatever it is bound to, so that there is always a way out
    } else if (!(focused && focused->text && edit_field(focused, &event->keysym)) &&
               !event->repeat) {
        ui_act(ui, bindings_find(&ui->settings->bindings, key));
    }
}

static void keyboard_release(Ui *ui, const SDL_KeyboardEvent *event) {
    bindings_note_key(&ui->settings->bindings, event->keysym.scancode, false);
}

// With Ctrl held, a layout that has no Latin letters still sends its own. Ctrl with Alt is AltGr.
static void keyboard_type(Ui *ui, const char *text) {
    const Hotspot *focused = hotspots_focused(ui->hotspots);
    const bool *is_down = ui->settings->bindings.is_down;
    bool is_command =
        (is_down[SDL_SCANCODE_LCTRL] || is_down[SDL_SCANCODE_RCTRL]) && !is_down[SDL_SCANCODE_RALT];
    if (focused && focused->text && !is_command) {
        field_type(focused, text);
    }
}

// The way that the held keys point, of four actions in the order up, left, down, right.
static Vec2 keyboard_direction(const Ui *ui, Action up) {
    Vec2 sum = {0, 0};
    for (int i = 0; i < 4; i++) {
        sum = vec2_along(sum, vec2_compass(12 - 4 * i),
                         bindings_is_held(&ui->settings->bindings, up + (Action)i));
    }
    return vec2_unit(sum);
}

void input_take_event(Ui *ui, const SDL_Event *event) {
    if (event->type == SDL_QUIT) {
        ui->menu->quits = true;
    } else if (event->type == SDL_MOUSEMOTION) {
        mouse_move(ui, event->motion.x, event->motion.y);
    } else if (event->type == SDL_MOUSEBUTTONDOWN) {
        mouse_move(ui, event->button.x, event->button.y);
        mouse_press(ui, event->button.button);
    } else if (event->type == SDL_MOUSEBUTTONUP) {
        mouse_release(ui);
    } else if (event->type == SDL_MOUSEWHEEL) {
        camera_zoom(&ui->camera, event->wheel.y);
    } else if (event->type == SDL_KEYUP) {
        keyboard_release(ui, &event->key);
    } else if (event->type == SDL_KEYDOWN) {
        keyboard_press(ui, &event->key);
    } else if (event->type == SDL_TEXTINPUT) {
        keyboard_type(ui, event->text.text);
    } else if (event->type == SDL_CONTROLLERDEVICEADDED ||
               event->type == SDL_CONTROLLERDEVICEREMOVED) {
        gamepad_open_any(ui->gamepad, &ui->pointer);
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN) {
        pad_press(ui, event->cbutton.button);
    }
}

// Windows keeps the pump to itself while a window is dragged or sized, and meanwhile only has SDL
// report that it needs painting. That is the one chance to stay in touch with the server.
static int SDLCALL keep_in_touch(void *context, SDL_Event *event) {
    Ui *ui = context;
    if (event->type == SDL_WINDOWEVENT && ui->connection.transport && !ui->connection.is_leaving &&
        clock_now() > ui->now + LONGEST_PUMPING) {
        session_update(&ui->session, clock_now());
    }
    return 0;
}

static void pump_events(Ui *ui) {
    SDL_AddEventWatch(keep_in_touch, ui);
    SDL_PumpEvents();
    SDL_DelEventWatch(keep_in_touch, ui);
}

// Events stop at a change of sheet, so that the rest find the new one's hotspots. They also wait
// while a connection opens or closes, which ends in such a change.
void input_update(Ui *ui, float seconds) {
    Sheet sheet = ui->menu->sheet;
    bool was_chatting = ui->chat->is_open;
    bool had_keypad = keypad_is_open(ui->keypad);
    pump_events(ui);
    for (SDL_Event event;
         ui->menu->sheet == sheet && ui->chat->is_open == was_chatting &&
         keypad_is_open(ui->keypad) == had_keypad && !connection_is_busy(&ui->connection) &&
         SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0;) {
        input_take_event(ui, &event);
    }
    if (ui->connection.is_leaving) {
        return;
    }
    bool may_type = ui->chat->is_open || menu_has_fields(ui->menu);
    if (may_type != (bool)SDL_IsTextInputActive()) {
        (may_type ? SDL_StartTextInput : SDL_StopTextInput)();
    }
    bool has_keys = ui_has_world(ui) && !ui->chat->is_open && !menu_takes_keys(ui->menu);
    Vec2 drive = vec2_add(pad_update(ui, seconds), keyboard_direction(ui, ACTION_FORWARD));
    Vec2 look = ui->hotspots->focusable_count ? vec2(0, 0) : keyboard_direction(ui, ACTION_PAN_UP);
    look = ui_only_watches(ui) ? vec2_add(look, drive) : look;
    if (has_keys && !vec2_is_zero(look)) {
        camera_pan(&ui->camera, vec2_scale(look, PAN_SCREENS * ui->camera.size.y * seconds));
    }
    if (ui_has_world(ui) && !ui_only_watches(ui)) {
        orders_steer(ui, has_keys ? vec2_unit(drive) : vec2(0, 0));
    }
}
