#include "common/net/batch.h"

int batch_send(uintptr_t socket, const Outgoing *batch, int count) {
    struct sockaddr_in places[MOST_IN_A_BATCH];
    struct iovec parts[MOST_IN_A_BATCH];
    struct mmsghdr messages[MOST_IN_A_BATCH];
    for (int i = 0; i < count; i++) {
        places[i] = batch_place_of(batch[i].to);
        parts[i] = (struct iovec){(void *)batch[i].datagram.data, batch[i].datagram.size};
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
