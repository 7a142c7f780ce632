#include "common/net/sockets.h"

#include "common/base/scalar.h"
#include "common/net/datagram.h"

#include <errno.h>
#include <ifaddrs.h>
#include <linux/filter.h>
#include <net/if.h>
#include <unistd.h>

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

// Sockets that share a port are numbered in the order that they joined it, and the filter answers
// with one of those numbers. A read past a datagram's end answers 0.
static bool attach_filter(int socket, SortRule rule) {
    // A test's last two numbers are how many steps it skips if it holds, and if it does not.
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_LEN, 0),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, MOST_SORTED_BYTES, 7, 0),
        BPF_STMT(BPF_LD | BPF_H | BPF_ABS, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)rule.mark, 0, 5),
        BPF_STMT(BPF_LD | BPF_H | BPF_ABS, 2),
        BPF_STMT(BPF_ALU | BPF_DIV | BPF_K, (uint32_t)rule.run),
        BPF_STMT(BPF_ALU | BPF_MOD | BPF_K, (uint32_t)rule.sockets),
        BPF_STMT(BPF_ALU | BPF_ADD | BPF_K, 1),
        BPF_STMT(BPF_RET | BPF_A, 0),
        BPF_STMT(BPF_RET | BPF_K, 0),
    };
    struct sock_fprog filter = {COUNT_OF(steps), steps};
    return setsockopt(socket, SOL_SOCKET, SO_ATTACH_REUSEPORT_CBPF, &filter, sizeof filter) == 0;
}

static bool share_port(int socket) {
    return setsockopt(socket, SOL_SOCKET, SO_REUSEPORT, &(int){1}, sizeof(int)) == 0;
}

// Returns the new socket, or -1.
static int open_beside(int first) {
    struct sockaddr_in place;
    socklen_t size = sizeof place;
    int beside = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (beside >= 0 &&
        !(getsockname(first, (struct sockaddr *)&place, &size) == 0 && share_port(beside) &&
          bind(beside, (struct sockaddr *)&place, size) == 0)) {
        close(beside);
        return -1;
    }
    return beside;
}

// The first was bound without sharing, so a second server still finds the port taken.
bool socket_sort(uintptr_t first, SortRule rule, uintptr_t *sockets) {
    int opened = 0;
    for (int next; opened < rule.sockets && share_port((int)first) &&
                   (next = open_beside((int)first)) >= 0;) {
        sockets[opened++] = (uintptr_t)next;
    }
    bool ok = opened == rule.sockets && attach_filter((int)first, rule);
    while (!ok && opened > 0) {
        close((int)sockets[--opened]);
    }
    return ok;
}

void socket_receive_sorted(uintptr_t socket, SortedBatch *batch) {
    struct sockaddr_in places[MOST_SORTED_AT_ONCE];
    struct iovec parts[MOST_SORTED_AT_ONCE];
    struct mmsghdr messages[MOST_SORTED_AT_ONCE];
    for (int i = 0; i < MOST_SORTED_AT_ONCE; i++) {
        parts[i] = (struct iovec){batch->rooms[i], sizeof batch->rooms[i]};
        messages[i].msg_hdr = (struct msghdr){.msg_name = &places[i],
                                              .msg_namelen = sizeof places[i],
                                              .msg_iov = &parts[i],
                                              .msg_iovlen = 1};
    }
    batch->count = int_max(0, recvmmsg((int)socket, messages, MOST_SORTED_AT_ONCE, 0, NULL));
    for (int i = 0; i < batch->count; i++) {
        batch->datagrams[i] = (Datagram){{places[i].sin_addr.s_addr, ntohs(places[i].sin_port)},
                                         {batch->rooms[i], messages[i].msg_len}};
    }
}
