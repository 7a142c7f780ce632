// The left stick drives, the right one moves the pointer, and the triggers give orders there.
#include "client/ui/input.h"

#include <string.h>

#define DEAD_ZONE 0.25f
#define POINTER_SCREENS 1.0f // a second, at full tilt

static void press(Ui *ui, SDL_GameControllerButton button) {
    const Hotspot *focused = input_focused(ui);
    ui->uses_gamepad = true;
    if (focused && button == SDL_CONTROLLER_BUTTON_A) {
        focused->click(ui, focused->number);
    } else if (focused && (button == SDL_CONTROLLER_BUTTON_DPAD_UP ||
                           button == SDL_CONTROLLER_BUTTON_DPAD_DOWN)) {
        input_step_focus(ui, button == SDL_CONTROLLER_BUTTON_DPAD_UP ? -1 : 1);
    } else if (ui->sheet && button == SDL_CONTROLLER_BUTTON_B) {
        ui_act(ui, ACTION_MENU);
    } else {
        for (int action = 0; action < ACTION_COUNT; action++) {
            const char *name = action_row((Action)action)->button;
            if (name && SDL_GameControllerGetButtonFromString(name) == button) {
                ui_act(ui, (Action)action);
            }
        }
    }
}

static void open_any(Ui *ui) {
    SDL_GameControllerClose(ui->gamepad);
    ui->gamepad = NULL;
    for (int i = SDL_NumJoysticks() - 1; i >= 0 && !ui->gamepad; i--) {
        ui->gamepad = SDL_IsGameController(i) ? SDL_GameControllerOpen(i) : NULL;
    }
    ui->uses_gamepad &= ui->gamepad != NULL;
}

void gamepad_take_event(Ui *ui, const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERDEVICEADDED || event->type == SDL_CONTROLLERDEVICEREMOVED) {
        open_any(ui);
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN) {
        press(ui, event->cbutton.button);
    }
}

static float axis(const Ui *ui, SDL_GameControllerAxis which) {
    return (float)SDL_GameControllerGetAxis(ui->gamepad, which) / SDL_JOYSTICK_AXIS_MAX;
}

static Vec2 stick(const Ui *ui, SDL_GameControllerAxis x) {
    Vec2 lean = {axis(ui, x), axis(ui, x + 1)};
    return vec2_length(lean) < DEAD_ZONE ? vec2(0, 0) : lean;
}

Vec2 gamepad_update(Ui *ui, float seconds) {
    if (!ui->gamepad) {
        return vec2(0, 0);
    }
    Vec2 drive = stick(ui, SDL_CONTROLLER_AXIS_LEFTX);
    Vec2 aim = stick(ui, SDL_CONTROLLER_AXIS_RIGHTX);
    Vec2 size = ui->camera.size;
    ui->uses_gamepad |= !vec2_is_zero(drive) || !vec2_is_zero(aim);
    if (!ui->uses_gamepad) {
        ui->pad_pointer = vec2(0, 0);
    }
    Vec2 moved =
        vec2_along(ui->pad_pointer, aim, vec2_length(aim) * POINTER_SCREENS * size.y * seconds);
    ui->pad_pointer = vec2(float_clamp(moved.x, -size.x / 2, size.x / 2),
                           float_clamp(moved.y, -size.y / 2, size.y / 2));
    ui->pointer.at = ui->uses_gamepad ? vec2_along(ui->pad_pointer, size, 0.5f) : ui->pointer.at;
    for (int side = 0; side < 2; side++) {
        bool is_pulled =
            axis(ui, SDL_CONTROLLER_AXIS_TRIGGERLEFT + side) > (ui->triggers[side] ? 0.3f : 0.6f);
        if (is_pulled && !ui->triggers[side] && ui_has_world(ui) && !ui->sheet) {
            orders_at_point(ui, pointer_in_world(ui), vec2(0, 0), side == 0);
        }
        ui->triggers[side] = is_pulled;
    }
    return drive;
}
