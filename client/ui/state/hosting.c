#include "client/ui/state/hosting.h"

#include <SDL.h>

void hosting_begin(Hosting *hosting, Address bound) {
    hosting->is_on = true;
    hosting->bound = bound;
}

void hosting_end(Hosting *hosting) {
    hosting->is_on = false;
}

void hosting_list_invitations(Hosting *hosting, const PublicKey *key) {
    hosting->invitations = invitations_list(hosting->bound, key);
    hosting->copied = 0;
}

void hosting_copy(Hosting *hosting, int choice) {
    const Invitation *invitation = &hosting->invitations.all[choice / 2];
    const char *text = choice % 2 ? invitation->link : invitation->address.text;
    hosting->copied = SDL_SetClipboardText(text) == 0 ? choice + 1 : 0;
}
