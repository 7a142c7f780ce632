#include "common/base/text.h"
#include "protocol/codec/json_squad.h"
#include "protocol/codec/measure.h"
#include "protocol/codec/schema.h"

#include <msgpack.h>

// Enough for any packet, so that reading one never allocates.
enum {
    ZONE_BYTES = MAX_MESSAGE_BYTES * (sizeof(msgpack_object) + 8)
};

struct Reader {
    Source source;
    msgpack_zone zone;
    SavedSquad squad;
};

Reader *reader_create(Source source) {
    Reader *reader = ALLOC(Reader, 1);
    reader->source = source;
    if (!msgpack_zone_init(&reader->zone, ZONE_BYTES)) {
        abort();
    }
    return reader;
}

void reader_destroy(Reader *reader) {
    if (reader) {
        msgpack_zone_destroy(&reader->zone);
        free(reader);
    }
}

// Integers beyond 2^53 round, but are then far outside every range.
static bool as_integer(const msgpack_object *object, double *value) {
    bool positive = object->type == MSGPACK_OBJECT_POSITIVE_INTEGER;
    *value = positive ? (double)object->via.u64 : (double)object->via.i64;
    return positive || object->type == MSGPACK_OBJECT_NEGATIVE_INTEGER;
}

// The number that a field's range applies to. False if the object is of the wrong type.
static bool magnitude(const msgpack_object *object, FieldKind kind, double *value) {
    msgpack_object_type type = object->type;
    if (kind == FIELD_FLOAT && (type == MSGPACK_OBJECT_FLOAT32 || type == MSGPACK_OBJECT_FLOAT64)) {
        *value = object->via.f64;
    } else if (kind == FIELD_BOOL && type == MSGPACK_OBJECT_BOOLEAN) {
        *value = object->via.boolean;
    } else if ((kind == FIELD_TEXT || kind == FIELD_PROSE || kind == FIELD_SQUAD) &&
               type == MSGPACK_OBJECT_STR) {
        *value = object->via.str.size;
    } else if (kind == FIELD_BYTES && type == MSGPACK_OBJECT_BIN) {
        *value = object->via.bin.size;
    } else if ((kind == FIELD_INTS || kind == FIELD_IDS) && type == MSGPACK_OBJECT_ARRAY) {
        *value = object->via.array.size;
    } else {
        return kind <= FIELD_FLOAT && as_integer(object, value);
    }
    return true;
}

static bool read_list(const msgpack_object_array *array, int32_t *values, double least) {
    for (uint32_t i = 0; i < array->size; i++) {
        double value;
        if (!as_integer(&array->ptr[i], &value) || value < least || value > INT32_MAX) {
            return false;
        }
        values[i] = (int32_t)value;
    }
    return true;
}

static bool read_ints(Reader *reader, const msgpack_object_array *array, Ints *list) {
    int32_t *values = msgpack_zone_malloc(&reader->zone, (array->size + 1) * sizeof *values);
    *list = (Ints){values, .count = (int)array->size};
    return values && read_list(array, values, INT32_MIN);
}

static bool read_prose(Reader *reader, const msgpack_object_str *string, const char **prose) {
    char *copy = msgpack_zone_malloc(&reader->zone, string->size + 1);
    *prose = copy;
    if (copy) {
        memcpy(copy, string->size > 0 ? string->ptr : "", string->size);
        copy[string->size] = '\0';
    }
    return copy && text_is_prose(copy, string->size);
}

static bool store(Reader *reader, const msgpack_object *object, FieldKind kind, double number,
                  void *to) {
    switch (kind) {
    case FIELD_UINT:
        *(uint32_t *)to = (uint32_t)number;
        return true;
    case FIELD_INT:
        *(int32_t *)to = (int32_t)number;
        return true;
    case FIELD_FLOAT:
        *(float *)to = (float)number;
        return true;
    case FIELD_BOOL:
        *(bool *)to = object->via.boolean;
        return true;
    case FIELD_TEXT:
        if (object->via.str.size > 0) {
            memcpy(to, object->via.str.ptr, object->via.str.size);
        }
        return text_is_plain(to, object->via.str.size);
    case FIELD_PROSE:
        return read_prose(reader, &object->via.str, to);
    case FIELD_BYTES:
        *(Bytes *)to = (Bytes){(const uint8_t *)object->via.bin.ptr, object->via.bin.size};
        return true;
    case FIELD_INTS:
        return read_ints(reader, &object->via.array, to);
    case FIELD_IDS:
        *(uint32_t *)to = object->via.array.size;
        return read_list(&object->via.array, (int32_t *)to + 1, 0);
    case FIELD_SQUAD:
        reader->squad =
            json_read_squad((Bytes){(const uint8_t *)object->via.str.ptr, object->via.str.size});
        *(const SavedSquad **)to = &reader->squad;
        return true;
    case FIELD_UNUSED:
        break;
    }
    return false;
}

// `object` is NULL if the message ended before this field.
static bool read_field(Reader *reader, const msgpack_object *object, const Field *field,
                       Message *message, Error *error) {
    double number = 0;
    if (object && !magnitude(object, field->kind, &number)) {
        return FAIL(error, "%s is of the wrong type", field->name);
    }
    if (!(number >= field->least && number <= field->most)) { // NaN is in no range
        return FAIL(error, "%s%s is %.10g; it must be from %.10g to %.10g",
                    field->kind >= FIELD_TEXT ? "the length of " : "", field->name, number,
                    field->least, field->most);
    }
    static const msgpack_object NO_PROSE = {.type = MSGPACK_OBJECT_STR};
    object = !object && field->kind == FIELD_PROSE ? &NO_PROSE : object;
    return !object || store(reader, object, field->kind, number, (char *)message + field->offset) ||
           FAIL(error,
                field->kind <= FIELD_PROSE ? "%s has control characters or is not UTF-8"
                                           : "%s holds something that is not a 32-bit integer",
                field->name);
}

static bool read_fields(Reader *reader, const msgpack_object_array *array, const Schema *schema,
                        Message *message, Error *error) {
    if (!(schema->sources & reader->source)) {
        return FAIL(error, "a %s message cannot come from this side", schema->name);
    }
    for (uint32_t i = 0; i < (uint32_t)schema->field_count; i++) {
        const msgpack_object *object = i + 1 < array->size ? &array->ptr[i + 1] : NULL;
        if (schema->fields[i].kind != FIELD_UNUSED &&
            !read_field(reader, object, &schema->fields[i], message, error)) {
            return false;
        }
    }
    return true;
}

static bool unpack(Reader *reader, Bytes *input, msgpack_object *object, Error *error) {
    size_t size = measure_value(*input);
    size_t offset = 0;
    msgpack_zone_clear(&reader->zone);
    if (size == 0 || msgpack_unpack((const char *)input->data, size, &offset, &reader->zone,
                                    object) != MSGPACK_UNPACK_SUCCESS) {
        return FAIL(error, "a message is cut short or is not msgpack");
    }
    *input = bytes_after(*input, size);
    return (object->type == MSGPACK_OBJECT_ARRAY && object->via.array.size > 0 &&
            object->via.array.ptr[0].type == MSGPACK_OBJECT_POSITIVE_INTEGER) ||
           FAIL(error, "a message is not an array that starts with its type");
}

bool reader_next(Reader *reader, Bytes *input, Message *message, Error *error) {
    memset(message, 0, sizeof *message);
    msgpack_object object;
    if (!unpack(reader, input, &object, error)) {
        return false;
    }
    uint64_t type = object.via.array.ptr[0].via.u64;
    const Schema *schema = (reader->source & FROM_FORMAT_1 ? schema_in_format_1 : schema_of)(type);
    if (!schema) {
        return FAIL(error, "there is no message of type %llu", (unsigned long long)type);
    }
    message->type = (MessageType)type;
    if (type >= MESSAGE_INPUT) {
        message->input.kind = (uint32_t)(type - MESSAGE_INPUT);
    }
    return read_fields(reader, &object.via.array, schema, message, error);
}

bool reader_packet(Reader *reader, Bytes packet, Message *message, Error *error) {
    return reader_next(reader, &packet, message, error) &&
           (packet.size == 0 ||
            FAIL(error, "a message is followed by %zu stray bytes", packet.size));
}
