// A game that the player hosts: its password, and what to give to friends.
#pragma once

#include "client/ui/ui.h"
#include "common/net/invitation.h"

typedef struct Hosting {
    char password[MAX_PASSWORD_BYTES + 1]; // as typed; never stored
    bool is_on;

    Invitations invitations;
    int copied; // one more than the `choice` that was last copied, or zero
} Hosting;

void invitation_open(Ui *ui, int number);
