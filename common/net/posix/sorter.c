// Sockets that share a port are numbered in the order that they joined it, and a filter, which sees
// each datagram's contents, answers with one of those numbers.
#include "common/net/sorter.h"

#include "common/base/scalar.h"
#include "common/net/transport.h"

#include <enet/enet.h>
#include <linux/filter.h>
#include <unistd.h>

static bool attach_filter(int socket, int count) {
    enum {
        COMMAND = ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE << 8 | NET_UNRELIABLE_CHANNEL
    };
    // A test's last two numbers are how many steps it skips if it holds, and if it does not.
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_LEN, 0),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, MOST_SORTED_BYTES, 13, 0),
        BPF_STMT(BPF_ALU | BPF_SUB | BPF_K, SORTED_HEADER_BYTES),
        BPF_STMT(BPF_MISC | BPF_TAX, 0),
        BPF_STMT(BPF_LD | BPF_H | BPF_ABS, 8), // the packet's length; a read past the end answers 0
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_X, 0, 0, 9),
        BPF_STMT(BPF_LD | BPF_H | BPF_ABS, 2),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, COMMAND, 0, 7),
        BPF_STMT(BPF_LD | BPF_H | BPF_ABS, 0), // flags, session and peer
        BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, ENET_PROTOCOL_HEADER_FLAG_MASK, 5, 0),
        BPF_STMT(BPF_ALU | BPF_AND | BPF_K, ENET_PROTOCOL_MAXIMUM_PEER_ID),
        BPF_STMT(BPF_ALU | BPF_DIV | BPF_K, PEERS_SORTED_TOGETHER),
        BPF_STMT(BPF_ALU | BPF_MOD | BPF_K, (uint32_t)count),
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

// ENet's was bound without sharing, so a second server still finds the port taken.
bool sorter_open(uintptr_t first, uintptr_t *sockets, int count) {
    int opened = 0;
    for (int next;
         opened < count && share_port((int)first) && (next = open_beside((int)first)) >= 0;) {
        sockets[opened++] = (uintptr_t)next;
    }
    bool ok = opened == count && attach_filter((int)first, count);
    while (!ok && opened > 0) {
        close((int)sockets[--opened]);
    }
    return ok;
}

int sorter_receive(uintptr_t socket, Sorted batch[MOST_SORTED_AT_ONCE]) {
    struct sockaddr_in places[MOST_SORTED_AT_ONCE];
    struct iovec parts[MOST_SORTED_AT_ONCE];
    struct mmsghdr messages[MOST_SORTED_AT_ONCE];
    for (int i = 0; i < MOST_SORTED_AT_ONCE; i++) {
        parts[i] = (struct iovec){batch[i].bytes, sizeof batch[i].bytes};
        messages[i].msg_hdr = (struct msghdr){.msg_name = &places[i],
                                              .msg_namelen = sizeof places[i],
                                              .msg_iov = &parts[i],
                                              .msg_iovlen = 1};
    }
    int count = int_max(0, recvmmsg((int)socket, messages, MOST_SORTED_AT_ONCE, 0, NULL));
    for (int i = 0; i < count; i++) {
        batch[i].from = (Address){places[i].sin_addr.s_addr, ntohs(places[i].sin_port)};
        batch[i].size = messages[i].msg_len;
    }
    return count;
}
