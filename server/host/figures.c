#include "server/host/players.h"

Figures host_figures(const Host *host) {
    Figures figures = host->figures;
    PeerStatus all = transport_status(host->transport, 0);
    figures.bytes_sent = all.bytes_sent;
    figures.bytes_received = all.bytes_received;
    figures.snapshot_rate = host->snapshot_rate;
    for (const Player *player = host->players; player < host->players + host->seat_top; player++) {
        if (player_is_connected(player)) {
            figures.players++;
            figures.loss += transport_status(host->transport, player->peer).loss;
        }
    }
    figures.loss /= (float)int_max(1, figures.players);
    for (int map = 0; map < host->atlas->map_count; map++) {
        const Sim *sim = world_sim(host->world, map);
        if (sim) {
            figures.maps++;
            figures.entities += host->sites[map]->viewer.everything.count;
            figures.path_backlog += sim_path_backlog(sim);
        }
    }
    return figures;
}
