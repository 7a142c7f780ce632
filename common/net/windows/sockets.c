#include "common/net/sockets.h"

#include "common/net/datagram.h"
#include "common/os/windows/win32.h"

#include <errno.h>

int sockets_take_error(void) {
    int cause = WSAGetLastError() == 0 || win32_fail() ? 0 : errno;
    WSASetLastError(0);
    return cause;
}

Networks networks_list(void) {
    Networks networks = {0};
    INTERFACE_INFO found[8 * MAX_NETWORKS]; // it gives none unless there is room for all
    DWORD size = 0;
    SOCKET asker = socket(AF_INET, SOCK_DGRAM, 0);
    bool ok = WSAIoctl(asker, SIO_GET_INTERFACE_LIST, NULL, 0, found, sizeof found, &size, NULL,
                       NULL) == 0;
    closesocket(asker);
    for (size_t i = 0; ok && i < size / sizeof *found && networks.count < MAX_NETWORKS; i++) {
        uint32_t host = found[i].iiAddress.AddressIn.sin_addr.s_addr;
        if (found[i].iiFlags & IFF_UP && host != 0) {
            networks.all[networks.count++] = (LocalNetwork){
                host, found[i].iiNetmask.AddressIn.sin_addr.s_addr,
                (found[i].iiFlags & (IFF_BROADCAST | IFF_LOOPBACK)) == IFF_BROADCAST};
        }
    }
    return networks;
}

int socket_send_batch(uintptr_t socket, const Datagram *batch, int count) {
    for (int i = 0; i < count; i++) {
        struct sockaddr_in place = {.sin_family = AF_INET,
                                    .sin_port = htons(batch[i].address.port),
                                    .sin_addr.s_addr = batch[i].address.host};
        if (sendto(socket, (const char *)batch[i].bytes.data, (int)batch[i].bytes.size, 0,
                   (const struct sockaddr *)&place, sizeof place) < 0) {
            return i;
        }
    }
    return count;
}

// Windows cannot sort.
bool socket_sort(uintptr_t first, SortRule rule, uintptr_t *sockets) {
    (void)first, (void)rule, (void)sockets;
    return false;
}

void socket_receive_sorted(uintptr_t socket, SortedBatch *batch) {
    (void)socket;
    batch->count = 0;
}
