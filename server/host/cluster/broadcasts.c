#include "server/host/cluster/broadcasts.h"

#include "common/base/text.h"
#include "server/host/players/chat.h"
#include "server/host/players/players.h"

#include <string.h>

enum {
    MAX_OUTBOX = 4096 // past this, while the save is out of reach, chat stays on this server
};

static Broadcast *post(Cluster *cluster, BroadcastKind kind) {
    if (!cluster || cluster->outbox_count == MAX_OUTBOX) {
        return NULL;
    }
    Broadcast *broadcast = APPEND(cluster->outbox, cluster->outbox_count);
    *broadcast = (Broadcast){.kind = kind};
    return broadcast;
}

void broadcasts_say(Cluster *cluster, const char *name, const Chat *chat, int side) {
    Broadcast *broadcast = post(cluster, BROADCAST_CHAT);
    if (broadcast) {
        broadcast->number = chat->is_for_team;
        broadcast->team = side;
        TEXT_COPY(broadcast->name, name);
        TEXT_COPY(broadcast->text, chat->text);
    }
}

void broadcasts_kick(Cluster *cluster, const PublicKey *key) {
    Broadcast *broadcast = post(cluster, BROADCAST_KICK);
    if (broadcast) {
        memcpy(broadcast->key, key->bytes, KEY_BYTES);
    }
}

void broadcasts_list(Cluster *cluster) {
    Exchange *exchange = &cluster->exchange;
    for (int i = 0; i < cluster->outbox_count; i++) {
        *APPEND(exchange->told, exchange->told_count) = cluster->outbox[i];
    }
}

static void forget_what_was_told(Cluster *cluster) {
    int told = 0;
    for (int i = 0; i < cluster->exchange.told_count; i++) {
        told += cluster->exchange.told[i].kind != BROADCAST_PRESENCE;
    }
    Broadcast *old = cluster->outbox;
    int old_count = cluster->outbox_count;
    cluster->outbox = NULL;
    cluster->outbox_count = 0;
    for (int i = told; i < old_count; i++) {
        *APPEND(cluster->outbox, cluster->outbox_count) = old[i];
    }
    free(old);
}

static void set_flag(Game *game, const char *key, bool is_set) {
    if (flags_has(world_flags(game->world), key) != is_set) {
        game_apply(game, (Input){INPUT_FLAG, .flag = {key, .clears = !is_set}});
    }
}

static void set_note(Game *game, Note note) {
    game_apply(game, (Input){INPUT_NOTE, .note = {note.name, note.text, note.number, true,
                                                  text_bytes(note.table ? note.table : "")}});
}

static void set_ban(Host *host, const PublicKey *key, bool is_banned) {
    const Ban *ban = bans_find(&host->bans, key);
    if (is_banned) {
        bans_add(&host->bans, key);
        players_expel(host, key, GOODBYE_BANNED, BANNED_TEXT);
    } else if (ban && !ban->is_in_file) {
        bans_lift(&host->bans, key);
    }
}

static void set_account(Host *host, const Broadcast *broadcast) {
    const SavedPlayer *known = saved_find(&host->roster.saved, (uint32_t)broadcast->number);
    if (known && memcmp(known->key, broadcast->key, KEY_BYTES) != 0) {
        PublicKey old;
        memcpy(old.bytes, known->key, KEY_BYTES);
        players_expel(host, &old, GOODBYE_REPLACED, REKEYED_TEXT);
    }
    roster_hear_of(&host->roster, (uint32_t)broadcast->number, broadcast->key, broadcast->name);
}

static void hear_from_another(Host *host, const Broadcast *broadcast, const PublicKey *key) {
    if (broadcast->kind == BROADCAST_PRESENCE) {
        remote_players_hear(&host->player_list.others, broadcast);
    } else if (broadcast->kind == BROADCAST_KICK) {
        players_expel(host, key, GOODBYE_KICKED, KICKED_TEXT);
    } else if (broadcast->kind == BROADCAST_CHAT && broadcast->text[0]) {
        Chat chat = {.is_for_team = broadcast->number != 0};
        TEXT_COPY(chat.name, broadcast->name);
        TEXT_COPY(chat.text, broadcast->text);
        chat_pass_on_from_afar(&host->core, &chat, broadcast->team);
    }
}

static void hear(Host *host, const Broadcast *broadcast) {
    PublicKey key;
    memcpy(key.bytes, broadcast->key, KEY_BYTES);
    if (broadcast->kind == BROADCAST_FLAG) {
        set_flag(&host->core.game, broadcast->name, broadcast->number != 0);
    } else if (broadcast->kind == BROADCAST_NOTE) {
        set_note(&host->core.game,
                 saved_note(broadcast->name, broadcast->number, broadcast->text, broadcast->table));
    } else if (broadcast->kind == BROADCAST_BAN) {
        set_ban(host, &key, broadcast->number != 0);
    } else if (broadcast->kind == BROADCAST_ACCOUNT) {
        set_account(host, broadcast);
    } else if (broadcast->epoch != host->cluster->epoch) {
        hear_from_another(host, broadcast, &key);
    }
}

void broadcasts_send_servers(Host *host, int peer) {
    links_send(&host->core.links, peer,
               &(Message){MESSAGE_SERVERS, .servers = host->cluster->server_list.text});
}

// Each server starts the list at its own place, so that in a large world clients know different
// ones.
static Prose list_servers(const Cluster *cluster) {
    int own = 0;
    while (own < cluster->server_count && cluster->servers[own].epoch != cluster->epoch) {
        own++;
    }
    Prose list = {""};
    for (int i = 1, listed = 0; i <= cluster->server_count && listed < MAX_SERVERS_TOLD; i++) {
        const ServerInfo *server = &cluster->servers[(own + i) % cluster->server_count];
        size_t length = strlen(list.text);
        if (server->is_ready) {
            snprintf(list.text + length, sizeof list.text - length, "%s%s", listed++ ? " " : "",
                     server->address);
        }
    }
    return list;
}

// Those who are parked too: they were sent the old list with their hello, and get no other when
// they are seated.
static void tell_of_servers(Host *host) {
    const Links *links = &host->core.links;
    for (int peer = 0; peer < links->transport->max_peers; peer++) {
        const Link *link = &links->by_peer[peer];
        if (link->open && (link->seat != NO_SEAT || link->is_parked)) {
            broadcasts_send_servers(host, peer);
        }
    }
}

static void take_servers(Host *host) {
    Cluster *cluster = host->cluster;
    free(cluster->servers);
    cluster->servers = cluster->exchange.servers;
    cluster->server_count = cluster->exchange.server_count;
    cluster->exchange.servers = NULL;
    remote_players_keep(&host->player_list.others, cluster->servers, cluster->server_count);
    Prose list = list_servers(cluster);
    if (list.text[0] && strcmp(list.text, cluster->server_list.text) != 0) {
        cluster->server_list = list;
        tell_of_servers(host);
    }
}

void broadcasts_hear(Host *host) {
    Cluster *cluster = host->cluster;
    forget_what_was_told(cluster);
    for (int i = 0; i < cluster->exchange.heard_count; i++) {
        hear(host, &cluster->exchange.heard[i]);
    }
    take_servers(host);
}

static void replace_flags(Game *game, const Flags *flags) {
    const char *key;
    for (size_t cursor = 0; (key = flags_next_known(world_flags(game->world), &cursor));) {
        if (!flags_has(flags, key)) {
            set_flag(game, key, false);
        }
    }
    for (int cursor = 0; (key = flags_next(flags, &cursor));) {
        set_flag(game, key, true);
    }
}

static void replace_notes(Game *game, const Notes *notes) {
    const Notes *old = world_notes(game->world);
    for (int i = old->count - 1; i >= 0; i--) {
        set_note(game, saved_note(old->all[i].name, 0, "", NULL));
    }
    game_restore_notes(game, -1, notes);
}

static void replace_bans(Bans *bans, Bytes keys) {
    Bans fresh = bans_make(keys);
    for (int i = 0; i < bans->count; i++) {
        if (bans->list[i].is_in_file) {
            bans_add_from_file(&fresh, &bans->list[i].key);
        }
    }
    bans_free(bans);
    *bans = fresh;
}

void broadcasts_start_afresh(Host *host) {
    Saved *saved = &host->cluster->exchange.afresh;
    replace_flags(&host->core.game, &saved->flags);
    replace_notes(&host->core.game, &saved->notes);
    replace_bans(&host->bans, buffer_bytes(&saved->bans));
    saved_maps_clear(host->core.game.saved_maps); // they may have been played on since
    roster_free(&host->roster);
    host->roster = roster_make(*saved);
    *saved = (Saved){0};
    host->cluster->outbox_count = 0;
}
