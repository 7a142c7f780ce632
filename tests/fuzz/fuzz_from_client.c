// What a client sends, unsealed, through the codec and the host and on into the simulation.
#include "server/formats/map/text_grid.h"
#include "server/host/host.h"
#include "server/loader/loader.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Level level = {0};
    Error error;
    text_grid_read((Bytes){(const uint8_t *)FUZZ_MAP, sizeof FUZZ_MAP - 1}, &level, &error);
    MemoryNet *net = memory_net_create(0);
    Transport *server = memory_net_listen(net, 2);
    Transport *client = memory_net_client(net, (Address){0});
    Atlas atlas;
    atlas_load(&(AtlasDesc){.only = &level}, &atlas, NULL, &error);
    Host *host = host_create(
        &(HostDesc){server, &atlas, rules_default(), .max_clients = 1, .has_no_threads = true},
        &error);
    Micros now = 0;
    transport_dial(client, now);
    host_tick(host, now);
    Bytes input = {data, size};
    for (Bytes packet; next_packet(&input, &packet);) {
        drain(client, now);
        if (packet.size > 0) { // an empty one only lets time pass
            transport_send(client, 0, 0, packet);
        }
        host_tick(host, now += SECOND / TICKS_PER_SECOND);
    }
    host_destroy(host);
    transport_destroy(client);
    transport_destroy(server);
    memory_net_destroy(net);
    atlas_free(&atlas);
    level_free(&level);
    return 0;
}
