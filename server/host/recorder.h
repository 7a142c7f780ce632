// Writing a recording as the server runs. A zeroed Recorder records nothing.
#pragma once

#include "common/os/log.h"
#include "protocol/codec/delta.h"
#include "protocol/codec/recording.h"
#include "server/sim/views.h"

typedef struct Recorder {
    RecordingWriter writer;
    bool failed;
    int64_t ticks;
    DeltaWriter delta;
    View previous, current;
    Buffer effects; // of int32_t
} Recorder;

// `start` is what the Sim was made from, before any step.
bool recorder_start(Recorder *recorder, const char *path, const SimDesc *start,
                    const Welcome *looks, Error *error);

// If the disk fails, it says so once and stops, and the game goes on.
void recorder_add_tick(Recorder *recorder, const Input *inputs, int count, const Viewer *viewer,
                       const Log *log);

// False if any of it could not be written.
bool recorder_finish(Recorder *recorder, const Log *log);
