#include "client/ui/input/touch.h"

#include "client/ui/gui/widgets.h"
#include "client/ui/hud/offers.h"
#include "client/ui/hud/panel/panel.h"
#include "client/ui/hud/tactics.h"
#include "client/ui/media/window.h"
#include "client/ui/play/act.h"
#include "client/ui/play/selection.h"
#include "client/ui/screens/menu.h"

#define SLACK_LINES 0.7f // that a finger may slip in a tap
#define PINCH_A_CLICK 1.15f
#define LINES_A_CLICK 2.0f // of the wheel
#define BUTTON_WIDTH 7.0f  // in lines

enum {
    HOLD_MILLISECONDS = 350
};

static void pretend(const Ui *ui, SDL_EventType type, int button, Vec2 at) {
    at = vec2_scale(at, 1 / (ui->window ? window_pixels_per_point(ui->window) : 1));
    SDL_Event event = {.button = {type, .which = SDL_TOUCH_MOUSEID, .button = (Uint8)button,
                                  .x = (int)at.x, .y = (int)at.y}};
    if (type == SDL_MOUSEMOTION) {
        event.motion = (SDL_MouseMotionEvent){type, .which = SDL_TOUCH_MOUSEID, .x = (int)at.x,
                                              .y = (int)at.y};
    }
    SDL_PushEvent(&event);
}

// Whether the right button, there, would give an order and do nothing else.
static bool may_order(const Ui *ui, Vec2 at) {
    return ui_has_world(ui) && !ui_only_watches(ui) && !hotspots_find(ui->hotspots, at) &&
           !ui->tactics->aim && !ui->pointer.is_armed && !ui->offers->is_open &&
           !ui->planning->edit;
}

static void press(Ui *ui, const SDL_TouchFingerEvent *event, Vec2 at) {
    Touch *touch = ui->touch;
    if (touch->count == COUNT_OF(touch->fingers)) {
        return;
    }
    touch->fingers[touch->count++] = (Finger){event->fingerId, at, at};
    if (touch->count == 1) {
        touch->gesture = GESTURE_TAP;
        touch->began = event->timestamp;
        pretend(ui, SDL_MOUSEMOTION, 0, at);
    } else {
        ui->planning->edit = ui->pointer.drag == DRAG_PLAN ? EDIT_NONE : ui->planning->edit;
        ui->pointer.drag = DRAG_NONE;
        touch->gesture = touch->gesture == GESTURE_TAP ? GESTURE_TWO_TAP : GESTURE_PINCH;
        touch->spread = vec2_distance(touch->fingers[0].at, at);
    }
}

static void pinch(Ui *ui, Vec2 moved) {
    Touch *touch = ui->touch;
    float spread = vec2_distance(touch->fingers[0].at, touch->fingers[1].at);
    int clicks =
        (spread > touch->spread * PINCH_A_CLICK) - (spread * PINCH_A_CLICK < touch->spread);
    camera_pan(&ui->camera, vec2_scale(moved, -0.5f));
    if (clicks) {
        camera_zoom(&ui->camera, clicks);
        touch->spread = spread;
    }
}

static void move(Ui *ui, const SDL_TouchFingerEvent *event, Finger *finger, Vec2 at) {
    Touch *touch = ui->touch;
    Vec2 moved = vec2_sub(at, finger->at);
    bool has_slid = !vec2_within(at, finger->start, SLACK_LINES * ui->fonts.line);
    finger->at = at;
    if (touch->gesture == GESTURE_TAP && has_slid && ui_shows_panel(ui)) {
        touch->gesture = GESTURE_SCROLL;
    } else if (touch->gesture == GESTURE_TAP && has_slid) {
        bool orders =
            event->timestamp - touch->began >= HOLD_MILLISECONDS && may_order(ui, finger->start);
        touch->gesture = GESTURE_DRAG;
        pretend(ui, SDL_MOUSEBUTTONDOWN, orders ? SDL_BUTTON_RIGHT : SDL_BUTTON_LEFT,
                finger->start);
    } else if (touch->gesture == GESTURE_TWO_TAP && has_slid) {
        touch->gesture = GESTURE_PINCH;
    }
    if (touch->gesture == GESTURE_DRAG) {
        pretend(ui, SDL_MOUSEMOTION, 0, at);
    } else if (touch->gesture == GESTURE_SCROLL) {
        int clicks = (int)((at.y - finger->start.y) / (LINES_A_CLICK * ui->fonts.line));
        finger->start.y += (float)clicks * LINES_A_CLICK * ui->fonts.line;
        if (clicks && ui_shows_panel(ui)) {
            panel_turn_wheel(ui, clicks);
        }
    } else if (touch->gesture == GESTURE_PINCH && ui_has_world(ui)) {
        pinch(ui, moved);
    }
}

static void lift(Ui *ui, const SDL_TouchFingerEvent *event, Finger *finger) {
    Touch *touch = ui->touch;
    if (touch->gesture == GESTURE_TAP && event->timestamp - touch->began >= HOLD_MILLISECONDS &&
        may_order(ui, finger->start)) {
        touch->gesture = GESTURE_OVER;
        ui->pointer.at = finger->start;
        offers_open(ui);
    } else if (touch->gesture == GESTURE_TAP) {
        bool orders =
            may_order(ui, finger->start) &&
            !selection_find_soldier(ui, camera_to_world(&ui->camera, finger->start), CLICK_MARGIN);
        pretend(ui, SDL_MOUSEBUTTONDOWN, orders ? SDL_BUTTON_RIGHT : SDL_BUTTON_LEFT,
                finger->start);
    }
    if (touch->gesture == GESTURE_TAP || touch->gesture == GESTURE_DRAG) {
        pretend(ui, SDL_MOUSEBUTTONUP, 0, finger->at);
    } else if (touch->gesture == GESTURE_TWO_TAP) {
        ui->pointer.at = vec2_lerp(touch->fingers[0].at, touch->fingers[1].at, 0.5f);
        ui_act(ui, ACTION_PING);
    }
    touch->gesture = GESTURE_OVER;
    *finger = touch->fingers[--touch->count];
}

void touch_take_event(Ui *ui, const SDL_TouchFingerEvent *event) {
    Vec2 at = {event->x * ui->camera.size.x, event->y * ui->camera.size.y};
    Finger *finger = NULL;
    for (int i = 0; i < ui->touch->count; i++) {
        finger = ui->touch->fingers[i].id == event->fingerId ? &ui->touch->fingers[i] : finger;
    }
    if (event->type == SDL_FINGERDOWN && !finger) {
        press(ui, event, at);
    } else if (event->type == SDL_FINGERMOTION && finger) {
        move(ui, event, finger, at);
    } else if (event->type == SDL_FINGERUP && finger) {
        lift(ui, event, finger);
    }
}

void draw_touch_buttons(const Ui *ui) {
    static const struct {
        const char *key;
        Click click;
        int number;
    } BUTTONS[] = {{"menu.title", click_act, ACTION_MENU},
                   {"touch.commands", click_show, SHEET_COMMANDS}};
    float line = ui->fonts.line;
    for (int i = 0; ui->pointer.is_touch && i < COUNT_OF(BUTTONS); i++) {
        Vec2 size = {BUTTON_WIDTH * line, 2 * line};
        Vec2 at = {ui->camera.size.x - size.x - 0.5f * line,
                   ui->camera.size.y - (6.0f + CONTROL_PITCH * (float)(i + 1)) * line};
        canvas_box(ui->canvas, at, vec2_add(at, size), faded(COLOUR_PANEL, 0.9f));
        widget_centred_label(ui, (Column){{at.x, at.y + line / 2}, .width = size.x}, COLOUR_TEXT,
                             ui_words(ui, BUTTONS[i].key));
        hotspots_add(ui->hotspots, (Hotspot){at, vec2_add(at, size), BUTTONS[i].click,
                                             .number = BUTTONS[i].number});
    }
}
