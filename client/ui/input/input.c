#include "client/ui/input/input.h"

#include "client/ui/gui/widgets.h"
#include "client/ui/hud/chat.h"
#include "client/ui/hud/minimap.h"
#include "client/ui/hud/offers.h"
#include "client/ui/hud/panel/panel.h"
#include "client/ui/hud/tactics.h"
#include "client/ui/input/touch.h"
#include "client/ui/media/window.h"
#include "client/ui/play/act.h"
#include "client/ui/play/orders.h"
#include "client/ui/play/selection.h"
#include "client/ui/screens/installing.h"
#include "client/ui/screens/keypad.h"
#include "client/ui/screens/menu.h"
#include "client/ui/screens/options.h"
#include "client/ui/world/course.h"
#include "client/ui/world/effects.h"

#define DRAG_LINES 0.4f               // the pointer must move this far for a click to be a drag
#define HOLD_TIME (350 * MILLISECOND) // after which a click offers what can be done there
#define FACING_LINES 1.2f             // the pointer must move this far for a drag to give a facing
#define FACING_SECONDS 0.35f          // a shorter pull gives no facing, however the pointer moves
#define DEAD_ZONE 0.25f
#define POINTER_SCREENS 1.0f // a second, at full tilt
#define PAN_SCREENS 1.1f     // a second
#define LONGEST_PUMPING (50 * MILLISECOND)

// The order went when the button went down. A drag gives it again, with a facing; a queued one
// waited, since it could not be taken back, and so did one with a go-code.
static void finish_order(Ui *ui) {
    const Pointer *pointer = &ui->pointer;
    bool has_facing = !vec2_within(pointer->at, pointer->drag_start, FACING_LINES * ui->fonts.line);
    if (has_facing || pointer->is_queueing) {
        orders_at_point(ui, pointer->ordered,
                        has_facing ? vec2_direction(pointer->drag_start, pointer->at) : vec2(0, 0),
                        pointer->fights);
    }
}

// A drag that began on a soldier, or on a step of the plan, is no box.
static void follow_drag(Ui *ui) {
    Pointer *pointer = &ui->pointer;
    if (pointer->drag == DRAG_SELECT && !pointer->has_slid &&
        !vec2_within(pointer->at, pointer->drag_start, DRAG_LINES * ui->fonts.line)) {
        pointer->has_slid = true;
        pointer->drag = planning_grab(ui, pointer->ordered) ? DRAG_PLAN : DRAG_SELECT;
    }
    planning_point(ui, camera_to_world(&ui->camera, pointer->at));
}

// For the mouse or the gamepad, in pixels.
static void mouse_point(Ui *ui, Vec2 at) {
    const Hotspot *spot = hotspots_find(ui->hotspots, at);
    if (ui->pointer.drag == DRAG_PAN) {
        camera_pan(&ui->camera, vec2_sub(ui->pointer.at, at));
    }
    ui->pointer.at = at;
    follow_drag(ui);
    if (spot && spot->drags && ui->pointer.drag == DRAG_HOTSPOT) {
        ui_click(ui, spot);
    } else if (spot && !spot->text && !ui->pointer.is_gamepad && !ui->menu->awaits_key &&
               !(hotspots_focused(ui->hotspots) && hotspots_focused(ui->hotspots)->text)) {
        hotspots_focus_on(ui->hotspots, spot);
    }
}

// `x` and `y` are as SDL reports them.
static void mouse_move(Ui *ui, Uint32 device, int x, int y) {
    ui->pointer.is_gamepad = false;
    ui->pointer.is_touch = device == SDL_TOUCH_MOUSEID;
    mouse_point(ui, vec2_scale(vec2((float)x, (float)y),
                               ui->window ? window_pixels_per_point(ui->window) : 1));
}

// As the right button does in the world. It goes on until the release, which may give a facing.
static void mouse_begin_order(Ui *ui, bool fights) {
    Pointer *pointer = &ui->pointer;
    const Bindings *bindings = &ui->settings->bindings;
    pointer->drag_start = pointer->at;
    pointer->drag = DRAG_ORDER;
    pointer->ordered = ui_pointer_in_world(ui);
    pointer->fights = fights || bindings_is_held(bindings, ACTION_MODIFY);
    pointer->is_queueing = bindings_is_held(bindings, ACTION_QUEUE) || ui->orders->code;
    if (pointer->is_queueing) {
        sparks_add_marker(ui->sparks, pointer->ordered,
                          pointer->fights ? MARKER_ATTACK : MARKER_MOVE, ui->now);
    } else {
        orders_at_point(ui, pointer->ordered, vec2(0, 0), pointer->fights);
    }
}

// Returns whether the click was taken up by something that was waiting for one.
static bool answer(Ui *ui, const Hotspot *spot, int button, bool all) {
    bool is_left = button == SDL_BUTTON_LEFT;
    if (ui->offers->is_open && !(spot && is_left)) {
        tactics_cancel(ui);
    } else if ((ui->tactics->aim || ui->planning->edit) && button == SDL_BUTTON_RIGHT) {
        ui->tactics->aim = AIM_NONE;
        ui->planning->edit = EDIT_NONE;
    } else if (ui->tactics->aim && is_left && !spot) {
        tactics_finish(ui, ui_pointer_in_world(ui), all);
    } else if (ui->planning->edit && is_left && !spot) {
        planning_finish(ui, ui_pointer_in_world(ui));
    } else {
        return false;
    }
    return true;
}

static void mouse_press(Ui *ui, int button) {
    Pointer *pointer = &ui->pointer;
    const Hotspot *spot = hotspots_find(ui->hotspots, pointer->at);
    bool orders = button == SDL_BUTTON_RIGHT || (button == SDL_BUTTON_LEFT && pointer->is_armed);
    pointer->drag_start = pointer->at;
    menu_await_key(ui->menu, ACTION_COUNT);
    if (answer(ui, spot, button, bindings_is_held(&ui->settings->bindings, ACTION_MODIFY))) {
        return;
    }
    if (orders && ui_has_world(ui) && !ui_only_watches(ui) &&
        (!spot || (spot->drags && ui_pointer_is_on_minimap(ui)))) {
        mouse_begin_order(ui, pointer->is_armed);
    } else if (spot && button == SDL_BUTTON_LEFT) {
        pointer->drag = spot->drags ? DRAG_HOTSPOT : DRAG_NONE;
        hotspots_focus_on(ui->hotspots, spot);
        if (!spot->text) {
            ui_click(ui, spot);
        } else if (pointer->is_touch) {
            keypad_open(ui->keypad, ui->hotspots, spot);
        }
    } else if (!spot && ui_has_world(ui)) {
        pointer->drag = button == SDL_BUTTON_LEFT && !ui_only_watches(ui) ? DRAG_SELECT : DRAG_PAN;
        pointer->ordered = camera_to_world(&ui->camera, pointer->at);
        pointer->pressed = ui->now;
        pointer->has_slid = false;
    }
}

// One who peeks or waits to breach stands so near to the door that its margin would hide it.
static bool means_a_subject(const Ui *ui, Vec2 point) {
    SubjectKind kind = subject_at(ui, point).kind;
    return kind && !selection_find_soldier(ui, point, kind == SUBJECT_STEP ? CLICK_MARGIN : 0);
}

static void mouse_release(Ui *ui) {
    Vec2 point = camera_to_world(&ui->camera, ui->pointer.at);
    if (ui->pointer.drag == DRAG_SELECT && !ui->pointer.has_slid && means_a_subject(ui, point)) {
        offers_open(ui);
    } else if (ui->pointer.drag == DRAG_SELECT) {
        selection_finish_drag(ui);
    } else if (ui->pointer.drag == DRAG_PLAN) {
        planning_finish(ui, point);
    } else if (ui->pointer.drag == DRAG_ORDER) {
        finish_order(ui);
    }
    ui->pointer.drag = DRAG_NONE;
}

void draw_pointer(const Ui *ui) {
    const Pointer *pointer = &ui->pointer;
    Vec2 a = pointer->drag_start;
    Vec2 b = pointer->at;
    if (pointer->drag == DRAG_SELECT && pointer->has_slid) {
        canvas_box(ui->canvas, a, b, faded(COLOUR_OWN, 0.12f));
        canvas_outline(ui->canvas, a, b, COLOUR_OWN);
    } else if (pointer->drag == DRAG_ORDER && !vec2_within(a, b, ui->fonts.line)) {
        Vec2 place = ui_pixel(ui, pointer->ordered);
        Vec2 tip = vec2_add(place, vec2_sub(b, a));
        canvas_line(ui->canvas, place, tip, 0.1f * ui->fonts.line, COLOUR_OWN);
        draw_arrow(ui->canvas, (Circle){tip, 0.45f * ui->fonts.line}, vec2_direction(a, b),
                   COLOUR_OWN);
    }
    for (int arm = 0; (pointer->is_armed || ui->tactics->aim || ui->planning->edit > EDIT_ROUTE ||
                       ui->pointer.is_gamepad) &&
                      arm < 4;
         arm++) {
        Vec2 out = vec2_scale(vec2_compass(4 * arm), ui->fonts.line);
        canvas_line(ui->canvas, vec2_along(b, out, 0.3f), vec2_along(b, out, 0.8f),
                    0.12f * ui->fonts.line, pointer->is_armed ? COLOUR_WARNING : COLOUR_TEXT);
    }
}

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

// Once the pointer has been moved, A is for what it is on. Only bare floor gives way to what the
// leader faces.
static bool means_the_pointer(const Ui *ui) {
    return ui->gamepad->has_aimed && ui_has_world(ui) && !ui_only_watches(ui) &&
           !ui->tactics->aim && !ui->planning->edit && !ui->menu->sheet && !ui_is_talking(ui) &&
           (!ui->session.status.prompt.key[0] ||
            subject_at(ui, camera_to_world(&ui->camera, ui->pointer.at)).kind);
}

static void gamepad_press(Ui *ui, SDL_GameControllerButton button) {
    const Hotspot *focused = hotspots_focused(ui->hotspots);
    Vec2 way = way_of(button);
    bool is_in_menu = ui->tactics->has_focus || ui->offers->is_open || ui->menu->sheet ||
                      keypad_is_open(ui->keypad) || ui_shows_panel(ui);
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
    } else if (button == SDL_CONTROLLER_BUTTON_A && means_the_pointer(ui)) {
        offers_open(ui);
    } else if (way.x != 0 && ui->tactics->aim) {
        tactics_choose(ui, ui->tactics->aim, (int)way.x);
    } else if (button == SDL_CONTROLLER_BUTTON_B && (ui->menu->sheet || tactics_is_under_way(ui) ||
                                                     ui_is_talking(ui) || ui_shows_panel(ui))) {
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
    } else if (!answer(ui, NULL, SDL_BUTTON_LEFT, is_left) && !ui_only_watches(ui)) {
        mouse_begin_order(ui, is_left);
    }
}

// The keypad and the latches are for a gamepad and for fingers, which cannot chat without the
// first.
static void follow_hands(Ui *ui) {
    const Hotspot *focused = hotspots_focused(ui->hotspots);
    if (!ui->pointer.is_gamepad && !ui->pointer.is_touch) {
        keypad_close(ui->keypad, ui->hotspots);
        ui->settings->bindings.is_latched[ACTION_QUEUE] = false;
        ui->settings->bindings.is_latched[ACTION_MODIFY] = false;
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

// Returns the pixels that the pointer would have gone past the window's edge.
static Vec2 move_pointer(Ui *ui, Vec2 aim, float seconds) {
    Pointer *pointer = &ui->pointer;
    Vec2 size = ui->camera.size;
    pointer->has_pointed = pointer->is_gamepad && (pointer->has_pointed || !vec2_is_zero(aim));
    Vec2 moved = !pointer->has_pointed
                     ? ui_pixel(ui, ui->camera.subject)
                     : vec2_along(ui->gamepad->pointer, aim,
                                  vec2_length(aim) * POINTER_SCREENS * size.y * seconds);
    ui->gamepad->pointer = box_nearest((Box){{0, 0}, {size.x - 1, size.y - 1}}, moved);
    return pointer->has_pointed ? vec2_sub(moved, ui->gamepad->pointer) : vec2(0, 0);
}

static void follow_trigger(Ui *ui, int side, float seconds, bool is_in_play) {
    Gamepad *gamepad = ui->gamepad;
    bool was_pulled = gamepad->triggers[side];
    bool is_pulled =
        axis(gamepad, SDL_CONTROLLER_AXIS_TRIGGERLEFT + side) > (was_pulled ? 0.3f : 0.6f);
    gamepad->triggers[side] = is_pulled;
    gamepad->pulled_for[side] = was_pulled ? gamepad->pulled_for[side] + seconds : 0;
    if (is_in_play && is_pulled && !was_pulled) {
        pull_trigger(ui, side == 0);
    } else if (is_in_play && was_pulled && !is_pulled) {
        if (gamepad->pulled_for[side] < FACING_SECONDS || !ui->pointer.has_pointed) {
            ui->pointer.drag_start = ui->pointer.at;
        }
        mouse_release(ui);
    }
}

// Once a frame. Returns the way that the left stick leans.
static Vec2 gamepad_update(Ui *ui, float seconds) {
    follow_hands(ui);
    if (!ui->gamepad->controller) {
        return vec2(0, 0);
    }
    Vec2 drive = stick(ui->gamepad, SDL_CONTROLLER_AXIS_LEFTX);
    Vec2 aim = stick(ui->gamepad, SDL_CONTROLLER_AXIS_RIGHTX);
    ui->pointer.is_gamepad |= !vec2_is_zero(drive) || !vec2_is_zero(aim);
    ui->gamepad->has_aimed = !vec2_is_zero(aim) || (ui->gamepad->has_aimed && vec2_is_zero(drive));
    Vec2 push = move_pointer(ui, aim, seconds);
    bool is_in_play =
        ui->pointer.is_gamepad && ui_has_world(ui) && !ui->menu->sheet && !ui->chat->is_open;
    if (is_in_play) {
        mouse_point(ui, ui->gamepad->pointer);
    }
    if (is_in_play && !vec2_is_zero(push)) {
        camera_pan(&ui->camera, push);
    }
    follow_trigger(ui, 0, seconds, is_in_play);
    follow_trigger(ui, 1, seconds, is_in_play);
    return drive;
}

// Call it whenever one is plugged in or pulled out.
static void gamepad_open_any(Gamepad *gamepad, Pointer *pointer) {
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
    ui->settings->bindings.is_down[key] = true;
    const Hotspot *focused = hotspots_focused(ui->hotspots);
    ui->pointer.is_gamepad = ui->pointer.is_touch = false;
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
        mouse_move(ui, event->motion.which, event->motion.x, event->motion.y);
    } else if (event->type == SDL_MOUSEBUTTONDOWN) {
        mouse_move(ui, event->button.which, event->button.x, event->button.y);
        mouse_press(ui, event->button.button);
    } else if (event->type == SDL_MOUSEBUTTONUP) {
        mouse_release(ui);
    } else if (event->type >= SDL_FINGERDOWN && event->type <= SDL_FINGERMOTION) {
        touch_take_event(ui, &event->tfinger);
    } else if (event->type == SDL_MOUSEWHEEL && ui_shows_panel(ui)) {
        panel_turn_wheel(ui, event->wheel.y);
    } else if (event->type == SDL_MOUSEWHEEL) {
        camera_zoom(&ui->camera, event->wheel.y);
    } else if (event->type == SDL_KEYUP) {
        ui->settings->bindings.is_down[event->key.keysym.scancode] = false;
    } else if (event->type == SDL_KEYDOWN) {
        keyboard_press(ui, &event->key);
    } else if (event->type == SDL_DROPFILE) {
        ui_install_world(ui, event->drop.file);
        SDL_free(event->drop.file);
    } else if (event->type == SDL_WINDOWEVENT &&
               event->window.event == SDL_WINDOWEVENT_FOCUS_GAINED) {
        ui_refresh_worlds(ui);
    } else if (event->type == SDL_TEXTINPUT) {
        keyboard_type(ui, event->text.text);
    } else if (event->type == SDL_CONTROLLERDEVICEADDED ||
               event->type == SDL_CONTROLLERDEVICEREMOVED) {
        gamepad_open_any(ui->gamepad, &ui->pointer);
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN) {
        gamepad_press(ui, event->cbutton.button);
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

// Events stop at a change of sheet, so that the rest find the new one's hotspots. They also wait
// while a connection opens or closes, which ends in such a change.
void input_update(Ui *ui, float seconds) {
    Sheet sheet = ui->menu->sheet;
    bool was_chatting = ui->chat->is_open;
    bool had_keypad = keypad_is_open(ui->keypad);
    bool had_offers = ui->offers->is_open;
    SDL_AddEventWatch(keep_in_touch, ui);
    SDL_PumpEvents();
    SDL_DelEventWatch(keep_in_touch, ui);
    for (SDL_Event event;
         ui->menu->sheet == sheet && ui->chat->is_open == was_chatting &&
         keypad_is_open(ui->keypad) == had_keypad && ui->offers->is_open == had_offers &&
         !connection_is_busy(&ui->connection) &&
         SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0;) {
        input_take_event(ui, &event);
    }
    if (ui->connection.is_leaving) {
        return;
    }
    if (ui->pointer.drag == DRAG_SELECT && !ui->pointer.has_slid &&
        ui->now > ui->pointer.pressed + HOLD_TIME &&
        !selection_find_soldier(ui, ui->pointer.ordered, CLICK_MARGIN)) {
        ui->pointer.drag = DRAG_NONE;
        offers_open(ui);
    }
    const Hotspot *focused = hotspots_focused(ui->hotspots);
    bool is_typing = ui->chat->is_open || (focused && focused->text);
    bool may_type = is_typing || menu_has_fields(ui->menu) ||
                    (ui_shows_panel(ui) && panel_find_kind(ui_panel(ui), WIDGET_FIELD));
    if (may_type != (bool)SDL_IsTextInputActive()) {
        (may_type ? SDL_StartTextInput : SDL_StopTextInput)();
    }
    bool has_keys = ui_has_world(ui) && !is_typing && !menu_takes_keys(ui->menu);
    Vec2 drive = vec2_add(gamepad_update(ui, seconds), keyboard_direction(ui, ACTION_FORWARD));
    Vec2 look = ui->hotspots->focusable_count ? vec2(0, 0) : keyboard_direction(ui, ACTION_PAN_UP);
    look = ui_only_watches(ui) ? vec2_add(look, drive) : look;
    if (has_keys && !vec2_is_zero(look)) {
        camera_pan(&ui->camera, vec2_scale(look, PAN_SCREENS * ui->camera.size.y * seconds));
    }
    if (ui_has_world(ui) && !ui_only_watches(ui)) {
        orders_steer(ui, has_keys ? vec2_unit(drive) : vec2(0, 0));
    }
}
