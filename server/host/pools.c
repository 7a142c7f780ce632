// Pools are sized for the worst case and mostly never touched. But when calloc finds room for one
// in the heap it writes the zeros, and so a server would grow with each map that it loads. The pure
// libraries cannot speak to the system, so in a program with a host the linker sends ALLOC here.
#include "common/os/pages.h"

// NOLINTBEGIN(bugprone-reserved-identifier)
void *__real_alloc_zeroed(size_t count, size_t size);
void *__wrap_alloc_zeroed(size_t count, size_t size);

void *__wrap_alloc_zeroed(size_t count, size_t size) {
    void *block = __real_alloc_zeroed(count, size);
    if (count * size >= LARGE_BLOCK_BYTES) {
        pages_shed(block, count * size);
    }
    return block;
}
// NOLINTEND(bugprone-reserved-identifier)
