#include "common/net/sockets.h"

#include "common/os/windows/win32.h"

#include <errno.h>

int sockets_take_error(void) {
    int cause = WSAGetLastError() == 0 || win32_fail() ? 0 : errno;
    WSASetLastError(0);
    return cause;
}

void sockets_send_batch(uintptr_t socket, const Outgoing *batch, int count) {
    for (int i = 0; i < count; i++) {
        struct sockaddr_in place = sockets_place_of(batch[i].to);
        sendto(socket, (const char *)batch[i].datagram.data, (int)batch[i].datagram.size, 0,
               (const struct sockaddr *)&place, sizeof place);
    }
}
