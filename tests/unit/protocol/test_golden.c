// golden/messages.txt has each message as this version of the protocol writes it. A change to a
// line needs a new version, and if recordings hold that message, a way to read the old ones.
#include "common/os/file.h"
#include "protocol/codec/schema.h"
#include "tests/support/check.h"
#include "tests/support/samples.h"

enum {
    MAX_LINES = 256
};

typedef struct Line {
    const char *name;
    Bytes bytes;
} Line;

// The lines point into the text, where their digits have been turned into bytes.
typedef struct Golden {
    Buffer text;
    Line lines[MAX_LINES];
    int count;
} Golden;

static Bytes decode_in_place(char *digits) {
    uint8_t *bytes = (uint8_t *)digits;
    size_t size = strlen(digits) / 2;
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)strtoul((char[]){digits[2 * i], digits[2 * i + 1], '\0'}, NULL, 16);
    }
    return (Bytes){bytes, size};
}

static Golden golden_read(void) {
    Golden golden = {0};
    Error error;
    CHECK(file_read(TESTS_DIR "/golden/messages.txt", MAX_FILE_BYTES, &golden.text, &error), "%s",
          error.text);
    char *rest = (char *)golden.text.bytes;
    for (char *line; (line = strsep(&rest, "\n")) && line[0];) {
        const char *name = strsep(&line, " ");
        CHECK(line && golden.count < MAX_LINES, "at %s", name);
        golden.lines[golden.count++] = (Line){name, decode_in_place(line)};
    }
    return golden;
}

static Message sample_named(const char *name) {
    Message sample;
    for (int i = 0;; i++) {
        CHECK(sample_message(i, &sample), "there is no sample of %s", name);
        if (strcmp(message_name(sample.type), name) == 0) {
            return sample;
        }
    }
}

static Bytes bytes_of_prose(const char *text) {
    return text ? BYTES_OF_TEXT(text) : (Bytes){0};
}

// What a field holds, as bytes that can be compared.
static Bytes value_of(const Message *message, const Field *field) {
    const void *value = (const char *)message + field->offset;
    const Ints *list = value;
    switch (field->kind) {
    case FIELD_SQUAD:
        return (Bytes){*(const uint8_t *const *)value, sizeof(SavedSquad)};
    case FIELD_BOOL:
        return (Bytes){value, sizeof(bool)};
    case FIELD_TEXT:
        return bytes_of_prose(value);
    case FIELD_PROSE:
        return bytes_of_prose(*(const char *const *)value);
    case FIELD_BYTES:
        return *(const Bytes *)value;
    case FIELD_INTS:
        return (Bytes){(const uint8_t *)list->values, (size_t)list->count * sizeof(int32_t)};
    case FIELD_IDS:
        return (Bytes){value, (1 + *(const uint32_t *)value) * sizeof(uint32_t)};
    default:
        return (Bytes){value, sizeof(uint32_t)};
    }
}

static bool same_bytes(Bytes a, Bytes b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

TEST(every_line_reads_as_its_sample) {
    Golden golden = golden_read();
    Reader *reader = reader_create(FROM_CLIENT | FROM_SERVER | FROM_FILE);
    for (const Line *line = golden.lines; line < golden.lines + golden.count; line++) {
        Message sample = sample_named(line->name);
        Message read;
        Error error;
        CHECK(reader_packet(reader, line->bytes, &read, &error), "%s: %s", line->name, error.text);
        assert_int_equal(read.type, sample.type);
        const Schema *schema = schema_of(read.type);
        for (int i = 0; i < schema->field_count; i++) {
            const Field *field = &schema->fields[i];
            CHECK(same_bytes(value_of(&read, field), value_of(&sample, field)), "%s", field->name);
        }
        for (size_t size = 0; size < line->bytes.size; size++) {
            assert_false(reader_packet(reader, (Bytes){line->bytes.data, size}, &read, &error));
        }
    }
    reader_destroy(reader);
    buffer_free(&golden.text);
}

static void check_written_form(const Golden *golden, const char *name) {
    Message sample = sample_named(name);
    Buffer written = {0};
    message_write(&sample, &written);
    bool has_line = false;
    for (const Line *line = golden->lines; line < golden->lines + golden->count; line++) {
        has_line |= same_bytes(line->bytes, buffer_bytes(&written));
    }
    for (size_t i = 0; !has_line && i < written.size; i++) {
        print_error("%02x", written.bytes[i]);
    }
    CHECK(has_line, " is how %s is written, and no line has it", name);
    buffer_free(&written);
}

TEST(every_message_is_written_as_one_line) {
    Golden golden = golden_read();
    for (uint32_t type = 0; type < MESSAGE_TYPE_LIMIT; type++) {
        if (message_name(type)) {
            check_written_form(&golden, message_name(type));
        }
    }
    buffer_free(&golden.text);
}

RUN_TESTS(CASE(every_line_reads_as_its_sample), CASE(every_message_is_written_as_one_line))
