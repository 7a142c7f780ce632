// The line of chat that the player is typing.
#pragma once

#include "protocol/types/limits.h"

#include <stdbool.h>

typedef struct ChatBox {
    bool is_open;
    char text[MAX_CHAT_BYTES + 1];
} ChatBox;

// What has been typed is kept for the next time.
void chat_box_set_open(ChatBox *box, bool is_open);

// Empties it and closes it.
void chat_box_finish(ChatBox *box);
