// A settings file, as people type them: any BOM, line ends, indentation, letter case or quotes.
#pragma once

#include "common/base/alloc.h"
#include "common/base/error.h"

enum {
    MAX_INI_LINE_BYTES = 196
};

// The section and the key are in lower case, with - and spaces as _. The value has no quotes.
typedef bool IniReader(void *context, const char *section, const char *key, const char *value,
                       Error *error);

// Stops at the first error, to which it adds the file and the line. A key given twice is one.
bool ini_read(const char *path, IniReader *read_setting, void *context, Error *error);

// Takes yes, on, true and 1, and their opposites.
bool ini_read_bool(const char *key, const char *value, bool *result, Error *error);

// Appends a line that reads back as exactly that value, or fails.
bool ini_write_text(Buffer *out, const char *key, const char *value, Error *error);
