#include "client/ui/input/pad.h"

#include "client/ui/input/mouse.h"
#include "client/ui/play/act.h"
#include "client/ui/play/aiming.h"
#include "client/ui/play/clicks.h"

#define FACING_SECONDS \
    0.35f // a shorter pull of a trigger gives no facing, however the pointer moves

static Vec2 way_of(SDL_GameControllerButton button) {
    return vec2((float)((button == SDL_CONTROLLER_BUTTON_DPAD_RIGHT) -
                        (button == SDL_CONTROLLER_BUTTON_DPAD_LEFT)),
                (float)((button == SDL_CONTROLLER_BUTTON_DPAD_DOWN) -
                        (button == SDL_CONTROLLER_BUTTON_DPAD_UP)));
}

static void press_on_keypad(Ui *ui, SDL_GameControllerButton button) {
    static const int KEYS[SDL_CONTROLLER_BUTTON_MAX] = {
        [SDL_CONTROLLER_BUTTON_X] = KEYPAD_ERASE,
        [SDL_CONTROLLER_BUTTON_Y] = ' ',
        [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = KEYPAD_SHIFT,
        [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = KEYPAD_PAGE,
        [SDL_CONTROLLER_BUTTON_START] = KEYPAD_DONE};
    if (button == SDL_CONTROLLER_BUTTON_B) {
        keypad_close(&ui->keypad, &ui->hotspots);
        chat_box_close(&ui->chat);
    } else if ((unsigned)button < COUNT_OF(KEYS) && KEYS[button]) {
        ui_click(ui, &(Hotspot){.click = CLICK_TYPE, .number = KEYS[button]});
    }
}

static void press_for_action(Ui *ui, SDL_GameControllerButton button) {
    for (int action = 0; action < ACTION_COUNT; action++) {
        const char *name = action_row((Action)action)->button;
        if (name && SDL_GameControllerGetButtonFromString(name) == button) {
            ui_act(ui, (Action)action);
        }
    }
}

void pad_press(Ui *ui, SDL_GameControllerButton button) {
    const Hotspot *focused = hotspots_focused(&ui->hotspots);
    Vec2 way = way_of(button);
    bool is_in_menu = ui->tactics.has_focus || ui->menu.sheet || keypad_is_open(&ui->keypad);
    gamepad_set_in_use(&ui->gamepad, true);
    if (ui->menu.awaits_key) {
        menu_await_key(&ui->menu, ACTION_COUNT);
    } else if (focused && focused->text && button == SDL_CONTROLLER_BUTTON_A) {
        keypad_open(&ui->keypad, &ui->hotspots, focused);
    } else if (focused && button == SDL_CONTROLLER_BUTTON_A) {
        ui_click(ui, focused);
    } else if (focused && (way.y != 0 || (way.x != 0 && is_in_menu))) {
        ui_nudge(ui, focused, way);
    } else if (keypad_is_open(&ui->keypad)) {
        press_on_keypad(ui, button);
    } else if (way.x != 0 && ui->tactics.aim) {
        aiming_choose(ui, ui->tactics.aim, (int)way.x);
    } else if (button == SDL_CONTROLLER_BUTTON_B &&
               (ui->menu.sheet || aiming_is_under_way(ui) || ui_is_talking(ui))) {
        ui_act(ui, ACTION_MENU);
    } else {
        press_for_action(ui, button);
    }
}

// On a panel it is a click, but on the minimap an order.
static void pull_trigger(Ui *ui, bool is_left) {
    const Hotspot *spot = hotspots_find(&ui->hotspots, ui->pointer.at);
    bool is_on_map = !spot || !spot->click || (spot->click == CLICK_LOOK && !ui_only_watches(ui));
    tactics_set_focus(&ui->tactics, false);
    if (ui->gamepad.has_pointed && !is_on_map) {
        ui_click(ui, spot);
    } else if (ui->tactics.aim) {
        aiming_finish(ui, ui_pointer_in_world(ui), is_left);
    } else if (!ui_only_watches(ui)) {
        mouse_begin_order(ui, is_left);
    }
}

// The keypad and the latches are the gamepad's alone, and chat has no use for it without the first.
static void follow_hands(Ui *ui) {
    const Hotspot *focused = hotspots_focused(&ui->hotspots);
    if (!ui->gamepad.is_in_use) {
        keypad_close(&ui->keypad, &ui->hotspots);
        bindings_set_latched(&ui->settings.bindings, ACTION_QUEUE, false);
        bindings_set_latched(&ui->settings.bindings, ACTION_MODIFY, false);
    } else if (ui->chat.is_open && focused && focused->text) {
        keypad_open(&ui->keypad, &ui->hotspots, focused);
    }
}

Vec2 pad_update(Ui *ui, float seconds) {
    GamepadReading reading = gamepad_read(
        &ui->gamepad, ui->camera.size, camera_to_pixels(&ui->camera, ui->camera.subject), seconds);
    follow_hands(ui);
    if (!ui->gamepad.controller || !ui->gamepad.is_in_use || !ui_has_world(ui) || ui->menu.sheet ||
        ui->chat.is_open) {
        return reading.drive;
    }
    mouse_point(ui, ui->gamepad.pointer);
    if (!vec2_is_zero(reading.push)) {
        camera_pan(&ui->camera, reading.push);
    }
    for (int side = 0; side < 2; side++) {
        if (reading.has_pulled[side]) {
            pull_trigger(ui, side == 0);
        } else if (reading.has_let_go[side]) {
            if (ui->gamepad.pulled_for[side] < FACING_SECONDS || !ui->gamepad.has_pointed) {
                pointer_press(&ui->pointer);
            }
            mouse_release(ui);
        }
    }
    return reading.drive;
}
