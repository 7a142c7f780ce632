#include "client/ui/state/pointer.h"

void pointer_move(Pointer *pointer, Vec2 at) {
    pointer->at = at;
}

void pointer_press(Pointer *pointer) {
    pointer->drag_start = pointer->at;
}

void pointer_set_drag(Pointer *pointer, Drag drag) {
    pointer->drag = drag;
}

void pointer_drag_order(Pointer *pointer, Vec2 point, bool fights, bool is_queueing) {
    pointer->drag = DRAG_ORDER;
    pointer->ordered = point;
    pointer->fights = fights;
    pointer->is_queueing = is_queueing;
}

void pointer_set_armed(Pointer *pointer, bool is_armed) {
    pointer->is_armed = is_armed;
}
