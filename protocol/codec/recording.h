// The replay file: a header, then blocks. Each block is a stream number, a length and one zstd
// frame of messages, and stands alone, so a file that was cut short is good up to the cut.
#pragma once

#include "common/os/file.h"
#include "common/os/spool.h"
#include "protocol/codec/message.h"

#include <stdio.h>

enum {
    RECORDING_VERSION = 2,            // format1.h reads the one before
    MAX_RECORDING_BACKLOG = 64 << 20, // bytes that the disk, or a pipe's reader, may be behind
};

// Add streams at the end.
typedef enum Stream {
    STREAM_CAUSES,  // the start and each tick's inputs: only the same simulation can re-run it
    STREAM_EFFECTS, // keyframes, deltas and events: any later version can play it
    STREAM_ART,     // the world's images and sounds, and the lists that go with each map
    STREAM_COUNT,
} Stream;

typedef struct RecordingWriter {
    Spool *file;
    const char *path; // not owned
    Path kept;        // where the recording that had that name now is; empty if there was none
    int lock;
    Buffer pending[STREAM_COUNT], block;
} RecordingWriter;

// Sets an older recording aside. Refuses one that is still being written, and any other file.
bool recording_create(RecordingWriter *writer, const char *path, Error *error);

// Held in memory until the next flush, which makes one block of each stream. It never waits for
// the disk, so a failure is that of an earlier flush.
void recording_add(RecordingWriter *writer, Stream stream, const Message *message);
bool recording_flush(RecordingWriter *writer, Error *error);

// Flushes, and waits a little for the disk.
bool recording_finish(RecordingWriter *writer, Error *error);

// Does neither.
void recording_close(RecordingWriter *writer);

typedef struct RecordingReader {
    FILE *file;
    int version;
    Stream stream;
    Reader *reader;
    Buffer block, plain;
    Bytes rest;
    int64_t block_offset; // in the file, of the block that the last message came from
    bool was_cut;         // the file ends in the middle of a block
} RecordingReader;

typedef enum Next {
    NEXT_FOUND,
    NEXT_END,
    NEXT_FAILED,
} Next;

// Reads one of the streams. Close it whether or not this succeeds.
bool recording_open(RecordingReader *reader, const char *path, Stream stream, Error *error);
Next recording_next(RecordingReader *reader, Message *message, Error *error);
void recording_seek(RecordingReader *reader, int64_t block_offset);
void recording_reader_close(RecordingReader *reader);
