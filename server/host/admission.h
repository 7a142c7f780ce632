// Judging a hello: it gets a seat, or the reason why not.
#pragma once

#include "server/host/bans.h"
#include "server/host/core.h"
#include "server/host/desc.h"
#include "server/host/roster.h"

typedef struct Admission {
    char password[MAX_PASSWORD_BYTES + 1];
    AddressBuckets wrong_passwords;
    int max_per_address;
    bool limits_loopback, is_closed;
} Admission;

typedef struct Applicant {
    const Link *link;
    const Hello *hello;
    const char *malformed; // what was wrong if the hello could not all be read, or else NULL
} Applicant;

// What one who is admitted is given.
typedef struct Ticket {
    int seat; // free, or already that key's
    uint32_t account;
    char name[MAX_NAME_BYTES + 1];
} Ticket;

void admission_open(Admission *admission, const HostDesc *desc);
void admission_close(Admission *admission); // to everyone, since the server is stopping

// All that admission_judge asks, except whether there is room. It claims no name.
GoodbyeReason admission_screen(Admission *admission, const HostCore *core, const Bans *bans,
                               const Roster *roster, const Applicant *applicant, Error *why);

// GOODBYE_NONE and a ticket, whose name the roster now holds; or a reason, and words for the
// player.
GoodbyeReason admission_judge(Admission *admission, const HostCore *core, const Bans *bans,
                              Roster *roster, const Applicant *applicant, Ticket *ticket,
                              Error *why);
