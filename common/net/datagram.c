#include "common/net/datagram.h"

#include "common/net/sockets.h"

#include <enet/enet.h>
#include <string.h>

enum {
    MAX_DATAGRAM = 4096
};

struct Datagrams {
    ENetSocket socket;
    uint8_t received[MAX_DATAGRAM];
};

Datagrams *datagrams_open(Address *address, DatagramsUse use, Error *error) {
    ENetAddress place = {address->host, address->port};
    ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (socket == ENET_SOCKET_NULL ||
        enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1) != 0 ||
        enet_socket_set_option(socket, ENET_SOCKOPT_REUSEADDR, use == DATAGRAMS_SHARED) != 0 ||
        enet_socket_set_option(socket, ENET_SOCKOPT_BROADCAST, use == DATAGRAMS_BROADCASTING) !=
            0 ||
        enet_socket_bind(socket, &place) != 0 || enet_socket_get_address(socket, &place) != 0) {
        const char *why = strerror(sockets_take_error());
        error_format(error, "cannot open a socket on %s: %s", address_text(*address).text, why);
        enet_socket_destroy(socket);
        return NULL;
    }
    Datagrams *datagrams = ALLOC(Datagrams, 1);
    datagrams->socket = socket;
    address->port = place.port;
    return datagrams;
}

void datagrams_close(Datagrams *datagrams) {
    if (datagrams) {
        enet_socket_destroy(datagrams->socket);
        free(datagrams);
    }
}

void datagrams_send(Datagrams *datagrams, Address to, Bytes bytes) {
    enet_socket_send(datagrams->socket, &(ENetAddress){to.host, to.port},
                     &(ENetBuffer){.data = (void *)bytes.data, .dataLength = bytes.size}, 1);
}

// ENet's own reader gives the same for an empty datagram as for none.
bool datagrams_receive(Datagrams *datagrams, Address *from, Bytes *bytes) {
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    if (enet_socket_wait(datagrams->socket, &condition, 0) != 0 ||
        !(condition & ENET_SOCKET_WAIT_RECEIVE)) {
        return false;
    }
    ENetAddress sender = {0};
    int size = enet_socket_receive(
        datagrams->socket, &sender,
        &(ENetBuffer){.data = datagrams->received, .dataLength = MAX_DATAGRAM}, 1);
    *from = (Address){sender.host, sender.port};
    *bytes = (Bytes){datagrams->received, size > 0 ? (size_t)size : 0};
    return true;
}
