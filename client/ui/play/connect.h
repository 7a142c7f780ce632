// Getting into a game, on someone else's server or on one of our own, and out of it again.
#pragma once

#include "client/ui/ui.h"

// For the command line, before the first frame: these wait.
bool ui_connect(Ui *ui, const char *address, Error *error);
bool ui_play_alone(Ui *ui, const char *world, bool is_map, bool is_new_game, Error *error);
bool ui_open_replay(Ui *ui, const char *path, Error *error);

// For the menus, which stay and say why if these fail. `world` is a place in the list of worlds.
void ui_join(Ui *ui, const char *typed);
void ui_start_world(Ui *ui, int world, bool is_new_game);

void ui_disconnect(Ui *ui);

// After the last frame: it says goodbye, and waits for a server of its own to stop.
void ui_hang_up(Ui *ui);

// Why the session has failed, in the player's language. NULL is for one that could not be begun.
Sentence ui_explain_failure(const Ui *ui, const Session *session);

// Once a frame. A game that fails goes back to the menu, if there is one.
void ui_follow_session(Ui *ui);

void draw_connection(const Ui *ui);

// What a hosted game is called until the player names it.
Sentence ui_usual_game_name(const Ui *ui);
