#include "server/host/pause.h"

// Someone who is still arriving needs steps to get in, and so counts against it until then.
static PauseVotes count_votes(const Feeds *feeds, const HostCore *core) {
    PauseVotes news = {0};
    for (int seat = 0; seat < core->seats.top; seat++) {
        const Player *player = &core->seats.players[seat];
        const Feed *feed = &feeds->by_seat[seat];
        if (player_is_connected(player)) {
            const Instance *instance = instance_of_seat(core, seat);
            bool is_in = instance && instance->serial == feed->instance && feed->snapshots.has_ack;
            news.players += !player->is_spectator || !is_in;
            news.wanting += !player->is_spectator && is_in && feed->wants_pause;
        }
    }
    return news.wanting > 0 ? news : (PauseVotes){0};
}

// With no snapshots going out, it is said again each second, so that no client thinks us gone.
bool pause_holds(Pause *pause, const Feeds *feeds, HostCore *core) {
    PauseVotes news = count_votes(feeds, core);
    bool holds = news.wanting > 0 && news.wanting == news.players;
    if (news.wanting != pause->told.wanting || news.players != pause->told.players ||
        (holds && core->now >= pause->next_word)) {
        *pause = (Pause){news, core->now + SECOND};
        core_broadcast(core, &(Message){MESSAGE_PAUSED, .paused = news});
    }
    return holds;
}
