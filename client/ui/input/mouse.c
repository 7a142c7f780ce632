#include "client/ui/input/mouse.h"

#include "client/ui/play/aiming.h"
#include "client/ui/play/clicks.h"
#include "client/ui/play/orders.h"

#define DRAG_LINES 0.4f   // the pointer must move this far for a click to be a drag
#define FACING_LINES 1.2f // and this far to give a facing

static void finish_selecting(Ui *ui) {
    bool dragged =
        !vec2_within(ui->pointer.at, ui->pointer.drag_start, DRAG_LINES * ui->fonts.line);
    Vec2 end = camera_to_world(&ui->camera, ui->pointer.at);
    Vec2 start = dragged ? camera_to_world(&ui->camera, ui->pointer.drag_start) : end;
    const ViewEntity *squad[MAX_SQUAD_SOLDIERS];
    float margin = 0;
    for (int i = ui_list_squad(ui, squad) - 1; i >= 0; i--) {
        margin = float_max(margin, ui_radius_of(ui, squad[i]) + (dragged ? 0 : CLICK_MARGIN));
    }
    selection_pick(&ui->selection, &ui->session, &ui->playback, start, end, margin,
                   bindings_is_held(&ui->settings.bindings, ACTION_QUEUE));
}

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
    gamepad_set_in_use(&ui->gamepad, false);
    mouse_point(ui, vec2_scale(vec2((float)x, (float)y),
                               ui->window ? window_pixels_per_point(ui->window) : 1));
}

void mouse_point(Ui *ui, Vec2 at) {
    const Hotspot *spot = hotspots_find(&ui->hotspots, at);
    if (ui->pointer.drag == DRAG_PAN) {
        camera_pan(&ui->camera, vec2_sub(ui->pointer.at, at));
    }
    pointer_move(&ui->pointer, at);
    if (spot && spot->drags && ui->pointer.drag == DRAG_HOTSPOT) {
        ui_click(ui, spot);
    } else if (spot && !spot->text && !ui->gamepad.is_in_use && !ui->menu.awaits_key &&
               !(hotspots_focused(&ui->hotspots) && hotspots_focused(&ui->hotspots)->text)) {
        hotspots_focus_on(&ui->hotspots, spot);
    }
}

void mouse_begin_order(Ui *ui, bool fights) {
    Pointer *pointer = &ui->pointer;
    const Bindings *bindings = &ui->settings.bindings;
    pointer_press(pointer);
    pointer_drag_order(pointer, ui_pointer_in_world(ui),
                       fights || bindings_is_held(bindings, ACTION_MODIFY),
                       bindings_is_held(bindings, ACTION_QUEUE) || ui->tactics.code);
    if (pointer->is_queueing) {
        sparks_add_marker(&ui->sparks, pointer->ordered,
                          pointer->fights ? MARKER_ATTACK : MARKER_MOVE, ui->now);
    } else {
        orders_at_point(ui, pointer->ordered, vec2(0, 0), pointer->fights);
    }
}

void mouse_press(Ui *ui, int button) {
    Pointer *pointer = &ui->pointer;
    const Hotspot *spot = hotspots_find(&ui->hotspots, pointer->at);
    bool orders = button == SDL_BUTTON_RIGHT || (button == SDL_BUTTON_LEFT && pointer->is_armed);
    pointer_press(pointer);
    menu_await_key(&ui->menu, ACTION_COUNT);
    if (ui->tactics.aim && button == SDL_BUTTON_RIGHT) {
        tactics_stop_aiming(&ui->tactics);
    } else if (ui->tactics.aim && button == SDL_BUTTON_LEFT && !spot) {
        aiming_finish(ui, ui_pointer_in_world(ui),
                      bindings_is_held(&ui->settings.bindings, ACTION_MODIFY));
    } else if (orders && ui_has_world(ui) && !ui_only_watches(ui) &&
               (!spot || (spot->drags && ui_pointer_is_on_minimap(ui)))) {
        mouse_begin_order(ui, pointer->is_armed);
    } else if (spot && button == SDL_BUTTON_LEFT) {
        pointer_set_drag(pointer, spot->drags ? DRAG_HOTSPOT : DRAG_NONE);
        hotspots_focus_on(&ui->hotspots, spot);
        if (!spot->text) {
            ui_click(ui, spot);
        }
    } else if (!spot && ui_has_world(ui)) {
        pointer_set_drag(pointer, button == SDL_BUTTON_LEFT && !ui_only_watches(ui) ? DRAG_SELECT
                                                                                    : DRAG_PAN);
    }
}

void mouse_release(Ui *ui) {
    if (ui->pointer.drag == DRAG_SELECT) {
        finish_selecting(ui);
    } else if (ui->pointer.drag == DRAG_ORDER) {
        finish_order(ui);
    }
    pointer_set_drag(&ui->pointer, DRAG_NONE);
}
