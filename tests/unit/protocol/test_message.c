#include "common/os/file.h"
#include "protocol/codec/measure.h"
#include "protocol/codec/schema.h"
#include "tests/support/check.h"
#include "tests/support/samples.h"

static void append_line(Buffer *text, const Message *message, Bytes bytes) {
    buffer_append(text, message_name(message->type), strlen(message_name(message->type)));
    for (size_t i = 0; i < bytes.size; i++) {
        char digits[4];
        buffer_append(text, digits,
                      (size_t)snprintf(digits, sizeof digits, i ? "%02x" : " %02x", bytes.data[i]));
    }
    buffer_append(text, "\n", 1);
}

// These bytes are a promise to other programs. Add lines to the file; never change one.
TEST(every_message_has_its_golden_bytes_and_reads_back) {
    Reader *reader = reader_create(FROM_CLIENT | FROM_SERVER | FROM_FILE);
    Buffer lines = {0};
    Error error;
    int types = 0;
    for (Message sample, read; sample_message(types, &sample); types++) {
        Buffer first = {0};
        Buffer second = {0};
        message_write(&sample, &first);
        append_line(&lines, &sample, buffer_bytes(&first));
        assert_int_equal(reader_packet(reader, buffer_bytes(&first), &read, &error), READ_OK);
        message_write(&read, &second);
        assert_int_equal(first.size, second.size);
        assert_memory_equal(first.bytes, second.bytes, first.size);
        for (size_t size = 0; size < first.size; size++) {
            assert_int_equal(reader_packet(reader, (Bytes){first.bytes, size}, &read, &error),
                             READ_BAD);
        }
        buffer_free(&first);
        buffer_free(&second);
    }
    for (uint32_t type = 0; type < MESSAGE_TYPE_LIMIT; type++) {
        types -= message_name(type) != NULL;
    }
    assert_int_equal(types, 0);
    Buffer golden = {0};
    assert_true(file_read(TESTS_DIR "/golden/messages.txt", MAX_FILE_BYTES, &golden, &error));
    buffer_append(&lines, "", 1);
    assert_string_equal((const char *)lines.bytes, (const char *)golden.bytes);
    buffer_free(&golden);
    buffer_free(&lines);
    reader_destroy(reader);
}

static ReadResult read_from_client(Bytes packet, Message *message, Error *error) {
    Reader *reader = reader_create(FROM_CLIENT);
    ReadResult result = reader_packet(reader, packet, message, error);
    reader_destroy(reader);
    return result;
}

TEST(what_msgpack_lets_through_is_refused_by_name) {
    const struct {
        Bytes packet;
        const char *words;
    } cases[] = {
        {BYTES_OF("\x93\x03\x00\xca\x7f\xc0\x00\x00"), "order.vector.x is nan"},
        {BYTES_OF("\x93\x03\x00\xca\x7f\x80\x00\x00"), "order.vector.x is inf"},
        {BYTES_OF("\x92\x03\x63"), "order.kind is 99"},
        {BYTES_OF("\x92\x04\xff"), "ack is -1"},
        {BYTES_OF("\x92\x04\xa1x"), "wrong type"},
        {BYTES_OF("\x92\x05\xa2\xc3\x28"), "not UTF-8"},
        {BYTES_OF("\x92\x05\xa3"
                  "a\0b"),
         "control characters"},
        {BYTES_OF("\x91\x05"), "length of chat.text is 0"},
        {BYTES_OF("\x92\x04\x01\x00"), "stray bytes"},
        {BYTES_OF("\x82\x01\x01\x01\x02"), "not an array"},
        {BYTES_OF("\x91\x21"), "cannot come from this side"},
        {BYTES_OF("\x91\xc1"), "not msgpack"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Message message;
        Error error;
        assert_int_equal(read_from_client(cases[i].packet, &message, &error), READ_BAD);
        CHECK_TEXT_HAS(error.text, cases[i].words);
    }
}

TEST(a_claimed_length_is_checked_before_anything_is_allocated) {
    assert_int_equal(measure_value(BYTES_OF("\xdd\x01\x55\x55\x55")), 0);
    assert_int_equal(measure_value(BYTES_OF("\xdf\xff\xff\xff\xff\x01\x01")), 0);
    assert_int_equal(measure_value(BYTES_OF("\x92\xdc\x00\x03\xdc\x00\x03\x01\x01\x01")), 0);
    assert_int_equal(measure_value(BYTES_OF("\xc6\xff\xff\xff\xffx")), 0);
    assert_int_equal(measure_value(BYTES_OF("\x93\x81\x01\xd4\x01\x02\xc7\x01\x05x\xcb"
                                            "12345678rest")),
                     19);
}

TEST(the_protocol_can_grow) {
    Message message;
    Error error;
    assert_int_equal(
        read_from_client(BYTES_OF("\x93\xcd\x03\xe8\x81\x01\x02\xc0"), &message, &error),
        READ_UNKNOWN);
    assert_int_equal(read_from_client(BYTES_OF("\x94\x04\x07\x81\x01\x02\xa1x"), &message, &error),
                     READ_OK);
    assert_int_equal(message.ack, 7);
    assert_int_equal(read_from_client(BYTES_OF("\x94\x03\x01\x05\xd0\x06"), &message, &error),
                     READ_OK);
    assert_true(message.order.vector.x == 5 && message.order.vector.y == 6 && !message.order.queue);
}

TEST(only_what_may_be_lost_shares_the_snapshots_channel) {
    for (uint32_t type = 0; type < MESSAGE_TYPE_LIMIT; type++) {
        bool may_be_lost = type == MESSAGE_SNAPSHOT || type == MESSAGE_ACK || type == MESSAGE_PLANS;
        assert_true(!schema_of(type) || (schema_of(type)->channel == CHANNEL_STATE) == may_be_lost);
    }
}

RUN_TESTS(CASE(every_message_has_its_golden_bytes_and_reads_back),
          CASE(what_msgpack_lets_through_is_refused_by_name),
          CASE(a_claimed_length_is_checked_before_anything_is_allocated),
          CASE(the_protocol_can_grow), CASE(only_what_may_be_lost_shares_the_snapshots_channel))
