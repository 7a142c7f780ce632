#include "common/os/wave.h"

#include <sndfile.h>
#include <string.h>

enum {
    LEAST_RATE = 8000,
    MOST_RATE = 192000,
};

// libsndfile reads memory only through these four.
typedef struct WaveSource {
    Bytes file;
    sf_count_t at;
} WaveSource;

static sf_count_t source_size(void *source) {
    return (sf_count_t)((WaveSource *)source)->file.size;
}

static sf_count_t source_tell(void *source) {
    return ((WaveSource *)source)->at;
}

static sf_count_t source_seek(sf_count_t offset, int whence, void *source) {
    offset += whence == SEEK_CUR   ? source_tell(source)
              : whence == SEEK_END ? source_size(source)
                                   : 0;
    return offset < 0 ? -1 : (((WaveSource *)source)->at = offset);
}

static sf_count_t source_read(void *to, sf_count_t count, void *context) {
    WaveSource *source = context;
    sf_count_t left = source_size(source) - source->at;
    if (left <= 0 || count <= 0) {
        return 0;
    }
    count = count < left ? count : left;
    memcpy(to, source->file.data + source->at, (size_t)count);
    source->at += count;
    return count;
}

static bool is_allowed(const SF_INFO *info, Error *error) {
    int coding = info->format & SF_FORMAT_SUBMASK;
    return ((coding == SF_FORMAT_PCM_U8 || coding == SF_FORMAT_PCM_16 ||
             coding == SF_FORMAT_PCM_24) &&
            info->channels <= 2 && info->samplerate >= LEAST_RATE &&
            info->samplerate <= MOST_RATE) ||
           FAIL(error, "a WAV must be PCM of 8, 16 or 24 bits, mono or stereo, from %d to %d Hz",
                LEAST_RATE, MOST_RATE);
}

// The mean of its one or two channels.
static float mono_at(const float *frames, const SF_INFO *info, int64_t frame) {
    return (frames[frame * info->channels] + frames[(frame + 1) * info->channels - 1]) / 2;
}

static bool read_samples(SNDFILE *sound, const SF_INFO *info, int most_samples, Wave *wave,
                         Error *error) {
    int64_t count = info->frames * WAVE_RATE / info->samplerate;
    if (count < 1 || count > most_samples) {
        return FAIL(error, "it lasts %.3g s; a sound must last over 0 and at most %.3g s",
                    (double)count / (double)WAVE_RATE, most_samples / (double)WAVE_RATE);
    }
    float *frames = ALLOC(float, info->frames * info->channels);
    sf_readf_float(sound, frames, info->frames);
    *wave = (Wave){ALLOC(float, count), (int)count};
    for (int64_t i = 0; i < count; i++) {
        int64_t frame = i * info->samplerate / WAVE_RATE;
        float past = (float)(i * info->samplerate % WAVE_RATE) / (float)WAVE_RATE;
        wave->samples[i] = (1 - past) * mono_at(frames, info, frame) +
                           past * mono_at(frames, info, frame + (frame + 1 < info->frames));
    }
    free(frames);
    return true;
}

// The first test keeps a stranger's bytes from the readers of the library's many other formats.
bool wave_decode(Bytes file, int most_samples, Wave *wave, Error *error) {
    *wave = (Wave){0};
    if (file.size < 12 || memcmp(file.data, "RIFF", 4) != 0 ||
        memcmp(file.data + 8, "WAVE", 4) != 0) {
        return FAIL(error, "not a WAV sound");
    }
    SF_VIRTUAL_IO reader = {source_size, source_seek, source_read, NULL, source_tell};
    WaveSource source = {.file = file};
    SF_INFO info = {0};
    SNDFILE *sound = sf_open_virtual(&reader, SFM_READ, &info, &source);
    if (!sound) {
        return FAIL(error, "not a WAV sound: %s", sf_strerror(NULL));
    }
    bool ok = is_allowed(&info, error) && read_samples(sound, &info, most_samples, wave, error);
    sf_close(sound);
    return ok;
}
