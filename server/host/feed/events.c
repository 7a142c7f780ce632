#include "server/host/feed/events.h"

#include "common/base/text.h"

static void send_announcement(HostCore *core, const Player *player, Event event) {
    Prose text = phrase_render(core->game.atlas, player->language, event.text);
    event.text = text.text;
    links_send(&core->links, player->peer, &(Message){MESSAGE_EVENT, .event = event});
}

void events_send(HostCore *core, int seat, const Instance *instance, const Sight *sight,
                 bool has_map, Buffer *later) {
    const Player *player = &core->seats.players[seat];
    bool is_blind = core_blindfolds(core, seat);
    for (const Event *event = instance->events;
         event != END_OF(instance->events, instance->event_count); event++) {
        if (event_is_a_scripts(event)) {
            if ((event->squad == EVERYONE || event->squad == (uint32_t)seat) &&
                !(is_blind ? event->hidden_from || event->type == EVENT_CUE
                           : event->hidden_from >> sight->side & 1)) {
                links_send_parcel(&core->links, player->peer, later);
                send_announcement(core, player, *event);
            }
        } else if (!is_blind && sight_shows_event(sight, event) &&
                   (has_map || event_is_private(event))) {
            Message message = {MESSAGE_EVENT, .event = *event};
            if (!event_pass_through_fog(&message.event, sight->side)) {
                continue;
            }
            links_add_to_parcel(&core->links, &message, later);
            if (event_is_private(event)) {
                links_send_parcel(&core->links, player->peer, later);
            }
        }
    }
}

void events_tell_friends(HostCore *core, const Event *event) {
    const World *world = core->game.world;
    for (int seat = 0; event->type == EVENT_GAINED && event->number && seat < core->seats.top;
         seat++) {
        const Player *player = &core->seats.players[seat];
        if (player_is_connected(player) && seat != (int)event->squad &&
            !core_blindfolds(core, seat) &&
            world_side_of(world, seat) == world_side_of(world, (int)event->squad)) {
            Prose label = phrase_label(core->game.atlas, player->language, "item", event->subject);
            Event found = {EVENT_FOUND,
                           event->tick,
                           .squad = event->squad,
                           .amount = event->amount,
                           .subject = event->subject,
                           .text = label.text};
            links_send(&core->links, player->peer, &(Message){MESSAGE_EVENT, .event = found});
        }
    }
}
