#include "common/os/pages.h"

#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

void pages_return_when_freed(void) {
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES);
#endif
}

void pages_shed(void *block, size_t size) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t before = -(uintptr_t)block % page;
    if (size >= before + page) {
        madvise((char *)block + before, (size - before) / page * page, MADV_DONTNEED);
    }
}
