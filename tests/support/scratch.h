// Folders for a test's own files.
#pragma once

#include "common/os/file.h"

#include <stdio.h>

// A new, empty one.
Path scratch_make(void);

// With all that is in it.
void scratch_remove(const char *folder);

// `name` may have one folder in it, which is made.
Path scratch_write(const char *folder, const char *name, Bytes contents);

// The same for text, in which ' stands for ".
Path scratch_write_text(const char *folder, const char *name, const char *text);

// A stream for a log, and then what was written to it.
typedef struct Overheard {
    Path folder;
    FILE *stream;
    char text[4096];
} Overheard;

FILE *overheard_start(Overheard *overheard);
const char *overheard_end(Overheard *overheard);
