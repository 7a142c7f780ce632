#include "client/ui/media/sound.h"

#include "common/base/alloc.h"
#include "common/base/rng.h"
#include "common/base/scalar.h"

#include <SDL.h>
#include <math.h>

#define RATE 44100

enum {
    VOICES = 16
};

typedef struct Recipe {
    float seconds, volume;
    float first_hz, last_hz;
    float hiss; // its share beside the tone
    bool steps; // from one pitch to the other, instead of sliding
} Recipe;

static const Recipe RECIPES[NOISE_COUNT] = {
    [NOISE_SHOT] = {0.09f, 0.22f, 220, 60, 0.75f, false},
    [NOISE_HIT] = {0.04f, 0.1f, 900, 500, 0.4f, false},
    [NOISE_BLOW] = {0.16f, 0.3f, 1400, 300, 0.85f, false},
    [NOISE_FALL] = {0.35f, 0.35f, 160, 45, 0.2f, false},
    [NOISE_ORDER] = {0.05f, 0.12f, 660, 740, 0, false},
    [NOISE_LOOT] = {0.3f, 0.25f, 988, 1319, 0, true},
    [NOISE_CALL] = {0.2f, 0.2f, 880, 660, 0, true},
    [NOISE_PROGRESS] = {0.8f, 0.3f, 392, 587, 0, true},
};

typedef struct Voice {
    const float *next, *end;
    float gains[2];
} Voice;

struct Sound {
    SDL_AudioDeviceID device;
    bool is_muted;
    float *samples[NOISE_COUNT];
    Voice voices[VOICES]; // guarded by the device's lock
};

static int length_of(Noise noise) {
    return (int)(RECIPES[noise].seconds * RATE);
}

static float *synthesise(Noise noise) {
    const Recipe *recipe = &RECIPES[noise];
    float *samples = ALLOC(float, length_of(noise));
    Rng rng = {noise};
    float phase = 0;
    float hiss = 0;
    for (int i = 0; i < length_of(noise); i++) {
        float done = (float)i / (float)length_of(noise);
        float slide = recipe->steps ? (float)(done > 0.25f) : done;
        phase += 2 * (float)M_PI *
                 (recipe->first_hz + slide * (recipe->last_hz - recipe->first_hz)) / RATE;
        hiss += (rng_between(&rng, -1, 1) - hiss) * (0.6f - 0.5f * done); // duller as it dies
        float envelope = float_min(1, (float)i / 60) * (1 - done) * (1 - done);
        samples[i] = recipe->volume * envelope *
                     (recipe->hiss * 2 * hiss + (1 - recipe->hiss) * sinf(phase));
    }
    return samples;
}

static void mix(void *context, Uint8 *stream, int size) {
    Sound *sound = context;
    float *out = (float *)stream;
    for (size_t i = 0; i < (size_t)size / sizeof *out; i += 2) {
        float sums[2] = {0, 0};
        for (Voice *voice = sound->voices; voice < sound->voices + VOICES; voice++) {
            float sample = voice->next != voice->end ? *voice->next++ : 0;
            sums[0] += sample * voice->gains[0];
            sums[1] += sample * voice->gains[1];
        }
        out[i] = tanhf(sums[0]); // a loud fight is squeezed, not clipped
        out[i + 1] = tanhf(sums[1]);
    }
}

Sound *sound_open(void) {
    Sound *sound = ALLOC(Sound, 1);
    SDL_AudioSpec wanted = {RATE,           AUDIO_F32SYS,    2,
                            .samples = 512, .callback = mix, .userdata = sound};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0 ||
        !(sound->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0))) {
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
        free(sound);
    }
}

void sound_set_muted(Sound *sound, bool is_muted) {
    if (sound) {
        sound->is_muted = is_muted;
    }
}

// It takes the voice that has least left to play.
void sound_play(Sound *sound, Noise noise, float volume, float side) {
    if (!sound || sound->is_muted || volume <= 0) {
        return;
    }
    SDL_LockAudioDevice(sound->device);
    Voice *taken = sound->voices;
    for (Voice *voice = sound->voices; voice < sound->voices + VOICES; voice++) {
        taken = voice->end - voice->next < taken->end - taken->next ? voice : taken;
    }
    side = float_clamp(side, -1, 1);
    *taken = (Voice){sound->samples[noise],
                     sound->samples[noise] + length_of(noise),
                     {volume * float_min(1, 1 - side), volume * float_min(1, 1 + side)}};
    SDL_UnlockAudioDevice(sound->device);
}
