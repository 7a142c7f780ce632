// A game that the player hosts: who can reach it, what to give to friends, and their lost names.
#pragma once

#include "client/ui/gui/widgets.h"

// None of it is stored, so no later game is opened to anyone unasked.
typedef struct Hosting {
    char password[MAX_PASSWORD_BYTES + 1]; // as typed
    char made_password[16];                // for the host, and so no secret from them
    bool serves_page, opens_port;
    bool is_on;

    LocalServerNews news;
    int copied; // one more than the `choice` that was last copied, or zero
} Hosting;

static inline bool hosting_has_made_password(const Hosting *hosting) {
    return hosting->password[0] && strcmp(hosting->password, hosting->made_password) == 0;
}

// A part of Host for friends.
void draw_hosting_switches(const Ui *ui, Column *column);

// A part of the menu in a game: a button for each friend who asks for their name back.
void draw_name_requests(const Ui *ui, Column *column);

// Once a frame, in a game.
void hosting_update(Ui *ui);

void invitation_open(Ui *ui, int number);
