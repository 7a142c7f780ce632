// Sounds from WAV files of plain samples, by libsndfile, and from Ogg Vorbis, by libvorbis.
#pragma once

#include "common/base/alloc.h"
#include "common/base/error.h"

enum {
    WAVE_RATE = 44100 // samples a second
};

// One channel at WAVE_RATE, from -1 to 1. Release the samples with free().
typedef struct Wave {
    float *samples;
    int count;
} Wave;

// Takes 8, 16 or 24 bits, one or two channels, and any usual rate. Nothing is allocated for one
// that would come to over `most_samples`.
bool wave_decode(Bytes file, int most_samples, Wave *wave, Error *error);
