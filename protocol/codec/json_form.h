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

// Indexed by go-code, from 1.
extern const char *const GO_CODE_NAMES[GO_CODES + 1];

// NULL for an event of a newer version.
json_t *json_from_event(const Event *event, const Armoury *armoury);

// Stands for an EVENT_DIALOGUE, which does not itself say what is said.
json_t *json_from_talk(uint32_t squad, const Talk *talk);

// {item: count}, less the kinds that have run out.
json_t *json_from_inventory(const Inventory *inventory);

// Printed as briefly as will read back to the same float: 0.1, and not 0.100000001.
json_t *json_from_float(float value);
json_t *json_from_point(Vec2 point);
json_t *json_from_object(const Level *level, const LevelObject *object);

// With what holds of it just now: "used" or "locked", and for a door "open" and what it "needs".
json_t *json_from_object_now(const Level *level, const LevelObject *object, ObjectState state);
json_t *json_from_prompt(const Level *level, const Prompt *prompt);

// An entity, as a trace and a view list it.
typedef struct Listing {
    ViewEntity entity;
    Vec2 at, facing; // as exactly as they are known
    bool is_own;     // so its private fields are told
    const char *map; // if it is not the frame's
} Listing;

// One of a view's, as seen by that squad's player.
Listing listing_of_entity(const ViewEntity *entity, uint32_t squad);

// A frame is {"tick", "map", "soldiers": [], "targets": [], "grenades": [], "clouds": []}.
json_t *json_frame(Tick tick, const char *map);
void json_frame_add(json_t *frame, const Listing *listing, const Armoury *armoury);

// The frame of a "view" line, as that squad's player has it.
json_t *json_from_view(const View *view, uint32_t squad, const char *map, const Armoury *armoury);

// {"map", "width", "height", "tile_size", "tiles"}. The last has a row of text for each row of
// tiles: # wall, = low, . anything else.
json_t *json_from_ground(const Level *level);

// Compact, and empty if it cannot be written. Releases `value`.
Buffer json_to_buffer(json_t *value);

// Writes one line and releases `value`. False if the stream has failed.
bool json_write_line(json_t *value, FILE *stream);
