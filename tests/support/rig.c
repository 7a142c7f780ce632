#include "tests/support/rig.h"

#include "client/bot/audit.h"
#include "common/base/text.h"
#include "common/net/secure.h"
#include "server/loader/loader.h"

enum {
    SERVER_KEY = 255
};

static KeyPair key_pair_of(int key) {
    return key_pair_from_secret((const uint8_t[KEY_BYTES]){8, (uint8_t)key});
}

PublicKey rig_public_key(int key) {
    return key_pair_of(key).public_key;
}

static void start_server(Rig *rig) {
    KeyPair identity = key_pair_of(SERVER_KEY);
    Error error;
    rig->desc.transport = secure_server(memory_net_listen(rig->net, 8 * RIG_CLIENTS), &identity);
    rig->host = host_create(&rig->desc, &error);
    CHECK(rig->host, "%s", error.text);
}

static void stop_server(Rig *rig) {
    viewer_free(&rig->viewer);
    assert_true(host_destroy(rig->host) || rig->may_not_save);
    store_close(rig->desc.store);
    transport_destroy(rig->desc.transport);
}

void rig_restart(Rig *rig, const char *save_path) {
    host_shut_down(rig->host);
    rig_run(rig, 0.2f);
    stop_server(rig);
    Saved saved;
    Error error;
    rig->desc.store = store_open(save_path, rig->desc.seed, &saved, &error);
    CHECK(rig->desc.store, "%s", error.text);
    rig->desc.saved = &saved;
    start_server(rig);
    rig->desc.saved = NULL;
}

Rig *rig_open(Level level, HostDesc desc, uint64_t seed) {
    Rig *rig = ALLOC(Rig, 1);
    rig->seed = seed;
    rig->now = SECOND;
    rig->level = level;
    rig->net = memory_net_create(seed);
    rig->desc = desc;
    rig->desc.max_clients = desc.max_clients ? desc.max_clients : 2 * RIG_CLIENTS;
    Error error;
    if (!desc.atlas) {
        CHECK(atlas_load(&(AtlasDesc){.only = &rig->level}, &rig->atlas, NULL, &error), "%s",
              error.text);
        rig->desc.atlas = &rig->atlas;
    }
    rig->desc.rules = rules_default();
    rig->desc.has_no_threads = true;
    start_server(rig);
    return rig;
}

const Sim *rig_sim(const Rig *rig) {
    return world_sim(host_world(rig->host), rig->desc.atlas->start);
}

void rig_kill(Client *client) {
    if (client->transport) {
        session_free(&client->session);
        transport_destroy(client->transport);
        client->transport = NULL;
    }
}

void rig_close(Rig *rig) {
    for (int i = 0; i < RIG_CLIENTS; i++) {
        rig_kill(&rig->clients[i]);
    }
    for (int i = 0; i < RIG_TRUTH_TICKS; i++) {
        free(rig->truth[i].entities);
    }
    stop_server(rig);
    memory_net_destroy(rig->net);
    level_free(&rig->level);
    atlas_free(&rig->atlas);
    free(rig);
}

static void on_violation(void *context, const char *what) {
    fail_msg("seed %llu: %s", (unsigned long long)((Client *)context)->rig->seed, what);
}

static bool same_in_public(const ViewEntity *a, const ViewEntity *b) {
    return a->x == b->x && a->y == b->y && a->hp == b->hp && a->facing == b->facing &&
           a->squad == b->squad && view_entity_continues(a, b);
}

static void on_view(void *context) {
    Client *client = context;
    const View *view = &client->session.mirror.view;
    Error error;
    client->views++;
    if (!client->only_watches && !audit_view(&client->session, &error)) {
        on_violation(client, error.text);
    }
    for (const ViewEntity *entity = view->entities; entity < view->entities + view->count;
         entity++) {
        const View *truth = &client->rig->truth[entity->tick % RIG_TRUTH_TICKS];
        const ViewEntity *real = view_find(truth, view_entity_id(entity));
        bool is_of_this_map = client->rig->desc.atlas->map_count == 1;
        if (is_of_this_map && truth->tick == entity->tick &&
            !(real && same_in_public(real, entity))) {
            on_violation(client, "an entity is not as it was at its tick");
        }
    }
}

static void on_event(void *context, const Event *event) {
    Client *client = context;
    client->events[event->type]++;
    if (event->type == EVENT_REJECTED) {
        client->rejections[event->amount]++;
    } else if (event->type == EVENT_REFUSED) {
        client->refusals[event->amount]++;
    }
}

static void on_chat(void *context, const Chat *chat) {
    ((Client *)context)->chats++;
    ((Client *)context)->last_chat = *chat;
}

static void on_drop(void *context) {
    ((Client *)context)->drops++;
}

bool rig_trusts(void *context, const PublicKey *key) {
    return context && key;
}

Client *rig_connect(Rig *rig, int key, Hello hello, Address address) {
    Client *client = rig->clients;
    while (client->transport) {
        assert_true(++client < rig->clients + RIG_CLIENTS);
    }
    KeyPair identity = key_pair_of(key);
    Transport *wire = memory_net_client(rig->net, address);
    *client = (Client){rig, secure_client(wire, &identity, (Trust){rig_trusts, rig}), wire,
                       .only_watches = hello.spectator};
    SessionListener listener = {client, NULL, on_view, on_event, on_chat, on_drop, on_violation};
    session_start(&client->session, client->transport, &hello, rig->password, listener, rig->now);
    return client;
}

Client *rig_join(Rig *rig, int key, const char *name) {
    Hello hello = {PROTOCOL_VERSION};
    TEXT_COPY(hello.name, name);
    Client *client = rig_connect(rig, key, hello, address_loopback(1));
    rig_run(rig, 0.3f);
    return client;
}

static void note_truth(Rig *rig) {
    if (rig->viewer.sim != rig_sim(rig)) {
        viewer_free(&rig->viewer);
        rig->viewer = rig_sim(rig) ? viewer_make(rig_sim(rig)) : (Viewer){0};
    }
    if (!rig->viewer.sim) {
        return;
    }
    viewer_refresh(&rig->viewer);
    const View *everything = &rig->viewer.everything;
    View *truth = &rig->truth[everything->tick % RIG_TRUTH_TICKS];
    free(truth->entities);
    *truth = (View){everything->tick, everything->count, ALLOC(ViewEntity, everything->count)};
    memcpy(truth->entities, everything->entities, (size_t)everything->count * sizeof(ViewEntity));
}

void rig_step(Rig *rig) {
    rig->now += RIG_TICK;
    host_tick(rig->host, rig->now);
    note_truth(rig);
    for (Client *client = rig->clients; client < rig->clients + RIG_CLIENTS; client++) {
        if (client->transport && !client->frozen) {
            session_update(&client->session, rig->now);
        }
    }
}

void rig_run(Rig *rig, float seconds) {
    for (int tick = 0; tick < ticks_from_seconds(seconds); tick++) {
        rig_step(rig);
    }
}

void rig_send_bytes(Client *client, Bytes bytes) {
    transport_send(client->transport, 0, CHANNEL_CONTROL, bytes);
}

void rig_send(Client *client, Message message) {
    Buffer packet = {0};
    message_write(&message, &packet);
    rig_send_bytes(client, buffer_bytes(&packet));
    buffer_free(&packet);
}

bool rig_mirror_is_exact(Rig *rig, const Client *client) {
    const View *mirror = &client->session.mirror.view;
    View wanted = {.entities = ALLOC(ViewEntity, MAX_VIEW_ENTITIES)};
    Sight sight = sight_of_squad(rig_sim(rig), client->session.welcome.squad);
    viewer_look(&rig->viewer, &sight, &wanted);
    bool same = wanted.tick == mirror->tick && wanted.count == mirror->count;
    for (int i = 0; same && i < wanted.count; i++) {
        const ViewEntity *a = &wanted.entities[i];
        const ViewEntity *b = &mirror->entities[i];
        same = a->slot == b->slot && a->tick == b->tick;
#define X(type, name, ...) same = same && a->name == b->name;
        ENTITY_FIELDS(X)
#undef X
    }
    free(wanted.entities);
    return same;
}
