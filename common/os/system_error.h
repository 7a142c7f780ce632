// A failed system call, as an Error.
#pragma once

#include "common/base/error.h"

// Says "`subject`: what the errno `cause` means". Always false.
bool system_error(Error *error, const char *subject, int cause);

// Whether an errno tells of a machine in trouble, such as a full disk.
bool system_error_may_pass(int cause);
