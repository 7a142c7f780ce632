// Which server has a map, and which a player. All of it needs the lock.
#pragma once

#include "server/store/postgres/lease.h"

// Lets go of the players and the maps that the exchange name.
bool routing_let_go(Lease *lease, const Exchange *exchange, Error *error);

// Answers their map_requests and their joins.
bool routing_answer(Lease *lease, Exchange *exchange, Error *error);
