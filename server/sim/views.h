// What each player may see of a Sim. Nothing reaches a client except through here.
#pragma once

#include "server/sim/sim.h"

// Works out each entity's wire form once a tick, for all the players who see it.
typedef struct Viewer {
    const Sim *sim;  // not owned
    View everything; // every entity, with no private fields and no fog, as of the last refresh
    int capacity;    // of that; it grows at a refresh if the Sim has
    uint32_t *slots; // of each of those, close together
    int *places;     // by body index: where it is in `everything`
    PointGrid grid;  // of the places of those that some players' side sees
    uint64_t *seen[MAX_TEAMS]; // by side: a bit for each of `everything`; NULL if it has no players
} Viewer;

Viewer viewer_make(const Sim *sim);
void viewer_free(Viewer *viewer);

// Call it after a step and before the functions below.
void viewer_refresh(Viewer *viewer);

// A body's entity, with its private fields, for a trace.
ViewEntity sim_entity_of(const Sim *sim, EntityId id);

// The same for each grenade and cloud in turn. Start `*cursor` at zero.
bool sim_next_grenade(const Sim *sim, int *cursor, ViewEntity *entity);

// Circles that cover VIEW_RADIUS round every soldier of a squad.
typedef struct Sight {
    uint32_t squad;
    int side;
    int count;
    Circle circles[MAX_SQUAD_SOLDIERS];
} Sight;

Sight sight_of_squad(const Sim *sim, uint32_t number);

// Has the processor load what a squad's view will need. Call it two squads ahead, and again when
// the squad is next.
void sight_fetch_ahead(const Sim *sim, uint32_t number, bool is_next);

bool sight_covers(const Sight *sight, Vec2 point);
bool sight_shows_event(const Sight *sight, const Event *event);

// The first is never zero, and changes whenever the second may have, but for the sight's moving.
uint32_t sim_contacts_version(const Sim *sim);
void sight_list_contacts(const Sim *sim, const Sight *sight, Contacts *contacts);

// Clears `count` marks, and sets those of the points in a sight that is drawn in to `scale`.
// Returns how many it set, counting one that is in two circles twice.
int sight_mark(const Sight *sight, float scale, const PointGrid *grid, uint64_t *marks, int count);

// Takes out of an event whoever the fog hides from a side. False if that leaves nothing to tell.
bool event_pass_through_fog(Event *event, int side);

// The slots of what is in sight, in order. If that is more than there is room for, the sight is
// drawn in until they fit; the squad's own soldiers are always there. Returns how many.
int viewer_list(const Viewer *viewer, const Sight *sight, uint32_t slots[MAX_VIEW_ENTITIES]);

// Those soldiers, with their private fields. Returns how many.
int viewer_list_own(const Viewer *viewer, const Sight *sight, ViewEntity own[MAX_SQUAD_SOLDIERS]);

// The two together, as a view whose array has room for MAX_VIEW_ENTITIES.
void viewer_look(const Viewer *viewer, const Sight *sight, View *view);

// What the squad's soldiers mean to do. Returns how many plans it wrote.
int sim_squad_plans(const Sim *sim, uint32_t number, SoldierPlan plans[MAX_SQUAD_SOLDIERS]);
