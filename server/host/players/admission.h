// Judging a hello: it gets a seat, or the reason why not.
#pragma once

#include "server/host/core.h"
#include "server/host/desc.h"
#include "server/host/players/bans.h"
#include "server/host/save/roster.h"

enum {
    MAX_NAME_REQUESTS = 8
};

// A key that was refused a name because it is another's, as happens to one who has lost their own.
typedef struct NameRequest {
    char name[MAX_NAME_BYTES + 1];
    PublicKey key;
    AddressText whence;
} NameRequest;

typedef struct Admission {
    char password[MAX_PASSWORD_BYTES + 1];
    AddressBuckets wrong_passwords;
    int max_per_address;
    bool limits_loopback, is_closed;
    NameRequest requests[MAX_NAME_REQUESTS]; // the latest first, and one for each key
} Admission;

// What one who is admitted is given.
typedef struct Ticket {
    int seat; // free, or already that key's
    uint32_t account;
    char name[MAX_NAME_BYTES + 1];
} Ticket;

void admission_open(Admission *admission, const HostDesc *desc);
void admission_close(Admission *admission); // to everyone, since the server is stopping

// For one whose name has been refused.
void admission_note_request(Admission *admission, const Roster *roster, const Link *link);

// Each of the rest gives GOODBYE_NONE, or a reason and words for the player.

// `malformed` says what was wrong if the hello could not all be read, or else is NULL.
GoodbyeReason admission_check_hello(const Hello *hello, const char *malformed, Error *why);

// The answer to a challenge, which comes between the hello and the next two.
GoodbyeReason admission_check_proof(Admission *admission, HostCore *core, int peer,
                                    const Proof *proof, Error *why);

// All that admission_judge asks, except whether there is room. It claims no name.
GoodbyeReason admission_screen(const Admission *admission, const HostCore *core, const Bans *bans,
                               const Roster *roster, const Link *link, Error *why);

// One who is admitted has a ticket, whose name the roster now holds.
GoodbyeReason admission_judge(const Admission *admission, const HostCore *core, const Bans *bans,
                              Roster *roster, const Link *link, Ticket *ticket, Error *why);
