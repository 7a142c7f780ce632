// The line of chat that the player is typing.
#pragma once

#include "client/ui/ui.h"

typedef struct ChatBox {
    bool is_open, is_for_team;
    char text[MAX_CHAT_BYTES + 1];
} ChatBox;

void chat_send(Ui *ui, int number);

void draw_chat(const Ui *ui, float y);
