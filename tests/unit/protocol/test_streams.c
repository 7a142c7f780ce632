// The blocks of a recording.
#include "protocol/codec/compress.h"
#include "protocol/codec/recording.h"
#include "tests/support/check.h"

#include <unistd.h>

static void add_block(FILE *file, int stream, Message message) {
    Buffer plain = {0};
    Buffer frame = {0};
    uint8_t head[5] = {(uint8_t)stream};
    message_write(&message, &plain);
    compress_append(buffer_bytes(&plain), &frame);
    bytes_write_le(head + 1, 4, frame.size);
    assert_true(fwrite(head, sizeof head, 1, file) && fwrite(frame.bytes, frame.size, 1, file));
    buffer_free(&plain);
    buffer_free(&frame);
}

// Reads one stream of a file that has `middle` between the versions 1 and 3 of the first stream.
// Gives the versions that it found as the digits of a number, or -1.
static int read_round(int middle_stream, Message middle, Stream stream, Error *error) {
    char path[] = "/tmp/sortie-test-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "wb");
    CHECK(file && fwrite("SORTIE-REPLAY\n\2", 16, 1, file), "%s", path);
    add_block(file, STREAM_CAUSES, (Message){MESSAGE_VERSION, .version = 1});
    add_block(file, middle_stream, middle);
    add_block(file, STREAM_CAUSES, (Message){MESSAGE_VERSION, .version = 3});
    fclose(file);
    RecordingReader reader;
    assert_true(recording_open(&reader, path, stream, error));
    int digits = 0;
    Next next;
    for (Message message; (next = recording_next(&reader, &message, error)) == NEXT_FOUND;) {
        assert_int_equal(message.type, MESSAGE_VERSION);
        digits = 10 * digits + (int)message.version;
    }
    recording_reader_close(&reader);
    unlink(path);
    return next == NEXT_END ? digits : -1;
}

TEST(another_stream_is_skipped_but_an_impossible_one_is_damage) {
    Message second = {MESSAGE_VERSION, .version = 2};
    Error error;
    assert_int_equal(read_round(STREAM_CAUSES, second, STREAM_CAUSES, &error), 123);
    assert_int_equal(read_round(STREAM_ART, second, STREAM_CAUSES, &error), 13);
    assert_int_equal(read_round(STREAM_ART, second, STREAM_ART, &error), 2);
    assert_int_equal(read_round(STREAM_COUNT, second, STREAM_CAUSES, &error), -1);
    CHECK_TEXT_HAS(error.text, "damaged");
}

RUN_TESTS(CASE(another_stream_is_skipped_but_an_impossible_one_is_damage))
