#include "common/os/wave.h"

#include <sndfile.h>
#include <string.h>
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

enum {
    LEAST_RATE = 8000,
    MOST_RATE = 192000,
    MOST_OGG_RATE = 48000, // since a small one can hold a great many samples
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

static bool check_length(int64_t frames, int64_t rate, int most_samples, Error *error) {
    double seconds = (double)frames / (double)rate;
    return (seconds < 1e6 && frames * WAVE_RATE / rate >= 1 &&
            frames * WAVE_RATE / rate <= most_samples) ||
           FAIL(error, "it lasts %.3g s; a sound must last over 0 and at most %.3g s", seconds,
                most_samples / (double)WAVE_RATE);
}

// Releases `mono`.
static Wave resample(float *mono, int64_t frames, int64_t rate) {
    int64_t count = frames * WAVE_RATE / rate;
    if (rate == WAVE_RATE) {
        return (Wave){mono, (int)count};
    }
    Wave wave = {ALLOC(float, count), (int)count};
    for (int64_t i = 0; i < count; i++) {
        int64_t frame = i * rate / WAVE_RATE;
        float past = (float)(i * rate % WAVE_RATE) / (float)WAVE_RATE;
        wave.samples[i] = (1 - past) * mono[frame] + past * mono[frame + (frame + 1 < frames)];
    }
    free(mono);
    return wave;
}

static bool read_samples(SNDFILE *sound, const SF_INFO *info, int most_samples, Wave *wave,
                         Error *error) {
    if (!check_length(info->frames, info->samplerate, most_samples, error)) {
        return false;
    }
    float *samples = ALLOC(float, info->frames * info->channels);
    sf_readf_float(sound, samples, info->frames);
    for (int64_t i = 0; info->channels == 2 && i < info->frames; i++) {
        samples[i] = (samples[2 * i] + samples[2 * i + 1]) / 2;
    }
    *wave = resample(samples, info->frames, info->samplerate);
    return true;
}

static size_t ogg_read(void *to, size_t size, size_t count, void *source) {
    return (size_t)source_read(to, (sf_count_t)(size * count), source) / size;
}

static int ogg_seek(void *source, ogg_int64_t offset, int whence) {
    return source_seek(offset, whence, source) < 0 ? -1 : 0;
}

static long ogg_tell(void *source) {
    return (long)source_tell(source);
}

static bool read_vorbis(OggVorbis_File *sound, int most_samples, Wave *wave, Error *error) {
    const vorbis_info *info = ov_info(sound, 0);
    int64_t frames = ov_pcm_total(sound, -1);
    if (ov_streams(sound) != 1 || info->channels > 2 || info->rate < LEAST_RATE ||
        info->rate > MOST_OGG_RATE) {
        return FAIL(error, "an Ogg must be one stream, mono or stereo, from %d to %d Hz",
                    LEAST_RATE, MOST_OGG_RATE);
    }
    if (!check_length(frames, info->rate, most_samples, error)) {
        return false;
    }
    float *mono = ALLOC(float, frames);
    for (int64_t done = 0, got = 0; done < frames; done += got) {
        float **channels;
        got = ov_read_float(sound, &channels, (int)(frames - done), NULL);
        if (got <= 0) {
            free(mono);
            return FAIL(error, "the Ogg is damaged");
        }
        for (int64_t i = 0; i < got; i++) {
            float mean = (channels[0][i] + channels[info->channels - 1][i]) / 2;
            mono[done + i] =
                mean > -1 ? (mean < 1 ? mean : 1) : -1; // whatever it is, even no number
        }
    }
    *wave = resample(mono, frames, info->rate);
    return true;
}

static bool decode_ogg(Bytes file, int most_samples, Wave *wave, Error *error) {
    WaveSource source = {.file = file};
    OggVorbis_File sound;
    if (ov_open_callbacks(&source, &sound, NULL, 0,
                          (ov_callbacks){ogg_read, ogg_seek, NULL, ogg_tell}) != 0) {
        return FAIL(error, "an Ogg must hold Vorbis, and this one does not, or is damaged");
    }
    bool ok = read_vorbis(&sound, most_samples, wave, error);
    ov_clear(&sound);
    return ok;
}

// The first test keeps a stranger's bytes from the readers of the library's many other formats.
bool wave_decode(Bytes file, int most_samples, Wave *wave, Error *error) {
    *wave = (Wave){0};
    if (file.size >= 4 && memcmp(file.data, "OggS", 4) == 0) {
        return decode_ogg(file, most_samples, wave, error);
    }
    if (file.size < 12 || memcmp(file.data, "RIFF", 4) != 0 ||
        memcmp(file.data + 8, "WAVE", 4) != 0) {
        return FAIL(error, "not a WAV sound, nor an Ogg");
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
