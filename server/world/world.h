// server/world: several maps running at once, and what outlasts them: flags, inventories, and who
// is where. It is as pure as a Sim. Two slow things are left to whoever drives it, who reports back
// with an input: building the maps that it asks for, and saving its claims.
//
// Each part uses only those below it:
//   panels     a script's panels and gauges, and what players press
//   board      objectives, and what a script shows
//   settling   what happens when the disk has answered
//   uses       what using an object does, and using, throwing or giving an item
//   drops      what the fallen leave
//   members     players' squads, and their travels between maps
//   teams      who is in which, and the server's own squads
//   deals      what scripts pay and save
//   dialogue   talking
//   claims     changes that wait for the disk before anyone hears of them
//   state      the inside of a World, and its events
//   phrases    the author's text in a player's language
//   atlas      what the author made
#pragma once

#include "common/base/findings.h"
#include "server/world/phrases.h"
#include "server/world/types.h"

// No map is loaded yet. Release with world_destroy.
World *world_create(const WorldDesc *desc);
void world_destroy(World *world);

// With its Sims, which are the caller's, but with no events. NULL if it has a script, or if one of
// them cannot be copied.
World *world_copy(const World *original, void *keeper);

const WorldDesc *world_desc(const World *world);
const Rules *world_rules(const World *world); // with the atlas's own
const Armoury *world_armoury(const World *world);

// A tick is its inputs, in order, and then a step. Any values are safe: an input that makes no
// sense is ignored, as is any order past the MAX_TICK_INPUTS of one tick.
void world_apply(World *world, const Input *input);
void world_step(World *world);

// The same, and those of its crew who have no map to step do chores that leave the world alone.
void world_step_beside(World *world, Chores meanwhile);

// The events of the last step that belong to no one map. They and their text are good until the
// next input or step, and while the Sims that ran in that step exist.
const Event *world_events(const World *world, int *count);
// Likewise what a map's script has announced. Its text is phrases, and `squad` may be EVERYONE.
const Event *world_announcements(const World *world, int map, int *count);

// What scripts had to tell the operator in the last step.
const Findings *world_complaints(const World *world);
int world_script_errors(const World *world); // in all its steps

// Why a map's script, or a function of it, no longer runs. NULL if all of it does.
const char *world_script_stoppage(const World *world, int map);

// Whether a squad has yet to come onto a map, or a script to hear of something.
bool world_is_catching_up(const World *world);

// Gives the events and news of each loaded map in turn, then the world's own, and then NULL. Start
// the cursor zeroed.
typedef struct EventCursor {
    int map, index;
} EventCursor;
const Event *world_next_event(const World *world, EventCursor *cursor);

Tick world_tick(const World *world);
uint64_t world_hash(const World *world);
const Flags *world_flags(const World *world);

// Takes `flags` over and gives back its own, however many there are. No claim may be waiting.
Flags world_swap_flags(World *world, Flags flags);

// Whether a squad is waiting for a map. If so, make a Sim from world_sim_desc and install it, or
// install NULL if that fails. The Sim stays the caller's, to destroy once world_sim stops giving
// it.
bool world_wants_map(const World *world, int map);
const Commission *world_commission(const World *world, int map);
SimDesc world_sim_desc(const WorldDesc *desc, const Level *level);
void world_install(World *world, int map, Sim *sim);
Sim *world_sim(const World *world, int map); // NULL if it is not loaded

// Sets a scene: a squad that is on a loaded map at once, exactly as described.
bool world_place(World *world, int squad, uint32_t account, int map, const SquadDesc *desc);

// NO_MAP for a squad that is absent, or still waiting for its first map.
int world_map_of(const World *world, int squad);
int world_bound_for(const World *world, int squad);       // the map that it waits for, or NO_MAP
const char *world_arrival(const World *world, int squad); // the spawn there; empty for the usual
const Inventory *world_inventory(const World *world, int squad);
int world_team_of(const World *world, int squad);
int world_side_of(const World *world, int squad);
const Notes *world_notes(const World *world);

// Has the processor load what is asked of a squad in every tick.
void world_fetch_ahead(const World *world, int squad);

// All their text is phrases. The squad must be on a map.
Talk world_talk(const World *world, int squad);
Aim world_aim(const World *world, int squad);
const Scores *world_scores(const World *world, int map);
const char *world_soldier_name(const World *world, int squad, int rank); // NULL for none

// Each changes when what it stands for may have: aims and scores, and the names of soldiers.
uint32_t world_board_version(const World *world, int map);
uint32_t world_names_version(const World *world, int squad);

// What scripts show, in a language. Release each with panel_free. The gauges are those of a squad
// that is on the map or, with a squad of -1, of every team; they change with the board's version.
Panel world_panel(const World *world, int squad, const char *language);
Panel world_gauges(const World *world, int map, int squad, const char *language);
Panel world_labels(const World *world, int map, const char *language);
uint32_t world_panel_version(const World *world, int squad);

// How a player has done since joining.
typedef struct PlayerFigures {
    int health; // of the whole squad, in hundredths
    int kills, points;
} PlayerFigures;

PlayerFigures world_standing(const World *world, int squad);

// Whether a script has asked for that player to be sent away.
bool world_has_kicked(const World *world, int squad);

// Whether the map's script has ended the game, and not started it again.
bool world_has_ended(const World *world, int map);
uint32_t world_round(const World *world, int map); // it changes at each of those

// The claims that wait for INPUT_COMMITTED, oldest first. NULL past the last.
const Deed *world_claim(const World *world, int index);
