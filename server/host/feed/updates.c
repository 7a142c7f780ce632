#include "server/host/feed/updates.h"

#include "common/base/hash.h"
#include "common/base/text.h"
#include "protocol/codec/armoury_form.h"

#include <string.h>

static bool is_news(uint64_t *known, uint64_t hash) {
    bool differs = *known != hash;
    *known = hash;
    return differs;
}

static void send_aim(BoardSent *told, HostCore *core, int seat) {
    const Player *player = &core->seats.players[seat];
    Aim aim = core_blindfolds(core, seat) ? (Aim){0} : world_aim(core->game.world, seat);
    Prose text = phrase_render(core->game.atlas, player->language, aim.text);
    aim.text = text.text;
    uint64_t hash = hash_word(hash_vec2(hash_text(HASH_START, aim.text), aim.marker), aim.done);
    hash = hash_float(hash, aim.radius);
    if (is_news(&told->aim_hash, hash_word(hash_word(hash, aim.progress), aim.goal))) {
        links_send(&core->links, player->peer, &(Message){MESSAGE_OBJECTIVE, .objective = aim});
    }
}

static void send_scores(BoardSent *told, HostCore *core, const Player *player,
                        const Instance *instance) {
    Scores scores;
    phrase_render_scores(core->game.atlas, player->language,
                         world_scores(core->game.world, instance->map), &scores);
    for (int row = 0; row < MAX_SCORES; row++) {
        Message message = message_of_score(&scores, row);
        uint64_t hash =
            hash_text(hash_int(hash_text(HASH_START, message.score.score.label), scores.count),
                      message.score.score.value);
        if (is_news(&told->score_hashes[row], hash) && row < int_max(1, scores.count)) {
            links_send(&core->links, player->peer, &message);
        }
    }
}

static void send_names(HostCore *core, int seat, const Instance *instance) {
    const Player *player = &core->seats.players[seat];
    BodyReport body;
    for (int rank = 0; sim_report_soldier(instance->sim, seat, rank, &body); rank++) {
        Prose name =
            phrase_render_line(core->game.atlas, player->language,
                               world_soldier_name(core->game.world, seat, rank), MAX_LABEL_BYTES);
        links_send(&core->links, player->peer,
                   &(Message){MESSAGE_NAME, .name = {body.id, name.text}});
    }
}

void updates_send_board(BoardSent *told, HostCore *core, int seat, const Instance *instance) {
    const World *world = core->game.world;
    const Atlas *atlas = core->game.atlas;
    const Player *player = &core->seats.players[seat];
    if (!told->has_begun) {
        Prose title = phrase_label(atlas, player->language, "map", atlas->maps[instance->map].name);
        links_send(&core->links, player->peer, &(Message){MESSAGE_TITLE, .title = title.text});
    }
    bool may_have_moved =
        (world_tick(world) + (Tick)seat) % TICKS_PER_SECOND == 0; // as after a wipe
    if (!told->has_begun || may_have_moved ||
        told->board_version != world_board_version(world, instance->map)) {
        told->board_version = world_board_version(world, instance->map);
        send_aim(told, core, seat);
        send_scores(told, core, player, instance);
    }
    if (told->names_version != world_names_version(world, seat)) {
        told->names_version = world_names_version(world, seat);
        send_names(core, seat, instance);
    }
    told->has_begun = true;
}

enum {
    STATE_NUMBERS = 400 // in one message
};

static Prose in_players_words(const HostCore *core, int seat, const char *text) {
    return phrase_render(core->game.atlas, core->seats.players[seat].language, text);
}

static Prose label_of(const HostCore *core, int seat, const char *sort, const char *name) {
    return phrase_label(core->game.atlas, core->seats.players[seat].language, sort, name);
}

void updates_send_teams(HostCore *core, int seat) {
    const Atlas *atlas = core->game.atlas;
    const Player *player = &core->seats.players[seat];
    for (int team = 0; team < atlas->team_count; team++) {
        Message message = {MESSAGE_TEAM,
                           .team = {(uint32_t)team, atlas->sides[team],
                                    .is_yours = team == world_team_of(core->game.world, seat),
                                    .colour = atlas->teams[team].colour}};
        TEXT_COPY(message.team.name, phrase_team_name(atlas, player->language, team).text);
        links_send(&core->links, player->peer, &message);
    }
}

void updates_send_item(HostCore *core, int seat, const char *item) {
    Prose label = label_of(core, seat, "item", item);
    ItemUpdate news = {
        item, (uint32_t)inventory_count(world_inventory(core->game.world, seat), item), label.text};
    links_send(&core->links, core->seats.players[seat].peer,
               &(Message){.type = MESSAGE_ITEM, .item = news});
}

// The welcome comes last, so that no view is seen without the rest.
void updates_send_welcome(HostCore *core, int seat, int snapshot_rate) {
    const Player *player = &core->seats.players[seat];
    const Armoury *armoury = world_armoury(core->game.world);
    for (int i = 0; i < armoury->gear_count + armoury->unit_count; i++) {
        int32_t figures[MAX_FIGURES];
        Message row = armoury_message(armoury, i, figures);
        Prose label =
            label_of(core, seat, row.type == MESSAGE_UNIT ? "unit" : "item", row.row.name);
        row.row.label = label.text;
        links_send(&core->links, player->peer, &row);
    }
    updates_send_teams(core, seat);
    const Inventory *inventory = world_inventory(core->game.world, seat);
    for (int i = 0; i < inventory->count; i++) {
        updates_send_item(core, seat, inventory->stocks[i].item);
    }
    Message message = {MESSAGE_WELCOME, .welcome = game_welcome(&core->game, snapshot_rate)};
    message.welcome.squad = (uint32_t)seat;
    TEXT_COPY(message.welcome.name, player->name);
    links_send(&core->links, player->peer, &message);
}

// As many whole items as fit: as a list of goods, or in the player's words.
static Prose write_price(const HostCore *core, int seat, const char *price, bool in_words) {
    Goods goods = {0};
    goods_add_list(&goods, price, 1, &(Error){0});
    Prose list = {""};
    for (int i = 0, length = 0; i < goods.count; i++) {
        const Stock *stock = &goods.stocks[i];
        Prose label = label_of(core, seat, "item", stock->item);
        char *end = list.text + length;
        size_t room = sizeof list.text - (size_t)length;
        length += in_words
                      ? snprintf(end, room, "%s%.255s ×%d", i ? ", " : "",
                                 label.text[0] ? label.text : stock->item, stock->count)
                      : snprintf(end, room, "%s%s:%d", i ? "," : "", stock->item, stock->count);
        if (length > MAX_PRICE_BYTES) {
            *end = '\0';
            break;
        }
    }
    return list;
}

void updates_send_talk(HostCore *core, int seat) {
    const Player *player = &core->seats.players[seat];
    Talk talk = world_talk(core->game.world, seat);
    Prose speaker =
        phrase_render_line(core->game.atlas, player->language, talk.speaker, MAX_LABEL_BYTES);
    Prose text = in_players_words(core, seat, talk.text);
    DialogueHead news = {speaker.text, text.text, (uint32_t)talk.answer_count,
                         (uint32_t)talk.barred_count};
    links_send(&core->links, player->peer, &(Message){.type = MESSAGE_DIALOGUE, .dialogue = news});
    for (int i = 0; i < talk.answer_count + talk.barred_count; i++) {
        text = in_players_words(core, seat, talk.answers[i]);
        Prose price = write_price(core, seat, talk.prices[i], false);
        Prose words = write_price(core, seat, talk.prices[i], true);
        links_send(&core->links, player->peer,
                   &(Message){MESSAGE_ANSWER, .answer = {text.text, price.text, words.text}});
    }
}

static void send_states(const UpdatesSent *told, HostCore *core, const Player *player, Ints pairs) {
    links_send(&core->links, player->peer,
               &(Message){.type = MESSAGE_STATES, .states = {told->map_serial, pairs}});
}

// It brings the world's word for what the door needs, whether or not the player has any.
static void name_the_key(HostCore *core, int seat, const Instance *instance, const Prompt *prompt) {
    const LevelObject *object = &sim_level(instance->sim)->objects[prompt->object];
    const char *needs = object->family == FAMILY_DOOR ? level_object_text(object, "needs") : NULL;
    if (needs && item_name_check(needs, &(Error){0})) {
        updates_send_item(core, seat, needs);
    }
}

static void send_object_states(UpdatesSent *told, HostCore *core, const Player *player,
                               const Instance *instance, const Knowledge *known) {
    for (int sent = 0; told->has_states && sent < known->change_count; sent += STATE_NUMBERS) {
        send_states(told, core, player,
                    (Ints){known->changes + sent,
                           .count = int_min(known->change_count - sent, STATE_NUMBERS)});
    }
    int32_t numbers[STATE_NUMBERS];
    for (int cursor = 0; !told->has_states;) {
        Ints pairs = instance_list_states(instance, known, &cursor, numbers, STATE_NUMBERS);
        told->has_states = pairs.count == 0;
        if (pairs.count > 0) {
            send_states(told, core, player, pairs);
        }
    }
}

void updates_send_changes(UpdatesSent *told, HostCore *core, int seat, const Instance *instance) {
    const Player *player = &core->seats.players[seat];
    // It waits for the map, so that an order given on hearing it is an order for that map.
    if (told->owes_travel_news) {
        told->owes_travel_news = false;
        Event event = {EVENT_TRAVELLED, world_tick(core->game.world), .squad = (uint32_t)seat,
                       .subject = core->game.atlas->maps[instance->map].name};
        links_send(&core->links, player->peer, &(Message){.type = MESSAGE_EVENT, .event = event});
    }
    int side = world_side_of(core->game.world, seat);
    news_send(&told->news, core, seat, instance, told->map_serial);
    send_object_states(told, core, player, instance, &instance->audiences[side]->knowledge);
    Prompt prompt = sim_prompt(instance->sim, seat);
    if ((strcmp(prompt.key, told->prompt.key) != 0 || prompt.object != told->prompt.object) &&
        !news_is_owed(&told->news, (MapUpdate){UPDATE_OBJECT, .index = (int)prompt.object})) {
        told->prompt = prompt;
        if (prompt.key[0]) {
            name_the_key(core, seat, instance, &prompt);
        }
        links_send(&core->links, player->peer,
                   &(Message){.type = MESSAGE_PROMPT, .prompt = {told->map_serial, prompt}});
    }
}

// One that has come within sight with no other change is told of within a second.
void updates_send_contacts(UpdatesSent *told, HostCore *core, int seat, const Sim *sim,
                           const Sight *sight) {
    if (told->contacts_version == sim_contacts_version(sim) &&
        (sim_tick(sim) + (Tick)seat) % TICKS_PER_SECOND != 0) {
        return;
    }
    told->contacts_version = sim_contacts_version(sim);
    Contacts contacts;
    sight_list_contacts(sim, sight, &contacts);
    int32_t numbers[3 * MAX_CONTACTS];
    Ints list = {.values = numbers};
    uint64_t digest = contacts.alarm;
    for (const Contact *contact = contacts.all; contact < contacts.all + contacts.count;
         contact++) {
        numbers[list.count++] = (int32_t)contact->kind;
        numbers[list.count++] = position_to_steps(contact->at.x);
        numbers[list.count++] = position_to_steps(contact->at.y);
        digest = hash_vec2(hash_word(digest + HASH_START, contact->kind), contact->at);
    }
    if (is_news(&told->contacts_digest, digest)) {
        links_send(
            &core->links, core->seats.players[seat].peer,
            &(Message){MESSAGE_CONTACTS, .contacts = {told->map_serial, contacts.alarm, list}});
    }
}

static void pass_on(HostCore *core, int seat, Event event) {
    if (event.type == EVENT_DIALOGUE) {
        updates_send_talk(core, seat);
        return;
    }
    if (event.type == EVENT_GAINED || event.type == EVENT_SPENT) {
        updates_send_item(core, seat, event.subject);
    }
    Prose text = in_players_words(core, seat, event.text);
    event.text = text.text;
    links_send(&core->links, core->seats.players[seat].peer,
               &(Message){.type = MESSAGE_EVENT, .event = event});
}

void updates_send_world_event(UpdatesSent *told, HostCore *core, const Event *event) {
    int seat = (int)event->squad;
    if (event->type == EVENT_TRAVELLED) {
        told->owes_travel_news = true;
    } else if (player_is_connected(&core->seats.players[seat])) {
        pass_on(core, seat, *event);
    }
}

void updates_on_new_map(UpdatesSent *told, uint32_t map_serial) {
    news_free(&told->news);
    *told = (UpdatesSent){map_serial, .owes_travel_news = told->owes_travel_news};
}
