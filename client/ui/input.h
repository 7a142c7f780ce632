// From devices to actions and orders.
#pragma once

#include "client/ui/ui.h"

// input.c: takes every waiting event, and then what is being held.
void input_update(Ui *ui, float seconds);
void input_take_event(Ui *ui, const SDL_Event *event);

// The hotspot with the focus, or NULL. Stepping wraps round.
const Hotspot *input_focused(const Ui *ui);
void input_step_focus(Ui *ui, int step);

// gamepad.c. The second moves the pointer, and returns the way that the left stick leans.
void gamepad_take_event(Ui *ui, const SDL_Event *event);
Vec2 gamepad_update(Ui *ui, float seconds);

// orders.c. An order is for the selected soldiers, and is queued while that key is held.
bool orders_send(Ui *ui, Order order);
// Moves, attacks or uses, by what is at the point. `facing` may be zero.
void orders_at_point(Ui *ui, Vec2 point, Vec2 facing, bool fights);
void orders_steer(Ui *ui, Vec2 direction);
void orders_choose(Ui *ui, int answer);

// minimap.c: where in the world the pointer is, be it over the minimap or not.
Vec2 pointer_in_world(const Ui *ui);
bool pointer_is_on_minimap(const Ui *ui);
