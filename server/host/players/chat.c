#include "server/host/players/chat.h"

#include "common/base/text.h"

static bool may_hear(const HostCore *core, int sender, int other, const Message *message) {
    return message->type == MESSAGE_SAY
               ? !message->chat.is_for_team || core_are_friends(core, sender, other)
               : core_are_friends(core, sender, other) &&
                     instance_of_seat(core, other) == instance_of_seat(core, sender);
}

void chat_pass_on(HostCore *core, int seat, const Message *message) {
    const Player *sender = &core->seats.players[seat];
    Message passed = *message;
    passed.type = message->type == MESSAGE_SAY ? MESSAGE_CHAT : MESSAGE_PINGED;
    text_copy(message->type == MESSAGE_SAY ? passed.chat.name : passed.ping.name,
              MAX_NAME_BYTES + 1, sender->name);
    for (int other = 0; other < core->seats.top; other++) {
        if (other != seat && player_is_connected(&core->seats.players[other]) &&
            may_hear(core, seat, other, message)) {
            links_send(&core->links, core->seats.players[other].peer, &passed);
        }
    }
}

void chat_pass_on_from_afar(HostCore *core, const Chat *chat, int side) {
    for (int seat = 0; seat < core->seats.top; seat++) {
        if (player_is_connected(&core->seats.players[seat]) &&
            (!chat->is_for_team ||
             (world_side_of(core->game.world, seat) == side && !core_blindfolds(core, seat)))) {
            links_send(&core->links, core->seats.players[seat].peer,
                       &(Message){MESSAGE_CHAT, .chat = *chat});
        }
    }
}
