// The line of chat that the player is typing.
#pragma once

#include "protocol/types/limits.h"

#include <stdbool.h>

typedef struct ChatBox {
    bool is_open, is_for_team;
    char text[MAX_CHAT_BYTES + 1];
} ChatBox;

// What has been typed is kept for the next time.
void chat_box_open(ChatBox *box, bool is_for_team);
void chat_box_close(ChatBox *box);

// Empties it and closes it.
void chat_box_finish(ChatBox *box);
