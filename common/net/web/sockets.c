// A page is on no network that it knows of, and sends no datagram.
#include "common/net/sockets.h"

#include "common/net/datagram.h"

#include <errno.h>

int sockets_take_error(void) {
    return ENOSYS;
}

Networks networks_list(void) {
    return (Networks){0};
}

int socket_send_batch(uintptr_t socket, const Datagram *batch, int count) {
    (void)socket, (void)batch, (void)count;
    return 0;
}
