// Sounds, each made at the start from a tone, a hiss and a decay.
#pragma once

#include "common/os/wave.h"

#include <stdbool.h>

// X(NAME, then the members of its Synth)
#define NOISES(X)                                                      \
    X(SHOT, 0.16f, 0.13f, 220, 60, 0.75f, false, 0.2f, 2)              \
    X(SHOTGUN, 0.38f, 0.24f, 120, 40, 0.8f, false, 0.7f, 2)            \
    X(LONG_GUN, 0.7f, 0.13f, 170, 45, 0.85f, false, 0.4f, 5)           \
    X(MACHINE_GUN, 0.11f, 0.16f, 130, 70, 0.55f, false, 0.5f, 1.5f)    \
    X(SIDEARM, 0.08f, 0.11f, 420, 140, 0.7f, false, 0, 2)              \
    X(THROW, 0.12f, 0.08f, 2600, 2100, 0.3f, true, 0, 1)               \
    X(BLAST, 1.3f, 0.55f, 70, 24, 0.75f, false, 0.94f, 2)              \
    X(STUN, 1.2f, 0.1f, 3100, 3000, 0.6f, false, 0.3f, 9)              \
    X(SMOKE, 1.5f, 0.09f, 300, 200, 1, false, 0, 1)                    \
    X(DOOR_OPEN, 0.25f, 0.1f, 210, 340, 0.3f, false, 0.6f, 2)          \
    X(DOOR_SHUT, 0.14f, 0.25f, 110, 60, 0.4f, false, 0.85f, 2)         \
    X(GLASS, 0.45f, 0.16f, 4200, 2900, 0.7f, true, 0, 3)               \
    X(ALARM, 0.7f, 0.2f, 520, 1040, 0, false, 0, 0)                    \
    X(GO, 0.22f, 0.2f, 740, 1110, 0.15f, true, 0, 0)                   \
    X(HIT, 0.04f, 0.1f, 900, 500, 0.4f, false, 0, 0)                   \
    X(BLOW, 0.16f, 0.3f, 1400, 300, 0.85f, false, 0, 0)                \
    X(FALL, 0.35f, 0.35f, 160, 45, 0.2f, false, 0, 0)                  \
    X(ORDER, 0.05f, 0.12f, 660, 740, 0, false, 0, 0)                   \
    X(LOOT, 0.3f, 0.25f, 988, 1319, 0, true, 0, 0)                     \
    X(CALL, 0.2f, 0.2f, 880, 660, 0, true, 0, 0) /* chat, or a ping */ \
    X(PROGRESS, 0.8f, 0.3f, 392, 587, 0, true, 0, 0)                   \
    X(BANNER, 0.6f, 0.25f, 196, 294, 0.1f, true, 0.9f, 1)              \
    X(VICTORY, 1.6f, 0.3f, 523, 784, 0, true, 0, 0)                    \
    X(DEFEAT, 1.8f, 0.3f, 220, 156, 0, true, 0, 0)

typedef enum Noise {
#define X(name, ...) NOISE_##name,
    NOISES(X)
#undef X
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

enum {
    SOUND_LOOPS = 2
};

// Each frame, for each loop: what it should be playing, or NULL. The old one fades out first.
void sound_loop(Sound *sound, int number, const char *name, const Wave *wave);
