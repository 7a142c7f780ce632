#include "client/ui/input/pad.h"

#include "client/ui/play/act.h"
#include "client/ui/play/aiming.h"
#include "client/ui/play/clicks.h"
#include "client/ui/play/orders.h"

void pad_press(Ui *ui, SDL_GameControllerButton button) {
    const Hotspot *focused = hotspots_focused(&ui->hotspots);
    gamepad_set_in_use(&ui->gamepad, true);
    int sideways =
        (button == SDL_CONTROLLER_BUTTON_DPAD_RIGHT) - (button == SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    if (focused && button == SDL_CONTROLLER_BUTTON_A) {
        ui_click(ui, focused);
    } else if (focused && (button == SDL_CONTROLLER_BUTTON_DPAD_UP ||
                           button == SDL_CONTROLLER_BUTTON_DPAD_DOWN)) {
        hotspots_step_focus(&ui->hotspots, button == SDL_CONTROLLER_BUTTON_DPAD_UP ? -1 : 1);
    } else if (sideways && (ui->tactics.has_focus || ui->menu.sheet)) {
        hotspots_step_focus(&ui->hotspots, sideways);
    } else if (sideways && ui->tactics.aim) {
        aiming_choose(ui, ui->tactics.aim, sideways);
    } else if ((ui->menu.sheet || aiming_is_under_way(ui)) && button == SDL_CONTROLLER_BUTTON_B) {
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

Vec2 pad_update(Ui *ui, float seconds) {
    GamepadReading reading = gamepad_read(&ui->gamepad, ui->camera.size, seconds);
    if (ui->gamepad.controller && ui->gamepad.is_in_use) {
        pointer_move(&ui->pointer, vec2_along(ui->gamepad.pointer, ui->camera.size, 0.5f));
    }
    for (int side = 0; side < 2; side++) {
        if (!reading.has_pulled[side] || !ui_has_world(ui) || ui->menu.sheet) {
            continue;
        }
        tactics_set_focus(&ui->tactics, false);
        if (ui->tactics.aim) {
            aiming_finish(ui, ui_pointer_in_world(ui), side == 0);
        } else {
            orders_at_point(ui, ui_pointer_in_world(ui), vec2(0, 0), side == 0);
        }
    }
    return reading.drive;
}
