#include "client/core/changes.h"

#include <string.h>

#include "common/base/text.h"
#include "protocol/codec/armoury_form.h"

void changes_begin(Session *session) {
    free(session->drawn_tiles);
    session->drawn_tiles = NULL;
    for (int i = 0; i < session->level.object_count; i++) {
        const LevelObject *object = &session->level.objects[i];
        session->status.objects[i] = (ObjectView){entity_id((uint32_t)(FIRST_OBJECT_SLOT + i), 0),
                                                  object->at, object->radius, .team = -1};
    }
    for (int row = MAX_UNITS; session->status.armoury && row < MAX_UNIT_ROWS; row++) {
        session->status.armoury->units[row].name[0] = '\0';
    }
}

static void take_tile(Session *session, const TileChange *tile) {
    int x = (int)tile->column;
    int y = (int)tile->row;
    if (x < session->level.width && y < session->level.height) {
        size_t count = (size_t)session->level.width * (size_t)session->level.height;
        session->drawn_tiles = session->drawn_tiles
                                   ? session->drawn_tiles
                                   : memcpy(ALLOC(uint8_t, count), session->level.tiles, count);
        session->level.tiles[y * session->level.width + x] = (uint8_t)tile->kind;
        tilemap_set(&session->map, x, y, (Tile)tile->kind);
        tilemap_set(&session->walls, x, y, (Tile)tile->kind);
        if (session->listener.on_tile) {
            session->listener.on_tile(session->listener.context, tile);
        }
    }
}

static void take_layer(Status *status, const MapChange *change) {
    int index = 0;
    while (index < status->layer_count &&
           !text_equal_folded(status->layers[index].name.text, change->layer.name)) {
        index++;
    }
    if (index < MAX_ART_LAYERS) {
        LayerSwitch *layer = index < status->layer_count
                                 ? &status->layers[index]
                                 : APPEND(status->layers, status->layer_count);
        TEXT_COPY(layer->name.text, change->layer.name);
        layer->is_shown = change->layer.is_shown;
    }
}

// One that was drawn on the map keeps its outline. What has gone leaves a place with no family.
static bool take_object(Session *session, const MapChange *change) {
    Level *level = &session->level;
    const ObjectView *view = &change->object.view;
    Error ignored;
    while (level->object_count <= (int)change->number) {
        level_add_object(level, "", "", vec2(0, 0), &ignored)->is_gone = true;
    }
    status_make_room(&session->status, level->object_count);
    LevelObject *object = &level->objects[change->number];
    bool was_a_door = object->family == FAMILY_DOOR;
    LevelObject fresh;
    if (view->id != session->status.objects[change->number].id) {
        if (!level_object_make(&fresh, view->id ? change->object.type : "",
                               view->id ? change->object.name : "", view->at, &ignored)) {
            return false;
        }
        level_object_free(object);
        *object = fresh;
    }
    session->status.objects[change->number] = *view;
    session->status.objects_version++;
    object->is_gone = !view->id;
    object->radius = view->radius;
    object->key = object->key ? object->key : alloc_text(change->object.key);
    level_object_move(object, view->at);
    level_object_set(object, level_object_shown_property(object), change->object.property,
                     &ignored);
    Vec2 low;
    Vec2 high;
    outline_bounds(&object->outline, &low, &high);
    if (!vec2_within(vec2_sub(high, low), change->object.size, 0.01f)) {
        level_object_size(object, change->object.size, &ignored);
    }
    return was_a_door || object->family == FAMILY_DOOR;
}

bool changes_take(Session *session, const Message *message) {
    const MapChange *change = &message->change;
    if (!session->has_map || change->map_serial != session->status.map_serial) {
        return false;
    }
    if (message->type == MESSAGE_VARIANT && status_has_armoury(&session->status)) {
        armoury_take_variant(session->status.armoury, change);
    } else if (message->type == MESSAGE_TILE) {
        take_tile(session, &change->tile);
    } else if (message->type == MESSAGE_LAYER) {
        take_layer(&session->status, change);
    }
    return message->type == MESSAGE_OBJECT_VIEW && take_object(session, change);
}
