// Getting into a game, on someone else's server or on one of our own, and out of it again.
#pragma once

#include "client/ui/ui.h"

// An address of NULL starts a server, for friends too or not.
bool ui_connect(Ui *ui, const char *address, bool for_friends, Error *error);

void ui_disconnect(Ui *ui);

// Once a frame. A game that fails goes back to the menu, if there is one.
void ui_follow_session(Ui *ui);
