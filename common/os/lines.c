#include "common/os/lines.h"

#include <string.h>

#include "common/os/process.h"

Buffer *lines_make_room(Lines *lines) {
    size_t left = lines->input.size - lines->taken;
    lines->is_overlong |= left > MAX_INPUT_LINE_BYTES;
    lines->input.size = lines->is_overlong ? 0 : left;
    if (lines->input.size > 0) {
        memmove(lines->input.bytes, lines->input.bytes + lines->taken, left);
    }
    lines->taken = 0;
    return &lines->input;
}

bool lines_read(Lines *lines, Micros patience) {
    size_t before = lines_make_room(lines)->size;
    lines->has_ended = !process_read_input(&lines->input, patience);
    return lines->input.size > before;
}

bool lines_next(Lines *lines, Bytes *line) {
    size_t left = lines->input.size - lines->taken;
    const uint8_t *start = left > 0 ? lines->input.bytes + lines->taken : (const uint8_t *)"";
    const uint8_t *end = memchr(start, '\n', left);
    if (!end && !(lines->has_ended && (left > 0 || lines->is_overlong))) {
        return false;
    }
    *line = (Bytes){start, end ? (size_t)(end - start) : left};
    lines->taken += line->size + (end != NULL);
    line->size -= line->size > 0 && start[line->size - 1] == '\r';
    lines->was_overlong = lines->is_overlong || line->size > MAX_INPUT_LINE_BYTES;
    lines->is_overlong = false;
    lines->number++;
    return true;
}

bool lines_check_length(const Lines *lines, Error *error) {
    return !lines->was_overlong ||
           FAIL(error, "it is over the limit of %d bytes", MAX_INPUT_LINE_BYTES);
}

void lines_free(Lines *lines) {
    buffer_free(&lines->input);
}
