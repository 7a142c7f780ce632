// Reading a Sim from outside.
#pragma once

#include "server/sim/types.h"

Tick sim_tick(const Sim *sim);
const Rules *sim_rules(const Sim *sim);
const Armoury *sim_armoury(const Sim *sim);
const Nav *sim_nav(const Sim *sim);     // for the usual body, with every door open
const Tilemap *sim_map(const Sim *sim); // with shut doors as walls

// The map's name and its objects, every one of which is an entity. It has no tiles.
const Level *sim_level(const Sim *sim);

// Whether a soldier at the first point could see one at the second, past walls, doors and smoke.
bool sim_can_see(const Sim *sim, Vec2 from, Vec2 to);

bool sim_is_carrying(const Sim *sim, EntityId soldier); // any object

// Path search work done so far, in the units of the search_budget rule.
int64_t sim_search_work(const Sim *sim);

// How many searches are waiting or under way.
int sim_path_backlog(const Sim *sim);

// Gives each soldier and then each target in turn, dead ones too. Start `*cursor` at zero.
bool sim_next_body(const Sim *sim, int *cursor, BodyReport *report);

// False if the squad has no soldier of that rank.
bool sim_report_soldier(const Sim *sim, int squad, int rank, BodyReport *report);

// For server/sim itself: by the body's index.
BodyReport reports_on_body(const Sim *sim, int index);
