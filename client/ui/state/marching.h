// How the squad was last told to march: in what shape, and steered which way.
#pragma once

#include "common/os/clock.h"
#include "protocol/types/order.h"

typedef struct Marching {
    Shape shape;
    Vec2 steering; // as last sent
    Micros steered_at;
} Marching;

void marching_set_shape(Marching *marching, Shape shape);

// Returns whether the server is to be told now. Steering lapses there unless it is repeated, so a
// lost connection stops the squad.
bool marching_steer(Marching *marching, Vec2 direction, Micros now);
