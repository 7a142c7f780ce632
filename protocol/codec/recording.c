#include "protocol/codec/recording.h"

#include "common/os/file.h"
#include "protocol/codec/compress.h"

#include <errno.h>
#include <string.h>

static const char MAGIC[] = "SORTIE-REPLAY\n";

enum {
    MAGIC_BYTES = sizeof MAGIC - 1,
    HEADER_BYTES = MAGIC_BYTES + 2,
    BLOCK_HEAD_BYTES = 5,
    MAX_BLOCK_BYTES = 2 * MAX_FILE_BYTES,
};

#define PATIENCE (2 * SECOND) // for the disk, before the first tick and after the last

static bool write_bytes(RecordingWriter *writer, Bytes bytes, Error *error) {
    return spool_add(writer->file, bytes, error) || FAIL_AT(error, "%s", writer->path);
}

static bool holds_something_else(const char *path) {
    Buffer start = {0};
    bool is_other = file_size(path) > 0 &&
                    file_read_start(path, MAGIC_BYTES, &start, &(Error){0}) &&
                    memcmp(start.bytes, MAGIC, start.size) != 0;
    buffer_free(&start);
    return is_other;
}

// "run.rec" is kept as "run.old1.rec". A pipe or a device has no size, and is left alone.
static bool set_aside(const char *given, Path *kept, Error *error) {
    if (file_size(given) == 0) {
        return true;
    }
    Path path;
    int lock = file_lock(given, error);
    bool ok = (lock != LOCK_HELD_ELSEWHERE ||
               FAIL(error, "%s: another server is recording to this file", given)) &&
              lock >= 0 && path_resolve(&path, given, error);
    const char *dot = ok ? strrchr(path_file_name(path.text), '.') : NULL;
    for (int number = 1; ok && (number == 1 || file_exists(kept->text)); number++) {
        ok = path_format(kept, error, "%.*s.old%d%s", (int)(dot ? dot - path.text : INT32_MAX),
                         path.text, number, dot ? dot : "");
    }
    ok = ok && file_link(path.text, kept->text, error) && file_remove(path.text, error);
    file_unlock(lock);
    return ok;
}

bool recording_create(RecordingWriter *writer, const char *path, Error *error) {
    *writer = (RecordingWriter){.path = path, .lock = LOCK_FAILED};
    if (holds_something_else(path)) {
        return FAIL(error, "%s: this file is not a recording, so it will not be replaced", path);
    }
    writer->file = set_aside(path, &writer->kept, error)
                       ? spool_to_file(path, MAX_RECORDING_BACKLOG, error)
                       : NULL;
    if (!writer->file) {
        return false;
    }
    uint8_t header[HEADER_BYTES];
    memcpy(header, MAGIC, MAGIC_BYTES);
    bytes_write_le(header + MAGIC_BYTES, 2, RECORDING_VERSION);
    bool ok = write_bytes(writer, (Bytes){header, sizeof header}, error) &&
              (spool_drain(writer->file, PATIENCE, error) || FAIL_AT(error, "%s", path));
    if (!ok) {
        recording_close(writer);
        error->may_pass = true;
    } else {
        writer->lock = file_size(path) > 0 ? file_lock(path, &(Error){0}) : LOCK_FAILED;
    }
    return ok;
}

void recording_add(RecordingWriter *writer, Stream stream, const Message *message) {
    message_write(message, &writer->pending[stream]);
}

static bool write_block(RecordingWriter *writer, int stream, Bytes messages, Error *error) {
    writer->block.size = 0;
    buffer_append(&writer->block, (uint8_t[BLOCK_HEAD_BYTES]){(uint8_t)stream}, BLOCK_HEAD_BYTES);
    compress_append(messages, &writer->block);
    bytes_write_le(writer->block.bytes + 1, 4, writer->block.size - BLOCK_HEAD_BYTES);
    return write_bytes(writer, buffer_bytes(&writer->block), error);
}

bool recording_flush(RecordingWriter *writer, Error *error) {
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        Bytes messages = buffer_bytes(&writer->pending[stream]);
        writer->pending[stream].size = 0;
        if (messages.size > 0 && !write_block(writer, stream, messages, error)) {
            return false;
        }
    }
    return true;
}

bool recording_finish(RecordingWriter *writer, Error *error) {
    return recording_flush(writer, error) &&
           (spool_drain(writer->file, PATIENCE, error) || FAIL_AT(error, "%s", writer->path));
}

void recording_close(RecordingWriter *writer) {
    spool_close(writer->file);
    file_unlock(writer->file ? writer->lock : LOCK_FAILED);
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        buffer_free(&writer->pending[stream]);
    }
    buffer_free(&writer->block);
    *writer = (RecordingWriter){0};
}

bool recording_open(RecordingReader *reader, const char *path, Stream stream, Error *error) {
    *reader = (RecordingReader){.stream = stream};
    reader->file = fopen(path, "rb");
    if (!reader->file) {
        return FAIL(error, "%s", strerror(errno));
    }
    uint8_t header[HEADER_BYTES];
    if (fread(header, sizeof header, 1, reader->file) != 1 ||
        memcmp(header, MAGIC, MAGIC_BYTES) != 0) {
        return FAIL(error, "not a Sortie recording");
    }
    reader->version = (int)bytes_read_le(header + MAGIC_BYTES, 2);
    reader->reader = reader_create(reader->version == 1 ? FROM_FILE | FROM_FORMAT_1 : FROM_FILE);
    return (reader->version >= 1 && reader->version <= RECORDING_VERSION) ||
           FAIL(error, "the recording has format version %d; this program reads up to %d",
                reader->version, RECORDING_VERSION);
}

// What the block that was last unpacked has of the reader's stream.
static Bytes wanted_messages(RecordingReader *reader, uint32_t stream) {
    Bytes messages = buffer_bytes(&reader->plain);
    Message first;
    if (reader->version == 1 && stream == STREAM_CAUSES &&
        reader_packet(reader->reader, messages, &first, &(Error){0}) &&
        first.type == MESSAGE_ENCLOSURE) {
        stream = first.enclosure.stream;
        messages = first.enclosure.messages;
    }
    return stream == reader->stream ? messages : (Bytes){0};
}

static Next read_block(RecordingReader *reader, Error *error) {
    uint8_t head[BLOCK_HEAD_BYTES];
    reader->block_offset = ftello(reader->file);
    size_t got = fread(head, 1, sizeof head, reader->file);
    size_t size = got == sizeof head ? (size_t)bytes_read_le(head + 1, 4) : 0;
    if (size > MAX_BLOCK_BYTES) {
        error_format(error, "a block is damaged: it claims %zu bytes", size);
        return NEXT_FAILED;
    }
    reader->block.size = 0;
    if (size == 0 || fread(buffer_reserve(&reader->block, size), size, 1, reader->file) != 1) {
        reader->was_cut = got > 0; // a power cut may also leave zeros, which read as no length
        return NEXT_END;
    }
    if (head[0] >= STREAM_COUNT) {
        error_format(error, "a block is damaged: there is no stream %d", head[0]);
        return NEXT_FAILED;
    }
    // The other streams' blocks are unpacked too, which checks their sums.
    if (!decompress((Bytes){reader->block.bytes, size}, MAX_BLOCK_BYTES, &reader->plain, error)) {
        return NEXT_FAILED;
    }
    reader->rest = wanted_messages(reader, head[0]);
    return NEXT_FOUND;
}

Next recording_next(RecordingReader *reader, Message *message, Error *error) {
    while (reader->rest.size == 0) {
        Next block = read_block(reader, error);
        if (block != NEXT_FOUND) {
            return block;
        }
    }
    return reader_next(reader->reader, &reader->rest, message, error) ? NEXT_FOUND : NEXT_FAILED;
}

void recording_seek(RecordingReader *reader, int64_t block_offset) {
    fseeko(reader->file, block_offset, SEEK_SET);
    reader->rest = (Bytes){0};
}

void recording_reader_close(RecordingReader *reader) {
    if (reader->file) {
        fclose(reader->file);
    }
    reader_destroy(reader->reader);
    buffer_free(&reader->block);
    buffer_free(&reader->plain);
    *reader = (RecordingReader){0};
}
