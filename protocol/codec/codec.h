// protocol/codec: the protocol's types as bytes and as JSON. The only user of msgpack.
#pragma once

#include "protocol/codec/delta.h"     // a view as its difference from an earlier one
#include "protocol/codec/effects.h"   // shots, hits and plans as lists of numbers
#include "protocol/codec/history.h"   // the earlier views that deltas refer to
#include "protocol/codec/json_form.h" // orders, events and entities as JSON
#include "protocol/codec/json_lines.h"
#include "protocol/codec/json_read.h"  // reading JSON that people have typed
#include "protocol/codec/level_pack.h" // a map, compressed
#include "protocol/codec/message.h"    // every message, and reading and writing one
#include "protocol/codec/recording.h"  // the replay file
