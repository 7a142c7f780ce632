#include "client/ui/state/marching.h"

#define STEER_REPEAT (150 * MILLISECOND)

void marching_set_shape(Marching *marching, Shape shape) {
    marching->shape = shape;
}

bool marching_steer(Marching *marching, Vec2 direction, Micros now) {
    bool has_turned = !vec2_within(direction, marching->steering, 0.2f);
    Micros since = now - marching->steered_at;
    bool is_due = (has_turned && since > STEER_REPEAT / 3) ||
                  (!vec2_is_zero(direction) && since > STEER_REPEAT);
    if (is_due) {
        marching->steering = direction;
        marching->steered_at = now;
    }
    return is_due;
}
