#include "server/host/status.h"

#include "common/base/text.h"
#include "server/host/players.h"
#include "server/host/saving.h"

#include <string.h>

enum {
    STATE_NUMBERS = 400 // in one message
};

typedef struct Prose {
    char text[MAX_PROSE_BYTES + 1];
} Prose;

// An author's text is its own localisation key.
static Prose in_players_words(const Host *host, int seat, const char *text, size_t most) {
    const char *translated =
        text ? atlas_translate(host->atlas, host->players[seat].language, text) : NULL;
    Prose prose;
    text_copy(prose.text, most + 1, translated ? translated : text ? text : "");
    text_make_prose(prose.text);
    return prose;
}

static void send_item(Host *host, int seat, const char *item) {
    char key[MAX_ITEM_BYTES + 8];
    snprintf(key, sizeof key, "item.%s", item);
    Prose label = in_players_words(host, seat, key, MAX_LABEL_BYTES);
    ItemNews news = {item, (uint32_t)inventory_count(world_inventory(host->world, seat), item),
                     strcmp(label.text, key) == 0 ? "" : label.text};
    host_send(host, host->players[seat].peer, &(Message){.type = MESSAGE_ITEM, .item = news});
}

void status_send_inventory(Host *host, int seat) {
    const Inventory *inventory = world_inventory(host->world, seat);
    for (int i = 0; i < inventory->count; i++) {
        send_item(host, seat, inventory->stocks[i].item);
    }
}

void status_send_talk(Host *host, int seat) {
    int peer = host->players[seat].peer;
    Talk talk = world_talk(host->world, seat);
    Prose speaker = in_players_words(host, seat, talk.speaker, MAX_LABEL_BYTES);
    Prose text = in_players_words(host, seat, talk.text, MAX_PROSE_BYTES);
    DialogueNews news = {speaker.text, text.text, (uint32_t)talk.answer_count};
    host_send(host, peer, &(Message){.type = MESSAGE_DIALOGUE, .dialogue = news});
    for (int i = 0; i < talk.answer_count; i++) {
        text = in_players_words(host, seat, talk.answers[i], MAX_PROSE_BYTES);
        host_send(host, peer, &(Message){.type = MESSAGE_ANSWER, .answer = text.text});
    }
}

static void send_states(Host *host, const Player *player, Ints pairs) {
    host_send(host, player->peer,
              &(Message){.type = MESSAGE_STATES, .states = {player->feed.map_serial, pairs}});
}

static void send_object_states(Host *host, Player *player, const Site *site) {
    for (int sent = 0; player->feed.has_states && sent < site->change_count;
         sent += STATE_NUMBERS) {
        send_states(host, player,
                    (Ints){site->changes + sent,
                           .count = int_min(site->change_count - sent, STATE_NUMBERS)});
    }
    int32_t numbers[STATE_NUMBERS];
    for (int cursor = 0; !player->feed.has_states;) {
        Ints pairs = site_list_states(site, &cursor, numbers, STATE_NUMBERS);
        player->feed.has_states = pairs.count == 0;
        if (pairs.count > 0) {
            send_states(host, player, pairs);
        }
    }
}

void status_follow_objectives(Host *host) {
    const Flags *flags = world_flags(host->world);
    if (host->flags_digest != flags->digest) {
        host->flags_digest = flags->digest;
        host->objective = atlas_current_objective(host->atlas, flags);
    }
}

static void send_objective(Host *host, int seat, const Site *site) {
    const Atlas *atlas = host->atlas;
    const Objective *objective = atlas->objectives && host->objective < atlas->objective_count
                                     ? &atlas->objectives[host->objective]
                                     : NULL;
    Prose text = in_players_words(host, seat, objective ? objective->text : NULL, MAX_PROSE_BYTES);
    bool has_ending = atlas->objectives && !atlas->objectives[atlas->objective_count - 1].done;
    ObjectiveNews news = {text.text, (uint32_t)host->objective,
                          (uint32_t)(atlas->objective_count - has_ending),
                          objective ? objective->markers[site->map] : vec2(0, 0)};
    host_send(host, host->players[seat].peer, &(Message){MESSAGE_OBJECTIVE, .objective = news});
}

void status_send_changes(Host *host, int seat, const Site *site) {
    Player *player = &host->players[seat];
    Feed *feed = &player->feed;
    // It waits for the map, so that an order given on hearing it is an order for that map.
    if (feed->owes_travel_news) {
        feed->owes_travel_news = false;
        Event event = {EVENT_TRAVELLED, world_tick(host->world), .squad = (uint32_t)seat,
                       .subject = host->atlas->maps[site->map].name};
        host_send(host, player->peer, &(Message){.type = MESSAGE_EVENT, .event = event});
    }
    send_object_states(host, player, site);
    if (feed->objective != host->objective + 1) {
        feed->objective = host->objective + 1;
        send_objective(host, seat, site);
    }
    Prompt prompt = sim_prompt(site->sim, seat);
    if (strcmp(prompt.key, feed->prompt.key) != 0 || prompt.object != feed->prompt.object) {
        feed->prompt = prompt;
        host_send(host, player->peer,
                  &(Message){.type = MESSAGE_PROMPT, .prompt = {feed->map_serial, prompt}});
    }
}

static void pass_on(Host *host, int seat, Event event) {
    if (event.type == EVENT_DIALOGUE) {
        status_send_talk(host, seat);
        return;
    }
    if (event.type == EVENT_GAINED || event.type == EVENT_SPENT) {
        send_item(host, seat, event.subject);
    }
    Prose text = in_players_words(host, seat, event.text, MAX_PROSE_BYTES);
    event.text = text.text;
    host_send(host, host->players[seat].peer, &(Message){.type = MESSAGE_EVENT, .event = event});
}

void status_send_world_events(Host *host) {
    int count;
    const Event *events = world_events(host->world, &count);
    for (const Event *event = events; event != END_OF(events, count); event++) {
        int seat = (int)event->squad;
        if (event->type == EVENT_TRAVELLED) {
            host->players[seat].feed.owes_travel_news = true;
            saving_note_place(host, seat);
        } else if (player_is_connected(&host->players[seat])) {
            pass_on(host, seat, *event);
        }
    }
}
