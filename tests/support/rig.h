// The whole system in one process: the real host and real sessions, with real encryption, over the
// in-memory network and on a clock that the test turns.
#pragma once

#include "client/core/session.h"
#include "server/host/host.h"
#include "server/sim/views.h"
#include "tests/support/check.h"
#include "tests/support/memory.h"

enum {
    RIG_CLIENTS = 8,
    RIG_TRUTH_TICKS = 512
};

#define RIG_TICK (SECOND / TICKS_PER_SECOND + 1)

typedef struct Rig Rig;

typedef struct Client {
    Rig *rig;
    Transport *transport; // NULL in a free place
    Transport *wire;      // the in-memory one inside it
    Session session;
    bool only_watches;
    bool frozen; // it is not updated, as if its process had stopped
    int views, drops;
    int events[EVENT_TYPE_COUNT];
    int rejections[REJECTION_COUNT];
    int refusals[REFUSAL_COUNT];
    int chats;
    Chat last_chat;
} Client;

// Every view that a client gets is audited as a bot would, and compared with what was true.
struct Rig {
    uint64_t seed;
    Micros now;
    MemoryNet *net;
    Level level; // unless it was given an atlas
    Atlas atlas;
    HostDesc desc;
    char password[MAX_PASSWORD_BYTES + 1]; // that the next client will have
    Host *host;
    bool may_not_save; // when it stops
    Viewer viewer;     // of the start map, while it is loaded
    View truth[RIG_TRUTH_TICKS];
    Client clients[RIG_CLIENTS];
};

// Takes over `level`, which is the whole world unless `desc` has an atlas. The transport and the
// rules of `desc` are filled in.
Rig *rig_open(Level level, HostDesc desc, uint64_t seed);
void rig_close(Rig *rig);

// Stops the server, and starts another with that save, which the rig then owns. Clients stay.
void rig_restart(Rig *rig, const char *save_path);

// The start map's; NULL while nobody is on it.
const Sim *rig_sim(const Rig *rig);

// Players with the same `key` have the same identity.
Client *rig_connect(Rig *rig, int key, Hello hello, Address address);
Client *rig_join(Rig *rig, int key, const char *name);

// As if its process had been killed.
void rig_kill(Client *client);

void rig_step(Rig *rig);
void rig_run(Rig *rig, float seconds);

// Past the session and its manners: any bytes, at any rate.
void rig_send_bytes(Client *client, Bytes bytes);
void rig_send(Client *client, Message message);

// Whether the client has exactly what the server would show it now.
bool rig_mirror_is_exact(Rig *rig, const Client *client);

PublicKey rig_public_key(int key);
bool rig_trusts(void *context, const PublicKey *key); // any server
