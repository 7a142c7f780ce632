// What most systems of a Host work with: who is connected, and the game that they are in.
#pragma once

#include "server/host/game.h"
#include "server/host/instances.h"
#include "server/host/logbook.h"
#include "server/host/players/links.h"
#include "server/host/players/seats.h"

typedef struct HostCore {
    Micros now; // of this tick
    Logbook logbook;
    Links links;
    Seats seats;
    Game game;
    Instances instances;
    bool trusts_spectators;
} HostCore;

// To every player who is connected.
void core_broadcast(HostCore *core, const Message *message);

// Among rivals, any spectator could be one of the players looking over the enemy's shoulder.
static inline bool core_blindfolds(const HostCore *core, int seat) {
    return core->seats.players[seat].is_spectator && !core->trusts_spectators &&
           atlas_has_rivals(core->game.atlas);
}

static inline bool core_are_friends(const HostCore *core, int seat, int other) {
    return world_side_of(core->game.world, seat) == world_side_of(core->game.world, other) &&
           core_blindfolds(core, seat) == core_blindfolds(core, other);
}

// NULL while the squad waits for its first map.
static inline Instance *instance_of_seat(const HostCore *core, int seat) {
    int map = world_map_of(core->game.world, seat);
    return map == NO_MAP ? NULL : core->instances.by_map[map];
}
