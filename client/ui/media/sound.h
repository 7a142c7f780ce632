// Sounds, each made at the start from a tone, a hiss and a decay.
#pragma once

#include "common/os/wave.h"

#include <stdbool.h>

typedef enum Noise {
    NOISE_SHOT,
    NOISE_SHOTGUN,
    NOISE_LONG_GUN,
    NOISE_MACHINE_GUN,
    NOISE_SIDEARM,
    NOISE_THROW,
    NOISE_BLAST,
    NOISE_STUN,
    NOISE_SMOKE,
    NOISE_DOOR_OPEN,
    NOISE_DOOR_SHUT,
    NOISE_ALARM,
    NOISE_GO,
    NOISE_HIT,
    NOISE_BLOW,
    NOISE_FALL,
    NOISE_ORDER,
    NOISE_LOOT,
    NOISE_CALL, // chat, or a ping
    NOISE_PROGRESS,
    NOISE_BANNER,
    NOISE_VICTORY,
    NOISE_DEFEAT,
    NOISE_COUNT,
} Noise;

typedef struct Sound Sound;

// NULL if there is no audio device. The other functions take that for silence.
Sound *sound_open(void);
void sound_close(Sound *sound);
// From 0, for silence, to 1.
void sound_set_volume(Sound *sound, float volume);

// `volume` is up to 1; `side` is from -1, left, to 1.
void sound_play(Sound *sound, Noise noise, float volume, float side);

// The same for a world's own sound, of which it keeps a copy.
void sound_play_wave(Sound *sound, const Wave *wave, float volume, float side);
