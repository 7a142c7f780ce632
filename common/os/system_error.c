#include "common/os/system_error.h"

#include <errno.h>
#include <string.h>

bool system_error_may_pass(int cause) {
    return cause == ENOSPC || cause == EDQUOT || cause == EFBIG || cause == EIO ||
           cause == EMFILE || cause == ENFILE || cause == ENOMEM || cause == EAGAIN ||
           cause == EBUSY || cause == ESTALE;
}

bool system_error(Error *error, const char *subject, int cause) {
    error_format(error, "%s: %s", subject, strerror(cause));
    error->may_pass = system_error_may_pass(cause);
    return false;
}
