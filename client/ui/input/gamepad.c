#include "client/ui/input/gamepad.h"

#include "client/ui/gui/widgets.h"
#include "client/ui/hud/chat.h"
#include "client/ui/hud/minimap.h"
#include "client/ui/hud/tactics.h"
#include "client/ui/input/mouse.h"
#include "client/ui/play/act.h"
#include "client/ui/screens/keypad.h"
#include "client/ui/screens/menu.h"

#define FACING_SECONDS \
    0.35f // a shorter pull of a trigger gives no facing, however the pointer moves
#define DEAD_ZONE 0.25f
#define POINTER_SCREENS 1.0f // a second, at full tilt

typedef struct GamepadReading {
    Vec2 drive; // the way that the left stick leans
    Vec2 push;  // pixels that the pointer would have gone past the window's edge
    bool has_pulled[2], has_let_go[2]; // each trigger, since the last reading
} GamepadReading;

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
        keypad_close(ui->keypad, ui->hotspots);
        ui->chat->is_open = false;
    } else if ((unsigned)button < COUNT_OF(KEYS) && KEYS[button]) {
        press_keypad(ui, KEYS[button]);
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
    const Hotspot *focused = hotspots_focused(ui->hotspots);
    Vec2 way = way_of(button);
    bool is_in_menu = ui->tactics->has_focus || ui->menu->sheet || keypad_is_open(ui->keypad);
    ui->pointer.is_gamepad = true;
    if (ui->menu->awaits_key) {
        menu_await_key(ui->menu, ACTION_COUNT);
    } else if (focused && focused->text && button == SDL_CONTROLLER_BUTTON_A) {
        keypad_open(ui->keypad, ui->hotspots, focused);
    } else if (focused && button == SDL_CONTROLLER_BUTTON_A) {
        ui_click(ui, focused);
    } else if (focused && (way.y != 0 || (way.x != 0 && is_in_menu))) {
        ui_nudge(ui, focused, way);
    } else if (keypad_is_open(ui->keypad)) {
        press_on_keypad(ui, button);
    } else if (way.x != 0 && ui->tactics->aim) {
        aiming_choose(ui, ui->tactics->aim, (int)way.x);
    } else if (button == SDL_CONTROLLER_BUTTON_B &&
               (ui->menu->sheet || aiming_is_under_way(ui) || ui_is_talking(ui))) {
        ui_act(ui, ACTION_MENU);
    } else {
        press_for_action(ui, button);
    }
}

// On a panel it is a click, but on the minimap an order.
static void pull_trigger(Ui *ui, bool is_left) {
    const Hotspot *spot = hotspots_find(ui->hotspots, ui->pointer.at);
    bool is_on_map = !spot || !spot->click || (spot->click == minimap_look && !ui_only_watches(ui));
    ui->tactics->has_focus = false;
    if (ui->pointer.has_pointed && !is_on_map) {
        ui_click(ui, spot);
    } else if (ui->tactics->aim) {
        aiming_finish(ui, ui_pointer_in_world(ui), is_left);
    } else if (!ui_only_watches(ui)) {
        mouse_begin_order(ui, is_left);
    }
}

// The keypad and the latches are the gamepad's alone, and chat has no use for it without the first.
static void follow_hands(Ui *ui) {
    const Hotspot *focused = hotspots_focused(ui->hotspots);
    if (!ui->pointer.is_gamepad) {
        keypad_close(ui->keypad, ui->hotspots);
        bindings_set_latched(&ui->settings->bindings, ACTION_QUEUE, false);
        bindings_set_latched(&ui->settings->bindings, ACTION_MODIFY, false);
    } else if (ui->chat->is_open && focused && focused->text) {
        keypad_open(ui->keypad, ui->hotspots, focused);
    }
}

static float axis(const Gamepad *gamepad, SDL_GameControllerAxis which) {
    return (float)SDL_GameControllerGetAxis(gamepad->controller, which) / SDL_JOYSTICK_AXIS_MAX;
}

static Vec2 stick(const Gamepad *gamepad, SDL_GameControllerAxis x) {
    Vec2 lean = {axis(gamepad, x), axis(gamepad, x + 1)};
    return vec2_length(lean) < DEAD_ZONE ? vec2(0, 0) : lean;
}

// Once a frame. `size` is the window's, and `leader` a place in it.
static GamepadReading gamepad_read(Gamepad *gamepad, Pointer *pointer, Vec2 size, Vec2 leader,
                                   float seconds) {
    GamepadReading reading = {0};
    if (!gamepad->controller) {
        return reading;
    }
    reading.drive = stick(gamepad, SDL_CONTROLLER_AXIS_LEFTX);
    Vec2 aim = stick(gamepad, SDL_CONTROLLER_AXIS_RIGHTX);
    pointer->is_gamepad |= !vec2_is_zero(reading.drive) || !vec2_is_zero(aim);
    pointer->has_pointed = pointer->is_gamepad && (pointer->has_pointed || !vec2_is_zero(aim));
    Vec2 moved = !pointer->has_pointed
                     ? leader
                     : vec2_along(gamepad->pointer, aim,
                                  vec2_length(aim) * POINTER_SCREENS * size.y * seconds);
    gamepad->pointer = box_nearest((Box){{0, 0}, {size.x - 1, size.y - 1}}, moved);
    reading.push = pointer->has_pointed ? vec2_sub(moved, gamepad->pointer) : vec2(0, 0);
    for (int side = 0; side < 2; side++) {
        bool is_pulled = axis(gamepad, SDL_CONTROLLER_AXIS_TRIGGERLEFT + side) >
                         (gamepad->triggers[side] ? 0.3f : 0.6f);
        reading.has_pulled[side] = is_pulled && !gamepad->triggers[side];
        reading.has_let_go[side] = !is_pulled && gamepad->triggers[side];
        gamepad->pulled_for[side] =
            reading.has_pulled[side] ? 0 : gamepad->pulled_for[side] + seconds;
        gamepad->triggers[side] = is_pulled;
    }
    return reading;
}

Vec2 pad_update(Ui *ui, float seconds) {
    GamepadReading reading =
        gamepad_read(ui->gamepad, &ui->pointer, ui->camera.size,
                     camera_to_pixels(&ui->camera, ui->camera.subject), seconds);
    follow_hands(ui);
    if (!ui->gamepad->controller || !ui->pointer.is_gamepad || !ui_has_world(ui) ||
        ui->menu->sheet || ui->chat->is_open) {
        return reading.drive;
    }
    mouse_point(ui, ui->gamepad->pointer);
    if (!vec2_is_zero(reading.push)) {
        camera_pan(&ui->camera, reading.push);
    }
    for (int side = 0; side < 2; side++) {
        if (reading.has_pulled[side]) {
            pull_trigger(ui, side == 0);
        } else if (reading.has_let_go[side]) {
            if (ui->gamepad->pulled_for[side] < FACING_SECONDS || !ui->pointer.has_pointed) {
                ui->pointer.drag_start = ui->pointer.at;
            }
            mouse_release(ui);
        }
    }
    return reading.drive;
}

void gamepad_open_any(Gamepad *gamepad, Pointer *pointer) {
    gamepad_close(gamepad);
    for (int i = SDL_NumJoysticks() - 1; i >= 0 && !gamepad->controller; i--) {
        gamepad->controller = SDL_IsGameController(i) ? SDL_GameControllerOpen(i) : NULL;
    }
    pointer->is_gamepad &= gamepad->controller != NULL;
}

void gamepad_close(Gamepad *gamepad) {
    SDL_GameControllerClose(gamepad->controller);
    gamepad->controller = NULL;
}
