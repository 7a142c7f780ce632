#include "common/net/networks.h"

#include "common/net/sockets.h"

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
