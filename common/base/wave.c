#include "common/base/wave.h"

#include <string.h>

enum {
    RIFF_HEAD_BYTES = 12,
    CHUNK_HEAD_BYTES = 8,
    FORMAT_BYTES = 16,
    SUBFORMAT_AT = 24, // in an extensible format
    TAG_PCM = 1,
    TAG_EXTENSIBLE = 0xfffe,
    LEAST_RATE = 8000,
    MOST_RATE = 192000,
};

typedef struct Format {
    int channels, sample_bytes;
    int64_t rate;
} Format;

// Empty if there is none. A program that wrote to a pipe leaves the last one's length too long.
static Bytes find_chunk(Bytes file, const char *name) {
    for (size_t at = RIFF_HEAD_BYTES; at + CHUNK_HEAD_BYTES <= file.size;) {
        size_t size = bytes_read_le(file.data + at + 4, 4);
        Bytes body = bytes_after(file, at + CHUNK_HEAD_BYTES);
        body.size = size < body.size ? size : body.size;
        if (memcmp(file.data + at, name, 4) == 0) {
            return body;
        }
        at += CHUNK_HEAD_BYTES + body.size + body.size % 2;
    }
    return (Bytes){0};
}

static bool read_format(Bytes file, Format *format, Error *error) {
    Bytes chunk = find_chunk(file, "fmt ");
    if (chunk.size < FORMAT_BYTES || memcmp(file.data, "RIFF", 4) != 0 ||
        memcmp(file.data + 8, "WAVE", 4) != 0) {
        return FAIL(error, "not a WAV sound");
    }
    uint64_t tag = bytes_read_le(chunk.data, 2);
    if (tag == TAG_EXTENSIBLE && chunk.size >= SUBFORMAT_AT + 2) {
        tag = bytes_read_le(chunk.data + SUBFORMAT_AT, 2);
    }
    int bits = (int)bytes_read_le(chunk.data + 14, 2);
    *format = (Format){(int)bytes_read_le(chunk.data + 2, 2), bits / 8,
                       (int64_t)bytes_read_le(chunk.data + 4, 4)};
    return (tag == TAG_PCM && (bits == 8 || bits == 16 || bits == 24) && format->channels >= 1 &&
            format->channels <= 2 && format->rate >= LEAST_RATE && format->rate <= MOST_RATE) ||
           FAIL(error, "a WAV must be PCM of 8, 16 or 24 bits, mono or stereo, from %d to %d Hz",
                LEAST_RATE, MOST_RATE);
}

// Samples of one byte are unsigned, and longer ones signed.
static float sample_at(Bytes data, const Format *format, int64_t frame) {
    int size = format->sample_bytes;
    uint64_t half = UINT64_C(1) << (8 * size - 1);
    float sum = 0;
    for (int channel = 0; channel < format->channels; channel++) {
        uint64_t bits =
            bytes_read_le(data.data + (frame * format->channels + channel) * size, size);
        sum += (float)(size == 1 ? bits : bits ^ half) / (float)half - 1;
    }
    return sum / (float)format->channels;
}

bool wave_decode(Bytes file, int most_samples, Wave *wave, Error *error) {
    *wave = (Wave){0};
    Format format;
    if (!read_format(file, &format, error)) {
        return false;
    }
    Bytes data = find_chunk(file, "data");
    int64_t frames = (int64_t)data.size / (format.channels * format.sample_bytes);
    int64_t count = frames * WAVE_RATE / format.rate;
    if (count < 1 || count > most_samples) {
        return FAIL(error, "it lasts %.3g s; a sound must last over 0 and at most %.3g s",
                    (double)count / (double)WAVE_RATE, most_samples / (double)WAVE_RATE);
    }
    *wave = (Wave){ALLOC(float, count), (int)count};
    for (int64_t i = 0; i < count; i++) {
        int64_t frame = i * format.rate / WAVE_RATE;
        float past = (float)(i * format.rate % WAVE_RATE) / (float)WAVE_RATE;
        wave->samples[i] = (1 - past) * sample_at(data, &format, frame) +
                           past * sample_at(data, &format, frame + (frame + 1 < frames));
    }
    return true;
}
