// Folders for a test's own files.
#pragma once

#include "common/os/file.h"

// A new, empty one.
Path scratch_make(void);

// With all that is in it.
void scratch_remove(const char *folder);

// `name` may have one folder in it, which is made.
Path scratch_write(const char *folder, const char *name, Bytes contents);

// The same for text, in which ' stands for ".
Path scratch_write_text(const char *folder, const char *name, const char *text);
