// Every kind of WAV that the manual names, as programs really write them.
#include "common/os/file.h"
#include "common/os/wave.h"
#include "tests/support/check.h"

#include <math.h>
#include <string.h>

enum {
    PCM = 1,
    FLOATS = 3,
    EXTENSIBLE = 0xfffe,
};

typedef struct Recorded {
    int tag, bits, channels, rate;
    bool is_piped; // so that its lengths were never filled in
} Recorded;

static void put(Buffer *file, int64_t value, int size) {
    for (int i = 0; i < size; i++) {
        buffer_append(file, &(uint8_t){(uint8_t)((uint64_t)value >> 8 * i)}, 1);
    }
}

static void put_format(Buffer *file, Recorded how) {
    int frame = how.channels * how.bits / 8;
    buffer_append(file, "fmt ", 4);
    put(file, how.tag == EXTENSIBLE ? 40 : 16, 4);
    put(file, how.tag | how.channels << 16, 4);
    put(file, how.rate | (int64_t)how.rate * frame << 32, 8);
    put(file, frame | how.bits << 16, 4);
    if (how.tag == EXTENSIBLE) {
        put(file, 22 | how.bits << 16, 8);
        buffer_append(file, "\1\0\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71", 16);
    }
}

// A tenth of a second: half of full scale in the first channel, and silence in any other.
static Buffer record(Recorded how) {
    Buffer file = {0};
    int samples = how.rate / 10 * how.channels;
    int64_t half = INT64_C(1) << (how.bits - 2);
    buffer_append(&file, "RIFF\xff\xff\xff\xffWAVE", 12);
    put_format(&file, how);
    buffer_append(&file, "note\3\0\0\0odd\0data", 16);
    put(&file, how.is_piped ? -1 : samples * how.bits / 8, 4);
    for (int i = 0; i < samples; i++) {
        put(&file, (i % how.channels == 0 ? half : 0) + (how.bits == 8 ? 128 : 0), how.bits / 8);
    }
    for (int i = 0; i < 4 && !how.is_piped; i++) {
        file.bytes[4 + i] = (uint8_t)((file.size - 8) >> 8 * i);
    }
    return file;
}

TEST(each_depth_rate_and_header_gives_the_same_sound) {
    static const int RATES[] = {8000, 44100, 192000};
    for (int i = 0; i < 72; i++) {
        Recorded how = {i % 2 ? PCM : EXTENSIBLE, 8 + i / 2 % 3 * 8, 1 + i / 6 % 2,
                        RATES[i / 12 % 3], i >= 36};
        Buffer file = record(how);
        Wave wave;
        Error error;
        CHECK(wave_decode(buffer_bytes(&file), WAVE_RATE, &wave, &error), "%d: %s", i, error.text);
        assert_int_equal(wave.count, WAVE_RATE / 10);
        assert_float_equal(wave.samples[wave.count - 1], 0.5f / (float)how.channels, 1e-6f);
        free(wave.samples);
        buffer_free(&file);
    }
}

static void check_refused(Recorded how, size_t cut_to, int most_samples, const char *cause) {
    Buffer file = record(how);
    Error error;
    assert_false(wave_decode((Bytes){file.bytes, cut_to ? cut_to : file.size}, most_samples,
                             &(Wave){0}, &error));
    CHECK(strstr(error.text, cause), "%s", error.text);
    buffer_free(&file);
}

TEST(a_refusal_names_its_cause) {
    Recorded plain = {PCM, 16, 1, 8000};
    check_refused((Recorded){FLOATS, 32, 1, 8000}, 0, WAVE_RATE, "must be PCM");
    check_refused((Recorded){PCM, 16, 3, 8000}, 0, WAVE_RATE, "mono or stereo");
    check_refused((Recorded){PCM, 16, 1, 4000}, 0, WAVE_RATE, "from 8000");
    check_refused(plain, 0, WAVE_RATE / 20, "it lasts 0.1 s");
    check_refused(plain, 8, WAVE_RATE, "not a WAV");
    check_refused(plain, 24, WAVE_RATE, "not a WAV");
}

// Twelve seconds at 8 kHz of a tone of 200 Hz, at 0.6 on the left and 0.2 on the right.
TEST(an_ogg_is_read_and_one_that_is_long_or_damaged_is_refused) {
    Buffer file = {0};
    Wave wave;
    Error error;
    CHECK(file_read(TESTS_DIR "/maps/parts/tone.ogg", 1 << 20, &file, &error) &&
              wave_decode(buffer_bytes(&file), 12 * WAVE_RATE, &wave, &error),
          "%s", error.text);
    assert_int_equal(wave.count, 12 * WAVE_RATE);
    for (int i = WAVE_RATE; i < 2 * WAVE_RATE; i++) {
        assert_float_equal(wave.samples[i], 0.4 * sin(2 * M_PI * 200 * i / WAVE_RATE), 0.05);
    }
    free(wave.samples);
    assert_false(wave_decode(buffer_bytes(&file), 10 * WAVE_RATE, &wave, &error));
    assert_non_null(strstr(error.text, "it lasts 12 s"));
    file.bytes[40] ^= 1;
    assert_false(wave_decode(buffer_bytes(&file), 12 * WAVE_RATE, &wave, &error));
    assert_non_null(strstr(error.text, "damaged"));
    buffer_free(&file);
}

RUN_TESTS(CASE(an_ogg_is_read_and_one_that_is_long_or_damaged_is_refused),
          CASE(each_depth_rate_and_header_gives_the_same_sound), CASE(a_refusal_names_its_cause))
