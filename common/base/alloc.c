#include "common/base/alloc.h"

#include <assert.h>
#include <string.h>

static void *or_die(void *memory) {
    assert(memory && "out of memory");
    return memory;
}

void *alloc_zeroed(size_t count, size_t size) {
    return or_die(calloc(count ? count : 1, size));
}

void *alloc_unset(size_t count, size_t size) {
    return or_die(malloc(count * size + 1));
}

// Not realloc, since zeroing the new part by hand would make all of it resident.
void *alloc_resize(void *items, size_t old_count, size_t count, size_t size) {
    void *resized = alloc_zeroed(count, size);
    if (items) {
        memcpy(resized, items, (old_count < count ? old_count : count) * size);
    }
    free(items);
    return resized;
}

void *alloc_copy(const void *items, size_t count, size_t room, size_t size) {
    return items ? memcpy(alloc_zeroed(room, size), items, count * size) : NULL;
}

bool alloc_is_possible(size_t bytes) {
    void *volatile block = malloc(bytes); // or the compiler would take it that there always is
    bool is_possible = block != NULL;
    free(block);
    return is_possible;
}

void *alloc_grow(void *items, int count, size_t size) {
    if ((count & (count - 1)) == 0) {
        items = or_die(realloc(items, (size_t)(count ? 2 * count : 1) * size));
    }
    memset((char *)items + (size_t)count * size, 0, size);
    return items;
}

char *alloc_text_from(Bytes bytes) {
    char *text = alloc_zeroed(bytes.size + 1, 1);
    return bytes.size ? memcpy(text, bytes.data, bytes.size) : text;
}

void free_all(void *const *blocks, size_t count) {
    for (size_t i = 0; i < count; i++) {
        free(blocks[i]);
    }
}

char *alloc_text(const char *text) {
    return alloc_text_from((Bytes){(const uint8_t *)text, strlen(text)});
}

uint8_t *buffer_reserve(Buffer *buffer, size_t extra) {
    size_t needed = buffer->size + extra;
    if (needed > buffer->capacity || !buffer->bytes) {
        buffer->capacity = needed > 2 * buffer->capacity ? needed + 1 : 2 * buffer->capacity + 1;
        buffer->bytes = or_die(realloc(buffer->bytes, buffer->capacity));
    }
    return buffer->bytes + buffer->size;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t size) {
    if (size > 0) {
        memcpy(buffer_reserve(buffer, size), bytes, size);
        buffer->size += size;
    }
}

void buffer_free(Buffer *buffer) {
    free(buffer->bytes);
    *buffer = (Buffer){0};
}
