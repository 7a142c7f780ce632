#include "server/runner/changes.h"

#include <string.h>

#include "common/base/text.h"
#include "protocol/codec/armoury_form.h"

static bool exists(const Sim *sim, MapUpdate update) {
    return update.kind == UPDATE_VARIANT ? update.index < MAX_UNIT_ROWS
           : update.kind == UPDATE_TILE  ? update.index < sim_changed_tile_count(sim)
           : update.kind == UPDATE_LAYER ? sim_changed_layer(sim, update.index, &(bool){0}) != NULL
                                         : update.index < sim_level(sim)->object_count;
}

static bool differs(const Sim *sim, int side, MapUpdate update) {
    KnownTile tile =
        update.kind == UPDATE_TILE ? sim_changed_tile(sim, update.index, side) : (KnownTile){0};
    return update.kind == UPDATE_VARIANT
               ? update.index >= MAX_UNITS && sim_armoury(sim)->units[update.index].name[0]
           : update.kind == UPDATE_OBJECT ? sim_object_is_news(sim, update.index, side)
                                          : update.kind == UPDATE_LAYER || tile.now != tile.drawn;
}

bool changes_next(const Sim *sim, int side, MapUpdate *cursor, MapUpdate *update) {
    for (; cursor->kind < UPDATE_KIND_COUNT; *cursor = (MapUpdate){.kind = cursor->kind + 1}) {
        while (exists(sim, *cursor)) {
            *update = *cursor;
            cursor->index++;
            if (differs(sim, side, *update)) {
                return true;
            }
        }
    }
    return false;
}

bool changes_next_new(const Sim *sim, int side, int *cursor, MapUpdate *update) {
    int count;
    const MapUpdate *updates = sim_updates(sim, &count);
    while (*cursor < count) {
        *update = updates[(*cursor)++];
        if (update->sides >> side & 1) {
            return true;
        }
    }
    return false;
}

static void describe_object(const Sim *sim, int side, MapChange *change) {
    const LevelObject *object = &sim_level(sim)->objects[change->number];
    change->object.view = sim_object_view(sim, (int)change->number, side);
    if (!change->object.view.id) {
        return;
    }
    Vec2 low;
    Vec2 high;
    outline_bounds(&object->outline, &low, &high);
    change->object.type = object->type;
    change->object.name = object->name;
    change->object.key = object->key;
    change->object.size = vec2_sub(high, low);
    ShownValue shown = level_object_shown_value(object);
    TEXT_COPY(change->object.property, shown.text);
}

Message changes_describe(const Sim *sim, int side, MapUpdate update, uint32_t map_serial,
                         int32_t figures[MAX_FIGURES]) {
    Message message = {0};
    MapChange *change = memset(&message.change, 0, sizeof message.change);
    change->number = (uint32_t)update.index;
    if (update.kind == UPDATE_VARIANT) {
        message.type = MESSAGE_VARIANT;
        *change = armoury_variant(sim_armoury(sim), change->number, figures);
    } else if (update.kind == UPDATE_TILE) {
        KnownTile tile = sim_changed_tile(sim, update.index, side);
        message.type = MESSAGE_TILE;
        change->tile = (TileChange){(uint32_t)tile.x, (uint32_t)tile.y, tile.now};
    } else if (update.kind == UPDATE_LAYER) {
        message.type = MESSAGE_LAYER;
        change->layer.name = sim_changed_layer(sim, update.index, &change->layer.is_shown);
    } else {
        message.type = MESSAGE_OBJECT_VIEW;
        describe_object(sim, side, change);
    }
    change->map_serial = map_serial;
    return message;
}
