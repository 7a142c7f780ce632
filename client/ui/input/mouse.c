#include "client/ui/input/mouse.h"

#include "client/ui/gui/widgets.h"
#include "client/ui/hud/minimap.h"
#include "client/ui/hud/tactics.h"
#include "client/ui/play/orders.h"
#include "client/ui/play/selection.h"
#include "client/ui/screens/menu.h"
#include "client/ui/world/course.h"
#include "client/ui/world/sparks.h"

#define FACING_LINES 1.2f // the pointer must move this far for a drag to give a facing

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

void mouse_move(Ui *ui, int x, int y) {
    ui->pointer.is_gamepad = false;
    mouse_point(ui, vec2_scale(vec2((float)x, (float)y),
                               ui->window ? window_pixels_per_point(ui->window) : 1));
}

void mouse_point(Ui *ui, Vec2 at) {
    const Hotspot *spot = hotspots_find(ui->hotspots, at);
    if (ui->pointer.drag == DRAG_PAN) {
        camera_pan(&ui->camera, vec2_sub(ui->pointer.at, at));
    }
    ui->pointer.at = at;
    if (spot && spot->drags && ui->pointer.drag == DRAG_HOTSPOT) {
        ui_click(ui, spot);
    } else if (spot && !spot->text && !ui->pointer.is_gamepad && !ui->menu->awaits_key &&
               !(hotspots_focused(ui->hotspots) && hotspots_focused(ui->hotspots)->text)) {
        hotspots_focus_on(ui->hotspots, spot);
    }
}

void mouse_begin_order(Ui *ui, bool fights) {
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

void mouse_press(Ui *ui, int button) {
    Pointer *pointer = &ui->pointer;
    const Hotspot *spot = hotspots_find(ui->hotspots, pointer->at);
    bool orders = button == SDL_BUTTON_RIGHT || (button == SDL_BUTTON_LEFT && pointer->is_armed);
    pointer->drag_start = pointer->at;
    menu_await_key(ui->menu, ACTION_COUNT);
    if (ui->tactics->aim && button == SDL_BUTTON_RIGHT) {
        ui->tactics->aim = AIM_NONE;
    } else if (ui->tactics->aim && button == SDL_BUTTON_LEFT && !spot) {
        aiming_finish(ui, ui_pointer_in_world(ui),
                      bindings_is_held(&ui->settings->bindings, ACTION_MODIFY));
    } else if (orders && ui_has_world(ui) && !ui_only_watches(ui) &&
               (!spot || (spot->drags && ui_pointer_is_on_minimap(ui)))) {
        mouse_begin_order(ui, pointer->is_armed);
    } else if (spot && button == SDL_BUTTON_LEFT) {
        pointer->drag = spot->drags ? DRAG_HOTSPOT : DRAG_NONE;
        hotspots_focus_on(ui->hotspots, spot);
        if (!spot->text) {
            ui_click(ui, spot);
        }
    } else if (!spot && ui_has_world(ui)) {
        pointer->drag = button == SDL_BUTTON_LEFT && !ui_only_watches(ui) ? DRAG_SELECT : DRAG_PAN;
    }
}

void mouse_release(Ui *ui) {
    if (ui->pointer.drag == DRAG_SELECT) {
        selection_finish_drag(ui);
    } else if (ui->pointer.drag == DRAG_ORDER) {
        finish_order(ui);
    }
    ui->pointer.drag = DRAG_NONE;
}

void draw_pointer(const Ui *ui) {
    const Pointer *pointer = &ui->pointer;
    Vec2 a = pointer->drag_start;
    Vec2 b = pointer->at;
    if (pointer->drag == DRAG_SELECT) {
        const Vec2 corners[] = {a, vec2(b.x, a.y), b, vec2(a.x, b.y), a};
        canvas_box(ui->canvas, a, b, faded(COLOUR_OWN, 0.12f));
        for (int i = 0; i < 4; i++) {
            canvas_line(ui->canvas, corners[i], corners[i + 1], 1, COLOUR_OWN);
        }
    } else if (pointer->drag == DRAG_ORDER && !vec2_within(a, b, ui->fonts.line)) {
        Vec2 place = camera_to_pixels(&ui->camera, pointer->ordered);
        Vec2 tip = vec2_add(place, vec2_sub(b, a));
        canvas_line(ui->canvas, place, tip, 0.1f * ui->fonts.line, COLOUR_OWN);
        draw_arrow(ui->canvas, (Circle){tip, 0.45f * ui->fonts.line}, vec2_direction(a, b),
                   COLOUR_OWN);
    }
    for (int arm = 0; (pointer->is_armed || ui->tactics->aim || ui->pointer.is_gamepad) && arm < 4;
         arm++) {
        Vec2 out = vec2_scale(vec2_compass(4 * arm), ui->fonts.line);
        canvas_line(ui->canvas, vec2_along(b, out, 0.3f), vec2_along(b, out, 0.8f),
                    0.12f * ui->fonts.line, pointer->is_armed ? COLOUR_WARNING : COLOUR_TEXT);
    }
}
