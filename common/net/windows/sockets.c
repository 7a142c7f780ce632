#include "common/net/sockets.h"

#include "common/os/windows/win32.h"

#include <errno.h>

int sockets_take_error(void) {
    int cause = WSAGetLastError() == 0 || win32_fail() ? 0 : errno;
    WSASetLastError(0);
    return cause;
}
