// Which server has a map, and which a player. All of it needs the lock.
#pragma once

#include "server/store/postgres/lease.h"

// Lets go of the players and the maps that the errands name.
bool routing_let_go(Lease *lease, const Errands *errands, Error *error);

// Answers their wishes and their knocks.
bool routing_answer(Lease *lease, Errands *errands, Error *error);
