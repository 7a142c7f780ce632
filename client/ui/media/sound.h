// Sounds, each made at the start from a tone, a hiss and a decay.
#pragma once

#include <stdbool.h>

typedef enum Noise {
    NOISE_SHOT,
    NOISE_HIT,
    NOISE_BLOW,
    NOISE_FALL,
    NOISE_ORDER,
    NOISE_LOOT,
    NOISE_CALL, // chat, or a ping
    NOISE_PROGRESS,
    NOISE_COUNT,
} Noise;

typedef struct Sound Sound;

// NULL if there is no audio device. The other functions take that for silence.
Sound *sound_open(void);
void sound_close(Sound *sound);
void sound_set_muted(Sound *sound, bool is_muted);

// `volume` is up to 1; `side` is from -1, left, to 1.
void sound_play(Sound *sound, Noise noise, float volume, float side);
