// The keyboard and the mouse.
#include "client/ui/input.h"

#include "client/ui/palette.h"
#include "common/base/text.h"

#include <string.h>

#define DRAG_LINES 0.4f    // the pointer must move this far for a click to be a drag
#define FACING_LINES 1.2f  // and this far to give a facing
#define CLICK_MARGIN 0.25f // in units, round a body
#define PAN_SCREENS 1.1f   // a second

const Hotspot *input_focused(const Ui *ui) {
    for (int i = 0, number = 0; i < ui->hotspot_count; i++) {
        if (ui->hotspots[i].takes_focus && number++ == ui->focus) {
            return &ui->hotspots[i];
        }
    }
    return NULL;
}

void input_step_focus(Ui *ui, int step) {
    ui->focus = (ui->focus + step + ui->focusable_count) % int_max(1, ui->focusable_count);
}

// The one drawn last is on top.
static const Hotspot *hotspot_at(const Ui *ui, Vec2 at) {
    for (int i = ui->hotspot_count - 1; i >= 0; i--) {
        const Hotspot *spot = &ui->hotspots[i];
        if (at.x >= spot->low.x && at.y >= spot->low.y && at.x < spot->high.x &&
            at.y < spot->high.y) {
            return spot;
        }
    }
    return NULL;
}

static void focus_on(Ui *ui, const Hotspot *spot) {
    for (int i = 0, number = 0; spot && spot->takes_focus && i < ui->hotspot_count; i++) {
        ui->focus = spot == &ui->hotspots[i] ? number : ui->focus;
        number += ui->hotspots[i].takes_focus;
    }
}

static void finish_selecting(Ui *ui) {
    bool dragged = !vec2_within(ui->pointer.at, ui->pointer.drag_start, DRAG_LINES * ui->line);
    Vec2 end = camera_to_world(&ui->camera, ui->pointer.at);
    Vec2 start = dragged ? camera_to_world(&ui->camera, ui->pointer.drag_start) : end;
    float margin = ui->session.welcome.soldier_radius + (dragged ? 0 : CLICK_MARGIN);
    selection_pick(&ui->selection, &ui->session, &ui->playback, start, end, margin,
                   bindings_is_held(&ui->settings.bindings, ACTION_QUEUE));
}

// The order went when the button went down. A drag gives it again, with a facing; a queued one
// waited, since it could not be taken back.
static void finish_order(Ui *ui) {
    Pointer *pointer = &ui->pointer;
    bool has_facing = !vec2_within(pointer->at, pointer->drag_start, FACING_LINES * ui->line);
    if (has_facing || pointer->is_queueing) {
        orders_at_point(ui, pointer->ordered,
                        has_facing ? vec2_direction(pointer->drag_start, pointer->at) : vec2(0, 0),
                        pointer->fights);
    }
}

static void press(Ui *ui, int button) {
    Pointer *pointer = &ui->pointer;
    const Hotspot *spot = hotspot_at(ui, pointer->at);
    bool orders = button == SDL_BUTTON_RIGHT || (button == SDL_BUTTON_LEFT && pointer->is_armed);
    pointer->drag_start = pointer->at;
    if (orders && ui_has_world(ui) && !ui_only_watches(ui) &&
        (!spot || (spot->drags && pointer_is_on_minimap(ui)))) {
        pointer->drag = DRAG_ORDER;
        pointer->ordered = pointer_in_world(ui);
        pointer->fights =
            pointer->is_armed || bindings_is_held(&ui->settings.bindings, ACTION_MODIFY);
        pointer->is_queueing = bindings_is_held(&ui->settings.bindings, ACTION_QUEUE);
        if (pointer->is_queueing) {
            sparks_add_marker(&ui->sparks, pointer->ordered,
                              pointer->fights ? MARKER_ATTACK : MARKER_MOVE, ui->now);
        } else {
            orders_at_point(ui, pointer->ordered, vec2(0, 0), pointer->fights);
        }
    } else if (spot && button == SDL_BUTTON_LEFT) {
        pointer->drag = spot->drags ? DRAG_HOTSPOT : DRAG_NONE;
        focus_on(ui, spot);
        if (spot->click && !spot->text) {
            spot->click(ui, spot->number);
        }
    } else if (!spot && ui_has_world(ui)) {
        pointer->drag = button == SDL_BUTTON_LEFT && !ui_only_watches(ui) ? DRAG_SELECT : DRAG_PAN;
    }
}

static void release(Ui *ui) {
    if (ui->pointer.drag == DRAG_SELECT) {
        finish_selecting(ui);
    } else if (ui->pointer.drag == DRAG_ORDER) {
        finish_order(ui);
    }
    ui->pointer.drag = DRAG_NONE;
}

static void pan(Ui *ui, Vec2 pixels) {
    camera_look_at(&ui->camera,
                   vec2_along(ui->camera.centre, pixels, 1 / ui->camera.pixels_per_unit),
                   tilemap_extent(&ui->session.map));
}

static void move_pointer(Ui *ui, int x, int y) {
    Vec2 at =
        vec2_scale(vec2((float)x, (float)y), ui->window ? window_pixels_per_point(ui->window) : 1);
    const Hotspot *spot = hotspot_at(ui, at);
    if (ui->pointer.drag == DRAG_PAN) {
        pan(ui, vec2_sub(ui->pointer.at, at));
    }
    ui->pointer.at = at;
    ui->uses_gamepad = false;
    if (spot && spot->drags && ui->pointer.drag == DRAG_HOTSPOT) {
        spot->click(ui, spot->number);
    } else if (spot && !spot->text && !(input_focused(ui) && input_focused(ui)->text)) {
        focus_on(ui, spot);
    }
}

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

static void take_key(Ui *ui, const SDL_KeyboardEvent *event) {
    SDL_Scancode key = event->keysym.scancode;
    const Hotspot *focused = input_focused(ui);
    ui->uses_gamepad = false;
    if (focused && (key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_KP_ENTER)) {
        if (!event->repeat) {
            focused->click(ui, focused->number);
        }
    } else if (focused &&
               (key == SDL_SCANCODE_UP || key == SDL_SCANCODE_DOWN || key == SDL_SCANCODE_TAB)) {
        input_step_focus(ui, key == SDL_SCANCODE_UP || (event->keysym.mod & KMOD_SHIFT) ? -1 : 1);
    } else if (ui->is_chatting && key == SDL_SCANCODE_ESCAPE) {
        ui->is_chatting = false;
    } else if (!(focused && focused->text && edit_field(focused, &event->keysym)) &&
               !event->repeat) {
        ui_act(ui, bindings_find(&ui->settings.bindings, key));
    }
}

void input_take_event(Ui *ui, const SDL_Event *event) {
    const Hotspot *focused = input_focused(ui);
    if (event->type == SDL_QUIT) {
        ui->quits = true;
    } else if (event->type == SDL_MOUSEMOTION) {
        move_pointer(ui, event->motion.x, event->motion.y);
    } else if (event->type == SDL_MOUSEBUTTONDOWN) {
        move_pointer(ui, event->button.x, event->button.y);
        press(ui, event->button.button);
    } else if (event->type == SDL_MOUSEBUTTONUP) {
        release(ui);
    } else if (event->type == SDL_MOUSEWHEEL) {
        camera_zoom(&ui->camera, event->wheel.y);
    } else if (event->type == SDL_KEYUP) {
        ui->settings.bindings.is_down[event->key.keysym.scancode] = false;
    } else if (event->type == SDL_KEYDOWN) {
        ui->settings.bindings.is_down[event->key.keysym.scancode] = true;
        take_key(ui, &event->key);
    } else if (event->type == SDL_TEXTINPUT && focused && focused->text) {
        type_text(focused, event->text.text);
    } else {
        gamepad_take_event(ui, event);
    }
}

// The four are in the order up, left, down, right.
static Vec2 held_direction(const Ui *ui, Action up) {
    Vec2 sum = {0, 0};
    for (int i = 0; i < 4; i++) {
        sum = vec2_along(sum, vec2_compass(12 - 4 * i),
                         bindings_is_held(&ui->settings.bindings, up + (Action)i));
    }
    return vec2_unit(sum);
}

// Events stop at a change of sheet, so that the rest find the new one's hotspots.
void input_update(Ui *ui, float seconds) {
    Sheet sheet = ui->sheet;
    bool was_chatting = ui->is_chatting;
    for (SDL_Event event;
         ui->sheet == sheet && ui->is_chatting == was_chatting && SDL_PollEvent(&event);) {
        input_take_event(ui, &event);
    }
    bool may_type = ui->is_chatting || ui->sheet == SHEET_JOIN || ui->sheet == SHEET_START;
    if (may_type != (bool)SDL_IsTextInputActive()) {
        (may_type ? SDL_StartTextInput : SDL_StopTextInput)();
    }
    bool has_keys = ui_has_world(ui) && !ui->is_chatting && ui->sheet != SHEET_MENU;
    Vec2 drive = vec2_add(gamepad_update(ui, seconds), held_direction(ui, ACTION_FORWARD));
    Vec2 look = ui->focusable_count ? vec2(0, 0) : held_direction(ui, ACTION_PAN_UP);
    look = ui_only_watches(ui) ? vec2_add(look, drive) : look;
    if (has_keys && !vec2_is_zero(look)) {
        pan(ui, vec2_scale(look, PAN_SCREENS * ui->camera.size.y * seconds));
    }
    if (ui_has_world(ui) && !ui_only_watches(ui)) {
        orders_steer(ui, has_keys ? vec2_unit(drive) : vec2(0, 0));
    }
}
