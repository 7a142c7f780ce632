#include "protocol/codec/measure.h"
#include "protocol/codec/schema.h"
#include "tests/support/check.h"

static bool read_from_client(Bytes packet, Message *message, Error *error) {
    Reader *reader = reader_create(FROM_CLIENT);
    bool result = reader_packet(reader, packet, message, error);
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
        {BYTES_OF("\x91\xcd\x03\xe8"), "no message of type 1000"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Message message;
        Error error;
        assert_false(read_from_client(cases[i].packet, &message, &error));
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

TEST(only_what_may_be_lost_shares_the_snapshots_channel) {
    for (uint32_t type = 0; type < MESSAGE_TYPE_LIMIT; type++) {
        bool may_be_lost = type == MESSAGE_SNAPSHOT || type == MESSAGE_ACK || type == MESSAGE_PLANS;
        assert_true(!schema_of(type) || (schema_of(type)->channel == CHANNEL_STATE) == may_be_lost);
    }
}

TEST(fields_that_are_left_off_the_end_are_zero) {
    Message message;
    Error error;
    assert_true(read_from_client(BYTES_OF("\x94\x03\x01\x05\xd0\x06"), &message, &error));
    assert_true(message.order.vector.x == 5 && message.order.vector.y == 6 && !message.order.queue);
}

RUN_TESTS(CASE(fields_that_are_left_off_the_end_are_zero),
          CASE(what_msgpack_lets_through_is_refused_by_name),
          CASE(a_claimed_length_is_checked_before_anything_is_allocated),
          CASE(only_what_may_be_lost_shares_the_snapshots_channel))
