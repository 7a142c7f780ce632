// Writing a recording as the server runs. A zeroed Recorder records nothing.
#pragma once

#include "common/os/log.h"
#include "protocol/codec/delta.h"
#include "protocol/codec/recording.h"
#include "server/host/instance.h"

// Keeps a world's art in its recording, so that it plays with no server.
// `kept` names the files that the recording has, so that a reload adds only what is new.
bool art_record_files(RecordingWriter *writer, const Gallery *gallery, Gallery *kept, Error *error);

// Which lists go with a map that has just been loaded.
void art_record_instance(RecordingWriter *writer, const Instance *instance);

typedef struct Recorder {
    RecordingWriter writer;
    bool failed;
    int64_t ticks;
    Tick lead; // of what is shown over the world's own tick, so that one run can follow another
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
void recorder_add_instance(Recorder *recorder, Instance *instance); // as it is installed
void recorder_add_view(Recorder *recorder, const World *world,
                       Instance *instance); // after each step

// Closes the tick. If the disk fails, it says so once and stops, and the game goes on.
void recorder_add_step(Recorder *recorder, const World *world, const Log *log);

// False if any of it could not be written.
bool recorder_finish(Recorder *recorder, const Log *log);
