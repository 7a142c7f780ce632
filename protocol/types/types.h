// protocol/types: the plain data that the simulation, the server and clients all speak of. Pure.
#pragma once

#include "protocol/types/armoury.h"
#include "protocol/types/event.h"  // what happened
#include "protocol/types/family.h" // the kinds of object
#include "protocol/types/goods.h"
#include "protocol/types/input.h"
#include "protocol/types/level.h"  // a map and its objects
#include "protocol/types/limits.h" // every limit that a peer or a file can meet
#include "protocol/types/notes.h"
#include "protocol/types/order.h"  // what a player asks of a squad
#include "protocol/types/status.h" // what reaches the simulation from outside
#include "protocol/types/view.h"   // what a player sees
