#include "server/host/players/players.h"

#include <string.h>

#include "server/host/save/places.h"

static void remove_player(Host *host, int seat) {
    HostCore *core = &host->core;
    places_note(&host->roster, core, seat);
    loyalty_note_leaver(&host->loyalty, core, seat);
    game_apply(&core->game, (Input){.kind = INPUT_LEAVE, .squad = (uint32_t)seat});
    seats_vacate(&core->seats, seat);
    logbook_note(&core->logbook, core->now, "%s left", core->seats.players[seat].name);
}

static bool asks_for_another_team(const Game *game, int seat, const Newcomer *who) {
    int asked = atlas_find_team(game->atlas, who->team);
    return asked != NO_TEAM && asked != world_team_of(game->world, seat);
}

// The squad stays only for the same account in the same role and team.
static void make_way(Host *host, int seat, const Newcomer *who) {
    const Player *player = &host->core.seats.players[seat];
    if (player_is_connected(player)) {
        links_unseat(&host->core.links, player->peer);
        players_dismiss(host, player->peer, GOODBYE_REPLACED, REPLACED_TEXT);
    }
    if (player->present &&
        (player->account != who->account || player->is_spectator != who->is_spectator ||
         asks_for_another_team(&host->core.game, seat, who))) {
        remove_player(host, seat);
    }
}

static void take_seat(Host *host, int peer, int seat, const Newcomer *who) {
    HostCore *core = &host->core;
    const Link *link = &core->links.by_peer[peer];
    make_way(host, seat, who);
    bool is_returning = core->seats.players[seat].present;
    seats_take(&core->seats, seat, peer, link, who);
    if (!is_returning) {
        SavedPlayer place = who->pass ? *who->pass : places_describe(&host->roster, core, seat);
        places_restore(&host->roster, core, seat, &place);
        intake_reset_seat(&host->intake, seat);
    }
    places_note_team(core, seat);
    links_seat(&core->links, peer, seat);
    player_list_start(&host->player_list, seat, is_returning);
    feed_start(&host->feeds.by_seat[seat], core, seat, host->load.snapshot_rate);
    if (core_blindfolds(core, seat)) {
        links_send(
            &core->links, peer,
            &(Message){MESSAGE_CHAT,
                       .chat = {.name = OPERATOR_NAME,
                                .text = "Teams compete here, so spectators are shown only the "
                                        "scores, unless the host gives --trust-spectators."}});
    }
    logbook_note(&core->logbook, core->now, "%s %s from %s as squad %d, key %s", who->name,
                 is_returning ? "is back" : "joined", link->whence.text, seat,
                 key_text(&link->key).text);
}

static GoodbyeReason check_room(const Host *host, const Link *link, Error *why) {
    const Seats *seats = &host->core.seats;
    const RemotePlayers *others = &host->player_list.others;
    int most = host->core.game.atlas->max_players;
    int count = 0;
    for (const Player *player = seats->players; most && player < seats->players + seats->top;
         player++) {
        if (player->present && !player->is_spectator && key_equal(&player->key, &link->key)) {
            return GOODBYE_NONE;
        }
        count += player->present && !player->is_spectator;
    }
    for (const RemotePlayer *other = others->all;
         most && other != END_OF(others->all, others->count); other++) {
        count += (other->info.presence == PRESENCE_PLAYING ||
                  other->info.presence == PRESENCE_AWAITED) &&
                 !key_equal(&other->key, &link->key);
    }
    error_format(why, "this world is full: it takes %d players", most);
    return most && count >= most && !link->hello.spectator ? GOODBYE_FULL : GOODBYE_NONE;
}

// One who asks for no team goes back to the one that it is bound to.
static GoodbyeReason check_loyalty(const Host *host, const Link *link, const char **team,
                                   Error *why) {
    const Atlas *atlas = host->core.game.atlas;
    int own = loyalty_team_of(&host->loyalty, &host->core, &link->key);
    int asked = atlas_find_team(atlas, *team);
    if (own != NO_TEAM && asked == NO_TEAM) {
        *team = atlas->teams[own].name;
    } else if (own != NO_TEAM && atlas->sides[own] != atlas->sides[asked]) {
        error_format(why,
                     "you have played this round for %s; change sides when it is over, or after %d "
                     "minutes away",
                     atlas->teams[own].name, LOYALTY_MINUTES);
        return GOODBYE_TEAM;
    }
    return GOODBYE_NONE;
}

void players_admit(Host *host, int peer, const SavedPlayer *pass) {
    const Link *link = &host->core.links.by_peer[peer];
    const Hello *hello = &link->hello;
    Ticket ticket;
    Error why;
    const char *team = hello->team;
    GoodbyeReason reason = check_room(host, link, &why);
    reason = reason ? reason : check_loyalty(host, link, &team, &why);
    reason = reason ? reason
                    : admission_judge(&host->admission, &host->core, &host->bans, &host->roster,
                                      link, &ticket, &why);
    if (reason) {
        players_dismiss(host, peer, reason, why.text);
    } else {
        take_seat(host, peer, ticket.seat,
                  &(Newcomer){ticket.account, ticket.name, hello->language, hello->spectator, team,
                              pass});
    }
}

void players_on_drop(Host *host, int peer) {
    HostCore *core = &host->core;
    const Link *link = &core->links.by_peer[peer];
    if (link->open && link->seat != NO_SEAT) {
        seats_on_drop(&core->seats, link->seat, core->now);
        logbook_note(&core->logbook, core->now, "%s lost the connection; the squad waits %d s",
                     core->seats.players[link->seat].name, SQUAD_WAITS_SECONDS);
    }
    links_on_drop(&core->links, peer);
}

void players_leave(Host *host, int peer) {
    int seat = host->core.links.by_peer[peer].seat;
    if (seat != NO_SEAT) {
        remove_player(host, seat);
    }
    links_close(&host->core.links, peer);
}

void players_dismiss(Host *host, int peer, GoodbyeReason reason, const char *text) {
    HostCore *core = &host->core;
    links_say_goodbye(&core->links, peer, reason, text);
    if (reason == GOODBYE_NAME) {
        admission_note_request(&host->admission, &host->roster, &core->links.by_peer[peer]);
    }
    if (reason == GOODBYE_NAME && !roster_has_room(&host->roster) &&
        bucket_take(&host->roster.complaints, (Rate){1, 60 * SECOND}, core->now)) {
        log_line(&core->logbook.log, LOG_WARNING,
                 "the save has its limit of %d names, so newcomers are refused; free some with "
                 "sortie-admin forget NAME",
                 MAX_ACCOUNTS);
    }
    if (reason != GOODBYE_SHUTDOWN) {
        logbook_note(&core->logbook, core->now, "sent %s away: %s",
                     core->links.by_peer[peer].whence.text, text);
    }
    players_leave(host, peer);
}

bool players_expel(Host *host, const PublicKey *key, GoodbyeReason reason, const char *text) {
    const Seats *seats = &host->core.seats;
    int seat = seats_find(seats, key);
    if (seat != NO_SEAT && player_is_connected(&seats->players[seat])) {
        players_dismiss(host, seats->players[seat].peer, reason, text);
    } else if (seat != NO_SEAT) {
        remove_player(host, seat);
    }
    return seat != NO_SEAT;
}

void players_expel_banned(Host *host) {
    const Seats *seats = &host->core.seats;
    for (const Player *player = seats->players; player < seats->players + seats->top; player++) {
        if (player->present && bans_find(&host->bans, &player->key)) {
            players_expel(host, &player->key, GOODBYE_BANNED, BANNED_TEXT);
        }
    }
}

void players_expire(Host *host) {
    const HostCore *core = &host->core;
    for (int seat = 0; seat < core->seats.top; seat++) {
        const Player *player = &core->seats.players[seat];
        if (player->present && player->peer == NO_PEER &&
            core->now - player->dropped_at >= SQUAD_WAITS_SECONDS * SECOND) {
            remove_player(host, seat);
        }
    }
}

void players_obey_scripts(Host *host) {
    HostCore *core = &host->core;
    for (int seat = 0; core->game.atlas->script_count > 0 && seat < core->seats.top; seat++) {
        const Player *player = &core->seats.players[seat];
        if (player->present && world_has_kicked(core->game.world, seat)) {
            players_expel(host, &player->key, GOODBYE_KICKED, "the game's host has sent you away");
        } else if (player->present && core->game.atlas->team_count > 0 &&
                   strcmp(player->team,
                          core->game.atlas->teams[world_team_of(core->game.world, seat)].name) !=
                       0) {
            places_note_team(core, seat);
        }
    }
}
