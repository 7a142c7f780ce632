#include "client/ui/state/chat_box.h"

void chat_box_set_open(ChatBox *box, bool is_open) {
    box->is_open = is_open;
}

void chat_box_finish(ChatBox *box) {
    box->text[0] = '\0';
    box->is_open = false;
}
