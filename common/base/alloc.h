// Memory that is either there or ends the process. Every size is checked against a stated limit
// before it gets here, so a failure means that the machine is out of memory, not that input was
// bad.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

// Zeroed; release with free(). Large blocks cost nothing until they are written to.
void *alloc_zeroed(size_t count, size_t size) __attribute__((returns_nonnull, malloc));
#define ALLOC(Type, count) ((Type *)alloc_zeroed((size_t)(count), sizeof(Type)))

// The same, but not zeroed: for room that is seldom used, and is made too often to clear.
void *alloc_unset(size_t count, size_t size) __attribute__((returns_nonnull, malloc));

// Changes the size of an array from ALLOC, or of NULL. What it gains is zeroed.
void *alloc_resize(void *items, size_t old_count, size_t count, size_t size)
    __attribute__((returns_nonnull));
#define RESIZE(items, old_count, count) \
    ((items) = alloc_resize((items), (size_t)(old_count), (size_t)(count), sizeof *(items)))

// For a struct that has been copied: gives it an array of its own, in place of the original's, with
// that much room. NULL stays so.
void *alloc_copy(const void *items, size_t count, size_t room, size_t size);
#define UNSHARE(items, count, room) \
    ((items) = alloc_copy((items), (size_t)(count), (size_t)(room), sizeof *(items)))

// For asking before something large, which can then be refused in good order.
bool alloc_is_possible(size_t bytes);

// Returns `items`, moved if need be, with room for one more than `count`. Capacity is implied: it
// doubles at each power of two, so the array must only ever have grown through this function.
void *alloc_grow(void *items, int count, size_t size) __attribute__((returns_nonnull));

// Adds a zeroed element to a growing array and gives a pointer to it.
#define APPEND(items, count) \
    ((items) = alloc_grow((items), (count), sizeof *(items)), &(items)[(count)++])

void free_all(void *const *blocks, size_t count);
#define FREE_ALL(...) \
    free_all((void *[]){__VA_ARGS__}, sizeof((void *[]){__VA_ARGS__}) / sizeof(void *))

char *alloc_text(const char *text) __attribute__((returns_nonnull));

// Has the processor begin to load memory that will soon be wanted. It has to be inlined, or the
// compiler takes it for a function that does nothing.
static inline __attribute__((always_inline)) void fetch_lines(const void *start, size_t size) {
    for (size_t line = 0; line < size; line += 64) {
        __builtin_prefetch((const char *)start + line);
    }
    __asm__ volatile("");
}

// A growing run of bytes that owns them. Zeroed is empty.
typedef struct Buffer {
    uint8_t *bytes;
    size_t size, capacity;
} Buffer;

// Makes room for `extra` more bytes and returns where they go; the caller then adds to `size`.
uint8_t *buffer_reserve(Buffer *buffer, size_t extra) __attribute__((returns_nonnull));
void buffer_append(Buffer *buffer, const void *bytes, size_t size);
void buffer_free(Buffer *buffer);

// A run of bytes that someone else owns.
typedef struct Bytes {
    const uint8_t *data;
    size_t size;
} Bytes;

// A terminated copy; release with free().
char *alloc_text_from(Bytes bytes) __attribute__((returns_nonnull));

static inline Bytes buffer_bytes(const Buffer *buffer) {
    return (Bytes){buffer->bytes, buffer->size};
}

// What is left after the first `count` bytes, which must be there.
static inline Bytes bytes_after(Bytes bytes, size_t count) {
    return (Bytes){bytes.data + count, bytes.size - count};
}

static inline void bytes_write_le(uint8_t *bytes, int size, uint64_t value) {
    for (int i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(value >> (8 * i));
    }
}

static inline uint64_t bytes_read_le(const uint8_t *bytes, int size) {
    uint64_t value = 0;
    for (int i = 0; i < size; i++) {
        value |= (uint64_t)bytes[i] << (8 * i);
    }
    return value;
}
