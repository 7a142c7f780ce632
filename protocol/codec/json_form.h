// The JSON that scenarios, traces and the stdio bridge share.
// Functions that return a json_t give the caller a reference to it.
#pragma once

#include "protocol/codec/json_read.h"
#include "protocol/codec/message.h"
#include "protocol/types/goods.h"
#include "protocol/types/level.h"
#include "protocol/types/notes.h"

#include <stdio.h>

// Gives a MESSAGE_ORDER, MESSAGE_PRESS or MESSAGE_SAY. `other_keys` are those that the caller reads
// for itself.
bool json_read_order(const json_t *object, const char *other_keys, Message *message, Error *error);

// Indexed by go-code, from 1.
extern const char *const GO_CODE_NAMES[GO_CODES + 1];

// A number, a text or a table; and {name: that}.
json_t *json_from_note(const Note *note);
json_t *json_from_notes(const Notes *notes);

// {item: count}, less the kinds that have run out.
json_t *json_from_inventory(const Inventory *inventory);

// Printed as briefly as will read back to the same float: 0.1, and not 0.100000001.
json_t *json_from_float(float value);
double float_briefly(float value); // the number that it holds
json_t *json_from_point(Vec2 point);
json_t *json_from_object(const Level *level, const LevelObject *object);

// {"map", "width", "height", "tile_size", "tiles"}. The last has a row of text for each row of
// tiles: # wall, = low, . anything else.
json_t *json_from_ground(const Level *level);
static inline char tile_letter(uint32_t tile) {
    return ".#=.#"[tile < 4 ? tile : 4];
}

// Compact, and empty if it cannot be written. Releases `value`.
Buffer json_to_buffer(json_t *value);

// Writes one line and releases `value`. False if the stream has failed.
bool json_write_line(json_t *value, FILE *stream);
