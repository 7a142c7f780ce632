#include "client/ui/state/chat_box.h"

void chat_box_open(ChatBox *box, bool is_for_team) {
    box->is_open = true;
    box->is_for_team = is_for_team;
}

void chat_box_close(ChatBox *box) {
    box->is_open = false;
}

void chat_box_finish(ChatBox *box) {
    box->text[0] = '\0';
    box->is_open = false;
}
