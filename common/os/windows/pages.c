#include "common/os/pages.h"

#include "common/os/windows/win32.h"

enum {
    PAGE_BYTES = 4096
};

// The system's heap already does.
void pages_return_when_freed(void) {
}

// Unlocking pages that are not locked takes them out of the working set.
void pages_shed(void *block, size_t size) {
    size_t before = -(uintptr_t)block % PAGE_BYTES;
    if (size >= before + PAGE_BYTES) {
        size_t whole = (size - before) / PAGE_BYTES * PAGE_BYTES;
        VirtualAlloc((char *)block + before, whole, MEM_RESET, PAGE_READWRITE);
        VirtualUnlock((char *)block + before, whole);
    }
}
