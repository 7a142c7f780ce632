// Where squads are: from the running world to the roster, and back.
#pragma once

#include "server/host/core.h"
#include "server/host/save/roster.h"

// Tells the roster where a squad is now.
void places_note(Roster *roster, const HostCore *core, int seat);
void places_note_all(Roster *roster, const HostCore *core, Slices slices);

// After a step: the same for those that have just come to another map.
void places_note_travellers(Roster *roster, const HostCore *core);

// Where a seat's squad is now. With no map yet, the place is as it was saved.
SavedPlayer places_describe(const Roster *roster, const HostCore *core, int seat);

// So that the seat keeps its team through a reload.
void places_note_team(HostCore *core, int seat);

// Puts the squad into the world there, with what its player carries.
void places_restore(const Roster *roster, HostCore *core, int seat, const SavedPlayer *place);
