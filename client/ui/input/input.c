#include "client/ui/input/input.h"

#include "client/ui/input/keyboard.h"
#include "client/ui/input/mouse.h"
#include "client/ui/input/pad.h"
#include "client/ui/play/orders.h"
#include "common/os/clock.h"

#define PAN_SCREENS 1.1f // a second
#define LONGEST_PUMPING (50 * MILLISECOND)

void input_take_event(Ui *ui, const SDL_Event *event) {
    if (event->type == SDL_QUIT) {
        menu_quit(&ui->menu);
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
        gamepad_open_any(&ui->gamepad);
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN) {
        pad_press(ui, event->cbutton.button);
    }
}

// Windows keeps the pump to itself while a window is dragged or sized, and meanwhile only has SDL
// report that it needs painting. That is the one chance to stay in touch with the server.
static int SDLCALL keep_in_touch(void *context, SDL_Event *event) {
    Ui *ui = context;
    if (event->type == SDL_WINDOWEVENT && ui->connection.transport &&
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

// Events stop at a change of sheet, so that the rest find the new one's hotspots.
void input_update(Ui *ui, float seconds) {
    Sheet sheet = ui->menu.sheet;
    bool was_chatting = ui->chat.is_open;
    bool had_keypad = keypad_is_open(&ui->keypad);
    pump_events(ui);
    for (SDL_Event event;
         ui->menu.sheet == sheet && ui->chat.is_open == was_chatting &&
         keypad_is_open(&ui->keypad) == had_keypad &&
         SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0;) {
        input_take_event(ui, &event);
    }
    bool may_type = ui->chat.is_open || menu_has_fields(&ui->menu);
    if (may_type != (bool)SDL_IsTextInputActive()) {
        (may_type ? SDL_StartTextInput : SDL_StopTextInput)();
    }
    bool has_keys = ui_has_world(ui) && !ui->chat.is_open && !menu_takes_keys(&ui->menu);
    Vec2 drive = vec2_add(pad_update(ui, seconds), keyboard_direction(ui, ACTION_FORWARD));
    Vec2 look = ui->hotspots.focusable_count ? vec2(0, 0) : keyboard_direction(ui, ACTION_PAN_UP);
    look = ui_only_watches(ui) ? vec2_add(look, drive) : look;
    if (has_keys && !vec2_is_zero(look)) {
        camera_pan(&ui->camera, vec2_scale(look, PAN_SCREENS * ui->camera.size.y * seconds));
    }
    if (ui_has_world(ui) && !ui_only_watches(ui)) {
        orders_steer(ui, has_keys ? vec2_unit(drive) : vec2(0, 0));
    }
}
