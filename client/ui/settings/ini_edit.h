// Changes one setting in a file that people also edit, and leaves every other line as it is.
#pragma once

#include "common/os/ini.h"

// The new line takes the place of the old one, or else of the comment that shows its usual value.
bool ini_edit(const char *path, const char *section, const char *key, const char *value,
              Error *error);
