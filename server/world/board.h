// What players are shown of the game as a whole: the objective and, from a script, news and scores.
#pragma once

#include "server/world/state.h"

// A board lasts as long as one loading of its map, and so does the script.
void board_open(World *world, int map);
void board_close(World *world, int map);
void board_run_script(World *world, int map);

// An announcement or an ending. False if there have been too many in this tick.
bool board_post(World *world, int map, Event event);

// For one team, or with NO_TEAM for all.
void board_set_aim(Board *board, int team, Aim aim);
void board_set_scores(Board *board, const Scores *scores);

// Which of a loaded map's `objective` objects is next.
void board_follow_map(World *world, int map);

// After a step.
void board_follow_objectives(World *world);

// For a squad that is on a map.
Aim board_aim(const World *world, int squad);

// Moves a marker that the squad cannot walk to, to the portal on the way. It is then only a point.
void board_guide(const World *world, int squad, Vec2 *marker, float *radius);
