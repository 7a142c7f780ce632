#include "server/host/players/admission.h"

#include "common/base/text.h"

// Each check gives GOODBYE_NONE, or a reason and its words for the player.
#define REFUSE(reason, why, ...) (error_format((why), __VA_ARGS__), (reason))

// Once an address has used up its guesses even the right password is refused, or the limit would
// stop nobody. A player who already has a squad is let by, so a neighbour cannot lock them out.
GoodbyeReason admission_check_proof(Admission *admission, HostCore *core, int peer,
                                    const Proof *proof, Error *why) {
    const Link *link = &core->links.by_peer[peer];
    Rate rate = {PASSWORD_BURST, PASSWORD_INTERVAL_SECONDS * SECOND};
    Bucket *guesses = bucket_of_address(&admission->wrong_passwords, link->address);
    if (!bucket_has_token(guesses, rate, core->now) &&
        seats_find(&core->seats, &link->key) == NO_SEAT) {
        return REFUSE(GOODBYE_LIMIT, why, "too many wrong passwords from this address; wait %d s",
                      PASSWORD_INTERVAL_SECONDS);
    }
    if (links_take_proof(&core->links, peer, admission->password, proof)) {
        return GOODBYE_NONE;
    }
    if (proof->tag.size == 0) {
        return REFUSE(GOODBYE_PASSWORD, why, "the server needs a password");
    }
    bucket_take(guesses, rate, core->now);
    return REFUSE(GOODBYE_PASSWORD, why, "wrong password");
}

static bool address_is_at_its_limit(const Admission *admission, const Seats *seats,
                                    const Link *link) {
    int count = 0;
    for (const Player *player = seats->players; player < seats->players + seats->top; player++) {
        count += player->present && player->address.host == link->address.host;
    }
    return count >= admission->max_per_address &&
           (admission->limits_loopback || !address_is_loopback(link->address));
}

static GoodbyeReason find_seat(const Admission *admission, const HostCore *core, const Link *link,
                               int *seat, Error *why) {
    *seat = seats_find(&core->seats, &link->key);
    if (*seat != NO_SEAT) {
        // The hello of a client that has since been restarted can arrive after its successor's.
        const Player *player = &core->seats.players[*seat];
        bool stale =
            player_is_connected(player) && core->links.by_peer[player->peer].serial > link->serial;
        return stale ? REFUSE(GOODBYE_REPLACED, why, REPLACED_TEXT) : GOODBYE_NONE;
    }
    *seat = seats_first_free(&core->seats);
    if (*seat == NO_SEAT) {
        return REFUSE(GOODBYE_FULL, why, "the server is full (%d players)", core->seats.capacity);
    }
    if (address_is_at_its_limit(admission, &core->seats, link)) {
        return REFUSE(GOODBYE_LIMIT, why, "this address has its limit of %d players",
                      admission->max_per_address);
    }
    return GOODBYE_NONE;
}

GoodbyeReason admission_check_hello(const Hello *hello, const char *malformed, Error *why) {
    if (hello->version != PROTOCOL_VERSION) {
        return REFUSE(
            GOODBYE_VERSION, why,
            "the client speaks protocol version %u and the server version %d; update the %s",
            hello->version, PROTOCOL_VERSION,
            hello->version < PROTOCOL_VERSION ? "client" : "server");
    }
    return malformed ? REFUSE(GOODBYE_MISBEHAVED, why, "%s", malformed) : GOODBYE_NONE;
}

// A world with no teams has everyone in the same one, whatever they ask.
static GoodbyeReason check_team(const Atlas *atlas, const char *asked, Error *why) {
    int team = atlas_find_team(atlas, asked);
    if (!asked[0] || atlas->team_count == 0 || (team != NO_TEAM && !atlas->teams[team].is_closed)) {
        return GOODBYE_NONE;
    }
    error_format(why, "there is no team '%s' to join; there are:", asked);
    for (team = 0; team < atlas->team_count; team++) {
        Error start = *why;
        if (!atlas->teams[team].is_closed) {
            error_format(why, "%s %s", start.text, atlas->teams[team].name);
        }
    }
    return GOODBYE_TEAM;
}

static GoodbyeReason claim_name(Roster *roster, const Link *link, Ticket *ticket, Error *why) {
    const Hello *hello = &link->hello;
    bool is_guest = hello->guest || hello->spectator;
    ticket->name[0] = GUEST_MARK;
    text_copy(ticket->name + is_guest, sizeof ticket->name - is_guest, hello->name);
    ticket->account = is_guest ? GUEST : roster_claim(roster, &link->key, ticket->name, why);
    return !is_guest && ticket->account == GUEST ? GOODBYE_NAME : GOODBYE_NONE;
}

static GoodbyeReason check_applicant(const Admission *admission, const HostCore *core,
                                     const Bans *bans, const Link *link, Error *why) {
    if (admission->is_closed) {
        return REFUSE(GOODBYE_SHUTDOWN, why, "the server is stopping");
    }
    if (bans_find(bans, &link->key)) {
        return REFUSE(GOODBYE_BANNED, why, BANNED_TEXT);
    }
    return check_team(core->game.atlas, link->hello.team, why);
}

GoodbyeReason admission_screen(const Admission *admission, const HostCore *core, const Bans *bans,
                               const Roster *roster, const Link *link, Error *why) {
    const Hello *hello = &link->hello;
    GoodbyeReason reason = check_applicant(admission, core, bans, link, why);
    return reason || hello->guest || hello->spectator ||
                   roster_may_claim(roster, &link->key, hello->name, why)
               ? reason
               : GOODBYE_NAME;
}

GoodbyeReason admission_judge(const Admission *admission, const HostCore *core, const Bans *bans,
                              Roster *roster, const Link *link, Ticket *ticket, Error *why) {
    *ticket = (Ticket){.seat = NO_SEAT};
    GoodbyeReason reason = check_applicant(admission, core, bans, link, why);
    reason = reason ? reason : find_seat(admission, core, link, &ticket->seat, why);
    return reason ? reason : claim_name(roster, link, ticket, why);
}

void admission_note_request(Admission *admission, const Roster *roster, const Link *link) {
    const SavedPlayer *owner = roster_find_name(roster, link->hello.name);
    NameRequest *requests = admission->requests;
    int dropped = 0;
    while (dropped < MAX_NAME_REQUESTS - 1 && !key_equal(&requests[dropped].key, &link->key)) {
        dropped++;
    }
    if (owner) {
        memmove(requests + 1, requests, (size_t)dropped * sizeof *requests);
        requests[0] = (NameRequest){.key = link->key, .whence = link->whence};
        TEXT_COPY(requests[0].name, owner->name);
    }
}

void admission_open(Admission *admission, const HostDesc *desc) {
    TEXT_COPY(admission->password, desc->password ? desc->password : "");
    admission->max_per_address =
        desc->max_per_address ? desc->max_per_address : DEFAULT_MAX_PER_ADDRESS;
    admission->limits_loopback = desc->limits_loopback;
}

void admission_close(Admission *admission) {
    admission->is_closed = true;
}
