// The panel that a script shows each player, and the gauges that it shows a map.
#pragma once

#include "server/world/state.h"

// Takes the panel over, and stamps it. Unless it `is_new` it is the open one redrawn, and is
// dropped if that has been closed.
void panels_show(World *world, int squad, Panel panel, bool is_new);
void panels_close(World *world, int squad);

// Whether the player's panel offers that just now. If not, the player is told.
bool panels_allow(World *world, int squad, const Press *press);

// Tells the script, if it is allowed.
void panels_press(World *world, int squad, const Press *press);

// Closes it if the squad has walked away.
void panels_step(World *world, int squad);

// It replaces the one that has its kind, id and team, or with `is_shown` false removes that. False
// if there are too many.
bool panels_set_gauge(Board *board, const Widget *gauge, bool is_shown);

// In a language. Release each with panel_free. The gauges are those of a squad that is on that
// map or, with NO_SQUAD, of every team.
Panel panels_render(const World *world, int squad, const char *language);
Panel panels_render_gauges(const World *world, int map, int squad, const char *language);
Panel panels_render_labels(const World *world, int map, const char *language);
