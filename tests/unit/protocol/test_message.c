#include "protocol/codec/measure.h"
#include "protocol/codec/schema.h"
#include "tests/support/check.h"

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

TEST(a_welcome_bounds_every_soldier) {
    Welcome welcome = {0};
    welcome_cover_soldier(&welcome, 0.25f, 3.5f, 100);
    welcome_cover_soldier(&welcome, 0.2f, 5, 60);
    welcome_cover_soldier(&welcome, 0.5f, 2, 900);
    welcome_cover_soldier(&welcome, 0.3f, 3, 200);
    assert_true(welcome.soldier_radius == 0.2f && welcome.soldier_speed == 5 &&
                welcome.soldier_hp == 900);
}

TEST(only_what_may_be_lost_shares_the_snapshots_channel) {
    for (uint32_t type = 0; type < MESSAGE_TYPE_LIMIT; type++) {
        bool may_be_lost = type == MESSAGE_SNAPSHOT || type == MESSAGE_ACK || type == MESSAGE_PLANS;
        assert_true(!schema_of(type) || (schema_of(type)->channel == CHANNEL_STATE) == may_be_lost);
    }
}

RUN_TESTS(CASE(what_msgpack_lets_through_is_refused_by_name),
          CASE(a_claimed_length_is_checked_before_anything_is_allocated),
          CASE(the_protocol_can_grow), CASE(a_welcome_bounds_every_soldier),
          CASE(only_what_may_be_lost_shares_the_snapshots_channel))
