// Squads coming onto the map and leaving it.
#pragma once

#include "server/sim/types.h"

// These are for between steps. Adding fails if the number is taken or there is no room for the
// soldiers. In a fresh Sim, soldiers' ids rise in the order that they are added.
bool sim_add_squad(Sim *sim, int number, const SquadDesc *desc);
// Shows it what the squad carries, which must stay where it is while the squad is here.
void sim_lend_inventory(Sim *sim, int number, const Inventory *inventory);
SquadDesc sim_describe_squad(const Sim *sim, int number);
void sim_remove_squad(Sim *sim, int number);
// Takes only the soldiers from `desc`, and gathers them where the leader is. False for no room.
bool sim_replace_soldiers(Sim *sim, int number, const SquadDesc *desc);
// It comes last, beside the leader. Zero if there is no room.
EntityId sim_add_soldier(Sim *sim, int number, const SoldierDesc *soldier);
void sim_remove_soldier(Sim *sim, int number, int rank); // not the only one
void squads_put_on_floor(Sim *sim, int soldier); // the nearest, when a wall has come where it is
void sim_halt_squad(Sim *sim, int number);
void sim_move_squad(Sim *sim, int number, Vec2 to); // at once, to free floor round that point
void squads_move(Sim *sim, int number, uint32_t members, Vec2 to); // only some, who have stopped
void sim_rescue_squad(Sim *sim, int number); // if an edit of the map has walled any of it in
bool sim_squad_is_near(const Sim *sim, int number, Vec2 point, float distance);

bool sim_squads_are_near(const Sim *sim, int first, int second, float distance); // and are friends

// For the next tick, those of the squad who are that near the point ignore targets.
void sim_keep_attention(Sim *sim, int number, Vec2 point, float distance);

// Finds the spawn of that name or, for an empty one, takes the usual ones in turn.
bool sim_take_spawn(Sim *sim, const char *name, Vec2 *at);

Vec2 sim_next_spawn(const Sim *sim);

// Has every system make room for that many more soldiers, so that no step need allocate.
void squads_make_room(Sim *sim, int soldiers);
