#include "protocol/codec/level_pack.h"

#include "common/base/text.h"
#include "protocol/codec/compress.h"
#include "protocol/codec/message.h"

#include <string.h>

static Buffer pack_floats(const void *floats, size_t count) {
    Buffer packed = {0};
    for (size_t i = 0; i < count; i++, packed.size += sizeof(float)) {
        uint32_t bits;
        memcpy(&bits, (const char *)floats + i * sizeof bits, sizeof bits);
        bytes_write_le(buffer_reserve(&packed, sizeof bits), sizeof bits, bits);
    }
    return packed;
}

// Release with free().
static void *unpack_floats(Bytes packed) {
    float *floats = ALLOC(float, packed.size / sizeof(float));
    for (size_t i = 0; i < packed.size / sizeof(float); i++) {
        uint32_t bits = (uint32_t)bytes_read_le(packed.data + i * sizeof bits, sizeof bits);
        memcpy(&floats[i], &bits, sizeof bits);
        floats[i] = isfinite(floats[i]) ? floats[i] : 0;
    }
    return floats;
}

static void write_shape(const Outline *outline, Buffer *out) {
    Buffer points = pack_floats(outline->points, 2 * (size_t)outline->count);
    message_write(&(Message){.type = MESSAGE_SHAPE,
                             .shape = {(uint32_t)outline->corners, buffer_bytes(&points)}},
                  out);
    buffer_free(&points);
}

static void write_object(const LevelObject *object, LevelDetail detail, Buffer *out) {
    Message message = {.type = MESSAGE_OBJECT,
                       .object = {.at = object->at, .radius = object->radius}};
    TEXT_COPY(message.object.type, object->type);
    TEXT_COPY(message.object.name, object->name);
    message_write(&message, out);
    if (object->outline.count > 0) {
        write_shape(&object->outline, out);
    }
    message.type = MESSAGE_PROPERTY;
    for (int i = 0; detail == LEVEL_WHOLE && i < object->property_count; i++) {
        const Property *property = &object->properties[i];
        message.property =
            (PropertyRecord){text_bytes(property->name), text_bytes(property->value)};
        message_write(&message, out);
    }
    ShownValue shown = level_object_shown_value(object);
    if (detail != LEVEL_WHOLE && shown.text[0]) {
        message.property = (PropertyRecord){text_bytes(level_object_shown_property(object)),
                                            text_bytes(shown.text)};
        message_write(&message, out);
    }
}

void level_pack(const Level *level, LevelDetail detail, Buffer *out) {
    size_t tile_count = (size_t)level->width * (size_t)level->height;
    Buffer heights = pack_floats(level->heights, level->heights ? tile_count : 0);
    Buffer plain = {0};
    Message message = {.type = MESSAGE_LEVEL,
                       .level = {.width = (uint32_t)level->width,
                                 .height = (uint32_t)level->height,
                                 .tile_size = level->tile_size,
                                 .origin_column = level->origin_column,
                                 .origin_row = level->origin_row,
                                 .tiles = {level->tiles, tile_count},
                                 .heights = buffer_bytes(&heights)}};
    TEXT_COPY(message.level.name, level->name);
    message_write(&message, &plain);
    if (!vec2_is_zero(level->start)) {
        message_write(&(Message){MESSAGE_START, .start = level->start}, &plain);
    }
    for (int i = 0; i < level->object_count; i++) {
        write_object(&level->objects[i], detail, &plain);
    }
    for (int i = 0; detail == LEVEL_WHOLE && i < level->layer_count; i++) {
        message_write(&(Message){MESSAGE_LAYER_NAME, .layer_name = level->layers[i]}, &plain);
    }
    compress_append(buffer_bytes(&plain), out);
    buffer_free(&heights);
    buffer_free(&plain);
}

static bool read_level(const LevelRecord *record, Level *level, Error *error) {
    if (record->tiles.size != (size_t)record->width * record->height) {
        return FAIL(error, "a %ux%u map has %zu tiles", record->width, record->height,
                    record->tiles.size);
    }
    if (!level_set_size(level, record->width, record->height, record->tile_size, error)) {
        return false;
    }
    memcpy(level->tiles, record->tiles.data, record->tiles.size);
    if (record->heights.size == record->tiles.size * sizeof(float)) {
        level->heights = unpack_floats(record->heights);
    }
    TEXT_COPY(level->name, record->name);
    level->origin_column = record->origin_column;
    level->origin_row = record->origin_row;
    return true;
}

static bool read_property(const PropertyRecord *record, LevelObject *object, Error *error) {
    char *name = alloc_text_from(record->name);
    char *value = alloc_text_from(record->value);
    bool ok = level_object_set(object, name, value, error);
    free(name);
    free(value);
    return ok;
}

static bool read_shape(const ShapeRecord *record, LevelObject *object, Error *error) {
    Outline outline = {unpack_floats(record->points), (int)(record->points.size / sizeof(Vec2)),
                       (int)record->corners};
    bool ok = level_object_shape(object, outline, error);
    free(outline.points);
    return ok;
}

static bool read_record(const Message *message, Level *level, Error *error) {
    if (message->type == MESSAGE_LEVEL && !level->tiles) {
        return read_level(&message->level, level, error);
    }
    if (message->type == MESSAGE_START) {
        level->start = message->start;
        return true;
    }
    if (message->type == MESSAGE_LAYER_NAME) {
        level_add_layer(level, message->layer_name);
        return true;
    }
    if (message->type == MESSAGE_OBJECT) {
        const ObjectRecord *record = &message->object;
        LevelObject *object =
            level_add_object(level, record->type, record->name, record->at, error);
        if (object) {
            object->radius = record->radius;
        }
        return object;
    }
    if (message->type == MESSAGE_PROPERTY && level->object_count > 0) {
        return read_property(&message->property, &level->objects[level->object_count - 1], error);
    }
    if (message->type == MESSAGE_SHAPE && level->object_count > 0) {
        return read_shape(&message->shape, &level->objects[level->object_count - 1], error);
    }
    return FAIL(error, "a %s message is out of place", message_name(message->type));
}

bool level_unpack(Bytes packed, Level *level, Error *error) {
    *level = (Level){0};
    Buffer plain = {0};
    Reader *reader = reader_create(FROM_FILE);
    bool ok = decompress(packed, MAX_FILE_BYTES, &plain, error);
    for (Bytes rest = buffer_bytes(&plain); ok && rest.size > 0;) {
        Message message;
        ok = reader_next(reader, &rest, &message, error) && read_record(&message, level, error);
    }
    ok = ok && (level->tiles || FAIL(error, "there are no tiles"));
    reader_destroy(reader);
    buffer_free(&plain);
    if (!ok) {
        level_free(level);
    }
    return ok || FAIL_AT(error, "the map");
}
