// A game that the player hosts: its password, and what to give to friends.
#pragma once

#include "common/net/invitation.h"
#include "protocol/types/limits.h"

typedef struct Hosting {
    char password[MAX_PASSWORD_BYTES + 1]; // as typed; never stored
    bool is_on;
    Address bound;
    Invitations invitations;
    int copied; // one more than the `choice` that was last copied, or zero
} Hosting;

void hosting_begin(Hosting *hosting, Address bound);
void hosting_end(Hosting *hosting);

// The machine's addresses may have changed since it was last asked.
void hosting_list_invitations(Hosting *hosting, const PublicKey *key);

// Each invitation has two things to copy: its address, and its link.
static inline int hosting_choice(int invitation, bool is_link) {
    return 2 * invitation + is_link;
}

// To the clipboard.
void hosting_copy(Hosting *hosting, int choice);
