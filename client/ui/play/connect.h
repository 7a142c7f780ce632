// Getting into a game, on someone else's server or on one of our own, and out of it again.
#pragma once

#include "client/ui/ui.h"

// For the command line.
bool ui_connect(Ui *ui, const char *address, Error *error);
bool ui_open_replay(Ui *ui, const char *path, Error *error);

// For the menus, which stay and say why if these fail. `world` is a place in the list of worlds.
void ui_join(Ui *ui, const char *typed);
void ui_join_found(Ui *ui, const FoundGame *game);
void ui_start_world(Ui *ui, int world, bool is_new_game);

void ui_disconnect(Ui *ui);

// Why the session has failed, in the player's language. NULL is for one that could not be begun.
Sentence ui_explain_failure(const Ui *ui, const Session *session);

// Once a frame. It asks the local network only on the Join screen, and once the player has said to.
void ui_look_for_games(Ui *ui, Micros now);

// Once a frame. A game that fails goes back to the menu, if there is one.
void ui_follow_session(Ui *ui);
