// An Armoury as messages, and as JSON.
#pragma once

#include "protocol/codec/message.h"

#include <jansson.h>

// The gear and then the units are numbered from 0, up to the sum of their counts. The message has
// no label, and points into `figures`.
Message armoury_message(const Armoury *armoury, int index, int32_t figures[MAX_FIGURES]);

// Takes a `gear` or a `unit` from a peer. One that is out of turn is ignored.
void armoury_take(Armoury *armoury, const Message *message);

// The same two for a variant, which belongs to one map.
MapChange armoury_variant(const Armoury *armoury, uint32_t number, int32_t figures[MAX_FIGURES]);
void armoury_take_variant(Armoury *armoury, const MapChange *change);

// {"units", "weapons", "items"}, as in units.json but with every figure.
json_t *json_from_armoury(const Armoury *armoury);
