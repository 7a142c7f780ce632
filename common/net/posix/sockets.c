#include "common/net/sockets.h"

#include <errno.h>

int sockets_take_error(void) {
    int cause = errno;
    errno = 0;
    return cause;
}
