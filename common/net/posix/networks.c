#include "common/net/networks.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>

static uint32_t host_of(const struct sockaddr *address) {
    return ((const struct sockaddr_in *)address)->sin_addr.s_addr;
}

Networks networks_list(void) {
    Networks networks = {0};
    struct ifaddrs *first;
    if (getifaddrs(&first) != 0) {
        return networks;
    }
    for (const struct ifaddrs *at = first; at && networks.count < MAX_NETWORKS; at = at->ifa_next) {
        if (at->ifa_addr && at->ifa_netmask && at->ifa_addr->sa_family == AF_INET &&
            at->ifa_flags & IFF_RUNNING) {
            networks.all[networks.count++] = (LocalNetwork){
                host_of(at->ifa_addr), host_of(at->ifa_netmask), at->ifa_flags & IFF_BROADCAST};
        }
    }
    freeifaddrs(first);
    return networks;
}
