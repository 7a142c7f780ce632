#include "client/ui/media/sound.h"

#include "common/base/alloc.h"
#include "common/base/rng.h"
#include "common/base/scalar.h"
#include "common/base/text.h"
#include "common/os/process.h"

#include <SDL.h>
#include <math.h>
#include <string.h>

#define RATE 44100
#define LOOP_VOLUME 0.5f
#define LOOP_FADE (1.0f / RATE) // of full volume, in one sample
#define LONGEST_VOICE (10 * RATE)

enum {
    VOICES = 24
};

typedef struct Synth {
    float seconds, volume;
    float first_hz, last_hz;
    float hiss;     // its share beside the tone
    bool steps;     // from one pitch to the other, instead of sliding
    float dullness; // of the hiss, from 0 for a crack to nearly 1 for a rumble
    float punch;    // how much louder its first moment is
} Synth;

static const Synth RECIPES[NOISE_COUNT] = {
#define X(name, ...) [NOISE_##name] = {__VA_ARGS__},
    NOISES(X)
#undef X
};

typedef struct Voice {
    const float *next, *end;
    float gains[2];
    float *copy; // of a world's sound, or NULL
} Voice;

typedef struct Loop {
    char name[64];
    Wave wave; // a copy
    int next;
    float gain, wanted_gain;
} Loop;

struct Sound {
    SDL_AudioDeviceID device;
    float volume;
    float *samples[NOISE_COUNT];
    Loop loops[SOUND_LOOPS]; // guarded by the device's lock, as are the next
    Voice voices[VOICES];
};

static int length_of(Noise noise) {
    return (int)(RECIPES[noise].seconds * RATE);
}

static float *synthesise(Noise noise) {
    const Synth *recipe = &RECIPES[noise];
    float *samples = ALLOC(float, length_of(noise));
    Rng rng = {noise};
    float phase = 0;
    float hiss = 0;
    for (int i = 0; i < length_of(noise); i++) {
        float done = (float)i / (float)length_of(noise);
        float slide = recipe->steps ? (float)(done > 0.25f) : done;
        phase += 2 * (float)M_PI *
                 (recipe->first_hz + slide * (recipe->last_hz - recipe->first_hz)) / RATE;
        float brightness = (0.6f - 0.5f * done) * (1 - recipe->dullness); // duller as it dies
        hiss += (rng_between(&rng, -1, 1) / sqrtf(1 - recipe->dullness) - hiss) * brightness;
        float envelope = float_min(1, (float)i / 60) * (1 - done) * (1 - done) *
                         (1 + recipe->punch * expf(-(float)i / (0.015f * RATE)));
        samples[i] = recipe->volume * envelope *
                     (recipe->hiss * 2 * hiss + (1 - recipe->hiss) * sinf(phase));
    }
    return samples;
}

static float mix_loops(Sound *sound) {
    float sum = 0;
    for (Loop *loop = sound->loops; loop < sound->loops + SOUND_LOOPS; loop++) {
        loop->gain = float_clamp(loop->wanted_gain, loop->gain - LOOP_FADE, loop->gain + LOOP_FADE);
        if (loop->wave.count > 0) {
            sum += loop->gain * loop->wave.samples[loop->next];
            loop->next = (loop->next + 1) % loop->wave.count;
        }
    }
    return sum;
}

static void mix(void *context, Uint8 *stream, int size) {
    Sound *sound = context;
    float *out = (float *)stream;
    for (size_t i = 0; i < (size_t)size / sizeof *out; i += 2) {
        float under = mix_loops(sound);
        float sums[2] = {under, under};
        for (Voice *voice = sound->voices; voice < sound->voices + VOICES; voice++) {
            float sample = voice->next != voice->end ? *voice->next++ : 0;
            sums[0] += sample * voice->gains[0];
            sums[1] += sample * voice->gains[1];
        }
        out[i] = tanhf(sums[0]); // a loud fight is squeezed, not clipped
        out[i + 1] = tanhf(sums[1]);
    }
}

// The system's sound libraries write to stderr of every device that they try and do not find.
static SDL_AudioDeviceID open_quietly(const SDL_AudioSpec *wanted) {
    int kept = hush_begin();
    SDL_AudioDeviceID device =
        SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 ? SDL_OpenAudioDevice(NULL, 0, wanted, NULL, 0) : 0;
    hush_end(kept);
    return device;
}

Sound *sound_open(void) {
    Sound *sound = ALLOC(Sound, 1);
    sound->device = open_quietly(&(SDL_AudioSpec){RATE, AUDIO_F32SYS, 2, .samples = 512,
                                                  .callback = mix, .userdata = sound});
    if (!sound->device) {
        free(sound);
        return NULL;
    }
    for (int noise = 0; noise < NOISE_COUNT; noise++) {
        sound->samples[noise] = synthesise((Noise)noise);
    }
    SDL_PauseAudioDevice(sound->device, 0);
    return sound;
}

void sound_close(Sound *sound) {
    if (sound) {
        SDL_CloseAudioDevice(sound->device);
        free_all((void *const *)sound->samples, NOISE_COUNT);
        for (int i = 0; i < VOICES; i++) {
            free(sound->voices[i].copy);
        }
        for (int i = 0; i < SOUND_LOOPS; i++) {
            free(sound->loops[i].wave.samples);
        }
        free(sound);
    }
}

void sound_set_volume(Sound *sound, float volume) {
    if (sound) {
        sound->volume = volume * volume; // nearer to what the ear takes for even steps
    }
}

// It takes the voice that has least left to play.
static void start(Sound *sound, Voice new, float volume, float side) {
    side = float_clamp(side, -1, 1);
    new.gains[0] = volume * sound->volume *float_min(1, 1 - side);
    new.gains[1] = volume * sound->volume *float_min(1, 1 + side);
    SDL_LockAudioDevice(sound->device);
    Voice *taken = sound->voices;
    for (Voice *voice = sound->voices; voice < sound->voices + VOICES; voice++) {
        taken = voice->end - voice->next < taken->end - taken->next ? voice : taken;
    }
    float *old = taken->copy;
    *taken = new;
    SDL_UnlockAudioDevice(sound->device);
    free(old);
}

void sound_play(Sound *sound, Noise noise, float volume, float side) {
    if (sound && sound->volume > 0 && volume > 0) {
        start(sound,
              (Voice){sound->samples[noise], .end = sound->samples[noise] + length_of(noise)},
              volume, side);
    }
}

static Wave copy_of(const Wave *wave, int most) {
    Wave copy = {.count = int_min(wave->count, most)};
    copy.samples =
        memcpy(ALLOC(float, copy.count), wave->samples, (size_t)copy.count * sizeof(float));
    return copy;
}

void sound_play_wave(Sound *sound, const Wave *wave, float volume, float side) {
    if (sound && sound->volume > 0 && volume > 0 && wave->count > 0) {
        Wave copy = copy_of(wave, LONGEST_VOICE);
        start(sound, (Voice){copy.samples, copy.samples + copy.count, .copy = copy.samples}, volume,
              side);
    }
}

void sound_loop(Sound *sound, int number, const char *name, const Wave *wave) {
    if (!sound) {
        return;
    }
    Loop *loop = &sound->loops[number];
    bool is_playing = strcmp(loop->name, wave ? name : "") == 0;
    SDL_LockAudioDevice(sound->device);
    loop->wanted_gain = is_playing && wave ? LOOP_VOLUME * sound->volume : 0;
    bool is_silent = loop->gain <= 0;
    SDL_UnlockAudioDevice(sound->device);
    if (!is_playing && is_silent) {
        float *old = loop->wave.samples;
        Loop new = {.wave = wave ? copy_of(wave, INT32_MAX) : (Wave){0}};
        TEXT_COPY(new.name, wave ? name : "");
        SDL_LockAudioDevice(sound->device);
        *loop = new;
        SDL_UnlockAudioDevice(sound->device);
        free(old);
    }
}
