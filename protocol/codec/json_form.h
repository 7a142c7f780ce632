// The JSON that scenarios, traces and the stdio bridge share.
// Functions that return a json_t give the caller a reference to it.
#pragma once

#include "protocol/codec/json_read.h"
#include "protocol/codec/message.h"
#include "protocol/types/goods.h"
#include "protocol/types/level.h"

#include <stdio.h>

// Gives a MESSAGE_ORDER or a MESSAGE_SAY. `other_keys` are those that the caller reads for itself.
bool json_read_order(const json_t *object, const char *other_keys, Message *message, Error *error);

// Indexed by EventType.
extern const char *const EVENT_NAMES[EVENT_TYPE_COUNT];

// NULL for an event of a newer version.
json_t *json_from_event(const Event *event);

// Stands for an EVENT_DIALOGUE, which does not itself say what is said.
json_t *json_from_talk(uint32_t squad, const Talk *talk);

// {item: count}, less the kinds that have run out.
json_t *json_from_inventory(const Inventory *inventory);

// Printed as briefly as will read back to the same float: 0.1, and not 0.100000001.
json_t *json_from_float(float value);
json_t *json_from_point(Vec2 point);
json_t *json_from_object(const Level *level, const LevelObject *object);

// A soldier or a target, as a trace and a view list it.
typedef struct Listing {
    EntityId id;
    uint32_t kind;
    Vec2 at;
    int hp;
    int squad, team; // for a soldier
    bool is_own;     // if so, it has these two:
    uint32_t state, holding;
    const char *map; // if it is not the frame's
} Listing;

// A frame is {"tick", "map", "soldiers": [], "targets": []}.
json_t *json_frame(Tick tick, const char *map);
void json_frame_add(json_t *frame, const Listing *listing);

// Compact, and empty if it cannot be written. Releases `value`.
Buffer json_to_buffer(json_t *value);

// Writes one line and releases `value`. False if the stream has failed.
bool json_write_line(json_t *value, FILE *stream);
