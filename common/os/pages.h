// Keeping only the memory that is in use resident.
#pragma once

#include <stddef.h>

enum {
    LARGE_BLOCK_BYTES = 16 << 10
};

// Has large blocks go back to the system when they are freed. Left alone, glibc stops doing so once
// it has seen one freed.
void pages_return_when_freed(void);

// Gives the system back every whole page of a block. What they held is lost, and they cost nothing
// until they are used again.
void pages_shed(void *block, size_t size);
