#include "server/host/admission.h"

#include "common/base/text.h"
#include "server/host/bans.h"
#include "server/host/players.h"

// Each check gives GOODBYE_NONE, or a reason and its words for the player.
#define REFUSE(reason, why, ...) (error_format((why), __VA_ARGS__), (reason))

// Once an address has used up its guesses even the right password is refused, or the limit would
// stop nobody. A player who already has a squad is let by, so a neighbour cannot lock them out.
static GoodbyeReason check_password(Host *host, const Link *link, const Hello *hello, Error *why) {
    Rate rate = {PASSWORD_BURST, PASSWORD_INTERVAL_SECONDS * SECOND};
    Bucket *guesses = bucket_of_address(&host->wrong_passwords, link->address);
    if (!host->password[0]) {
        return GOODBYE_NONE;
    }
    if (!bucket_has_token(guesses, rate, host->now) && players_find(host, &link->key) == NO_SEAT) {
        return REFUSE(GOODBYE_LIMIT, why, "too many wrong passwords from this address; wait %d s",
                      PASSWORD_INTERVAL_SECONDS);
    }
    if (password_equal(host->password, hello->password)) {
        return GOODBYE_NONE;
    }
    if (!hello->password[0]) {
        return REFUSE(GOODBYE_PASSWORD, why, "the server needs a password");
    }
    bucket_take(guesses, rate, host->now);
    return REFUSE(GOODBYE_PASSWORD, why, "wrong password");
}

static bool address_is_at_its_limit(const Host *host, const Link *link) {
    int count = 0;
    for (const Player *player = host->players; player < host->players + host->seat_top; player++) {
        count += player->present && player->address.host == link->address.host;
    }
    return count >= host->max_per_address &&
           (host->limits_loopback || !address_is_loopback(link->address));
}

static GoodbyeReason find_seat(const Host *host, const Link *link, int *seat, Error *why) {
    *seat = players_find(host, &link->key);
    if (*seat != NO_SEAT) {
        // The hello of a client that has since been restarted can arrive after its successor's.
        const Player *player = &host->players[*seat];
        bool stale = player_is_connected(player) && host->links[player->peer].serial > link->serial;
        return stale ? REFUSE(GOODBYE_REPLACED, why, REPLACED_TEXT) : GOODBYE_NONE;
    }
    *seat = players_free_seat(host);
    if (*seat == NO_SEAT) {
        return REFUSE(GOODBYE_FULL, why, "the server is full (%d players)", host->max_clients);
    }
    if (address_is_at_its_limit(host, link)) {
        return REFUSE(GOODBYE_LIMIT, why, "this address has its limit of %d players",
                      host->max_per_address);
    }
    return GOODBYE_NONE;
}

static GoodbyeReason admit(Host *host, int peer, const Hello *hello, Error *why) {
    const Link *link = &host->links[peer];
    if (bans_find(host, &link->key)) {
        return REFUSE(GOODBYE_BANNED, why, BANNED_TEXT);
    }
    int seat = NO_SEAT;
    GoodbyeReason reason = check_password(host, link, hello, why);
    reason = reason ? reason : find_seat(host, link, &seat, why);
    if (reason) {
        return reason;
    }
    char name[MAX_NAME_BYTES + 1] = {GUEST_MARK};
    bool is_guest = hello->guest || hello->spectator;
    text_copy(name + is_guest, sizeof name - is_guest, hello->name);
    uint32_t account = is_guest ? GUEST : roster_claim(&host->roster, &link->key, name, why);
    if (!is_guest && account == GUEST) {
        return GOODBYE_NAME;
    }
    host->links[peer].edition = edition_shared_with(hello->edition);
    players_seat(host, peer, seat, &(Newcomer){account, name, hello->language, hello->spectator});
    return GOODBYE_NONE;
}

void admission_answer(Host *host, int peer, const Hello *hello, const char *malformed) {
    Error why;
    GoodbyeReason reason;
    if (host->stopping) {
        reason = REFUSE(GOODBYE_SHUTDOWN, &why, "the server is stopping");
    } else if (hello->version != PROTOCOL_VERSION) {
        reason =
            REFUSE(GOODBYE_VERSION, &why,
                   "the client speaks protocol version %u and the server version %d; update the %s",
                   hello->version, PROTOCOL_VERSION,
                   hello->version < PROTOCOL_VERSION ? "client" : "server");
    } else if (malformed) {
        reason = REFUSE(GOODBYE_MISBEHAVED, &why, "%s", malformed);
    } else {
        reason = admit(host, peer, hello, &why);
    }
    if (reason) {
        players_dismiss(host, peer, reason, why.text);
    }
}
