// Recordings of format 1, as releases 0.1 and 0.2 wrote them, in today's terms. The messages that
// they lay out otherwise are at the end of schema.c. Their snapshots' checksums cover fewer fields,
// and are left unchecked, since each block of the file has one of its own.
#pragma once

#include "protocol/codec/message.h"
#include "protocol/types/armoury.h"

// Format 1 has a kind for soldiers with guns, and another for those with blades.
ViewEntity format1_entity(ViewEntity entity, bool has_armoury);

// As effect_read.
bool format1_read_effect(Ints *list, Tick now, Event *event);

// The two units of release 0.1.
void format1_make_armoury(const Format1Welcome *welcome, Armoury *armoury);
