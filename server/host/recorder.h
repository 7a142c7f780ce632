// Writing a recording as the server runs. A zeroed Recorder records nothing.
#pragma once

#include "common/os/log.h"
#include "protocol/codec/delta.h"
#include "protocol/codec/recording.h"
#include "server/host/site.h"

typedef struct Recorder {
    RecordingWriter writer;
    bool failed;
    int64_t ticks;
    DeltaWriter delta;
    Buffer effects; // of int32_t
    Gallery art;    // the names of the files that it has
} Recorder;

// `start` is what the World was made from, before any input.
bool recorder_start(Recorder *recorder, const char *path, Error *error);

// At the start, and again whenever the world is reloaded.
void recorder_add_world(Recorder *recorder, const WorldDesc *start, Welcome looks, const Log *log);

void recorder_add_armoury(Recorder *recorder, const Armoury *armoury);
void recorder_add_flags(Recorder *recorder, const Flags *flags); // that it starts with
void recorder_add_input(Recorder *recorder, const Input *input);
void recorder_add_site(Recorder *recorder, Site *site);                     // as it is installed
void recorder_add_view(Recorder *recorder, const World *world, Site *site); // after each step

// Closes the tick. If the disk fails, it says so once and stops, and the game goes on.
void recorder_add_step(Recorder *recorder, const World *world, const Log *log);

// False if any of it could not be written.
bool recorder_finish(Recorder *recorder, const Log *log);
