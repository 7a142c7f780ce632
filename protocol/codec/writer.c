// Messages, written by msgpack-c as the schema directs.
#include "protocol/codec/json_form.h"
#include "protocol/codec/json_squad.h"
#include "protocol/codec/schema.h"

#include <msgpack.h>

static int append(void *buffer, const char *bytes, size_t size) {
    buffer_append(buffer, bytes, size);
    return 0;
}

static void write_ints(msgpack_packer *packer, const Ints *list) {
    msgpack_pack_array(packer, (size_t)list->count);
    if (list->packed.size > 0) {
        append(packer->data, (const char *)list->packed.data, list->packed.size);
        return;
    }
    for (int i = 0; i < list->count; i++) {
        msgpack_pack_int32(packer, list->values[i]);
    }
}

static void write_ids(msgpack_packer *packer, const uint32_t *count_and_ids) {
    msgpack_pack_array(packer, count_and_ids[0]);
    for (uint32_t i = 1; i <= count_and_ids[0]; i++) {
        msgpack_pack_uint32(packer, count_and_ids[i]);
    }
}

static void write_text(msgpack_packer *packer, const char *text) {
    msgpack_pack_str_with_body(packer, text ? text : "", text ? strlen(text) : 0);
}

static void write_squad(msgpack_packer *packer, const SavedSquad *squad) {
    Buffer text = squad ? json_to_buffer(json_from_squad(squad)) : (Buffer){0};
    write_text(packer, (const char *)text.bytes);
    buffer_free(&text);
}

static void write_field(msgpack_packer *packer, FieldKind kind, const void *value) {
    const Bytes *bytes = value;
    switch (kind) {
    case FIELD_UINT:
        msgpack_pack_uint32(packer, *(const uint32_t *)value);
        break;
    case FIELD_INT:
        msgpack_pack_int32(packer, *(const int32_t *)value);
        break;
    case FIELD_FLOAT:
        msgpack_pack_float(packer, *(const float *)value);
        break;
    case FIELD_BOOL:
        (*(const bool *)value ? msgpack_pack_true : msgpack_pack_false)(packer);
        break;
    case FIELD_TEXT:
        write_text(packer, value);
        break;
    case FIELD_PROSE:
        write_text(packer, *(const char *const *)value);
        break;
    case FIELD_BYTES:
        msgpack_pack_bin_with_body(packer, bytes->data, bytes->size);
        break;
    case FIELD_INTS:
        write_ints(packer, value);
        break;
    case FIELD_IDS:
        write_ids(packer, value);
        break;
    case FIELD_SQUAD:
        write_squad(packer, *(const SavedSquad *const *)value);
        break;
    case FIELD_UNUSED:
        break;
    }
}

void message_write(const Message *message, Buffer *out) {
    const Schema *schema = schema_of(message->type);
    msgpack_packer packer;
    msgpack_packer_init(&packer, out, append);
    msgpack_pack_array(&packer, (size_t)schema->field_count + 1);
    msgpack_pack_uint32(&packer, message->type);
    for (int i = 0; i < schema->field_count; i++) {
        write_field(&packer, schema->fields[i].kind,
                    (const char *)message + schema->fields[i].offset);
    }
}
