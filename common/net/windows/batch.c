#include "common/net/batch.h"

int batch_send(uintptr_t socket, const Outgoing *batch, int count) {
    for (int i = 0; i < count; i++) {
        struct sockaddr_in place = batch_place_of(batch[i].to);
        if (sendto(socket, (const char *)batch[i].datagram.data, (int)batch[i].datagram.size, 0,
                   (const struct sockaddr *)&place, sizeof place) < 0) {
            return i;
        }
    }
    return count;
}
