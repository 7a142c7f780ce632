#include "common/net/sockets.h"

#include "common/net/datagram.h"

#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>

int sockets_take_error(void) {
    int cause = errno;
    errno = 0;
    return cause;
}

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

static struct sockaddr_in place_of(Address address) {
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(address.port), .sin_addr.s_addr = address.host};
}

int socket_send_batch(uintptr_t socket, const Datagram *batch, int count) {
    struct sockaddr_in places[MOST_SENT_AT_ONCE];
    struct iovec parts[MOST_SENT_AT_ONCE];
    struct mmsghdr messages[MOST_SENT_AT_ONCE];
    for (int i = 0; i < count; i++) {
        places[i] = place_of(batch[i].address);
        parts[i] = (struct iovec){(void *)batch[i].bytes.data, batch[i].bytes.size};
        messages[i].msg_hdr = (struct msghdr){.msg_name = &places[i],
                                              .msg_namelen = sizeof places[i],
                                              .msg_iov = &parts[i],
                                              .msg_iovlen = 1};
    }
    int done = 0;
    for (int sent; done < count && (sent = sendmmsg((int)socket, messages + done,
                                                    (unsigned)(count - done), MSG_NOSIGNAL)) > 0;) {
        done += sent;
    }
    return done;
}
