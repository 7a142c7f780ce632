// The secure channel: a transport round another. A peer counts as connected once the Noise
// handshake is done, and after that whatever does not unseal is dropped unseen.
#pragma once

#include "common/net/transport.h"

#define SECURE_PROLOGUE "sortie"

// Asked of a client before it reveals its own key. On false the connection ends.
typedef struct Trust {
    bool (*accepts)(void *context, const PublicKey *server_key);
    void *context;
} Trust;

// Both take over `inner`, and destroy it when they are destroyed.
Transport *secure_server(Transport *inner, const KeyPair *identity);
Transport *secure_client(Transport *inner, const KeyPair *identity, Trust trust);
