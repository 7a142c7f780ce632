// Every packet of a fight between two teams is decoded, and held against sight lines that the test
// works out for itself. SORTIE_SEED=N fights another fight.
#include "common/map/raycast.h"
#include "protocol/codec/effects.h"
#include "server/sim/controls.h"
#include "tests/support/rig.h"
#include "tests/support/tale.h"

enum {
    RED,
    BLUE,
    SECONDS = 50,
    MOST_THINGS = 256,
    KEPT_TICKS = 8,
};

#define SECRET "words of the script"

static const char FIELD[] = "####################################\n"
                            "#......#.........#.........#.......#\n"
                            "#......#....##...#...##....#.......#\n"
                            "#......#....##.......##....#.......#\n"
                            "#................#.................#\n"
                            "#......#.........#.........#.......#\n"
                            "#......#..####..###..####..#.......#\n"
                            "#......#.....#.......#.....#.......#\n"
                            "#......#.....#.......#.....#.......#\n"
                            "####################################\n";

static const char SETTINGS[] =
    "{'rules': {'wipe_return': 1, 'revive_time': 1, 'soldier_hp': 40, 'step_noise': 12},"
    " 'teams': [{'name': 'red', 'spawn': 'west', 'fill': 2},"
    "           {'name': 'blue', 'spawn': 'east', 'fill': 2}],"
    " 'objects': {'m': [{'type': 'spawn', 'name': 'west', 'at': [2.5, 7.5]},"
    "                   {'type': 'spawn', 'name': 'east', 'at': [33.5, 7.5]},"
    "                   {'type': 'door', 'at': [7.5, 4.5]}, {'type': 'door', 'at': [27.5, 4.5]}]}}";

static const char SCRIPT[] =
    "-- " SECRET "\n"
    "sortie.on('entered', function(e) sortie.give(e.squad, 'frag:99') end)\n"
    "sortie.every(7, function()\n"
    "  for _, team in ipairs{'red', 'blue'} do sortie.announce(team, {team = team}) end\n"
    "  local squads = sortie.squads()\n"
    "  sortie.revive(squads[math.random(#squads)])\n"
    "end)\n";

typedef struct Thing {
    EntityId id;
    int team, squad;
    Vec2 at;
    bool is_standing;
    bool is_seen_by[2];
} Thing;

typedef struct Truth {
    Tick tick;
    int count;
    Thing things[MOST_THINGS];
} Truth;

#define TOPICS(X) \
    X(SOLDIERS)   \
    X(GRENADES) X(EFFECTS) X(EVENTS) X(CODES) X(WORDS) X(PINGS) X(MAPS) X(MARKS) X(ORDERS)
typedef enum Topic {
#define X(name) name,
    TOPICS(X)
#undef X
    TOPIC_COUNT,
} Topic;

// What one team would have learnt from the packets.
typedef struct Audit {
    int team;
    int leaks[TOPIC_COUNT];
    int sightings, hidden_killers, marks;
    Tick first_leak;
} Audit;

// It stands between a session and its transport, and keeps a copy of what arrives.
typedef struct Tap {
    Transport base;
    TransportMethods methods;
    Transport *inner;
    Client *client;
    Buffer packets; // end to end
    Mirror mirror;
    int count;
    Audit audits[2]; // as if the packets had gone to each team
} Tap;

typedef struct Fight {
    Rig *rig;
    Reader *reader;
    Truth truths[KEPT_TICKS];
    // By team and cell: the last tick in which an enemy stood there, and in which it saw one there.
    Tick stood[2][10][36], seen[2][10][36];
} Fight;

static bool tap_poll(Transport *self, Micros now, NetEvent *event) {
    Tap *tap = (Tap *)self;
    bool has_event = transport_poll(tap->inner, now, event);
    if (has_event && event->kind == NET_RECEIVED) {
        buffer_append(&tap->packets, event->packet.data, event->packet.size);
    }
    return has_event;
}

static void tap_send(Transport *self, int peer, int channel, Bytes packet) {
    transport_send(((Tap *)self)->inner, peer, channel, packet);
}

static void tap_flush(Transport *self, Micros now) {
    transport_flush(((Tap *)self)->inner, now);
}

static void tap_dial(Transport *self, Micros now) {
    transport_dial(((Tap *)self)->inner, now);
}

static PeerStatus tap_status(const Transport *self, int peer) {
    return transport_status(((const Tap *)self)->inner, peer);
}

// A player's name starts with that of the team.
static void tap_in(Tap *tap, Rig *rig, int key, Hello hello) {
    Client *client = rig_connect(rig, key, hello, address_loopback(1));
    *tap = (Tap){{&tap->methods, 1},
                 {tap_poll, tap_send, tap_flush, .dial = tap_dial, .status = tap_status},
                 client->transport,
                 client,
                 .audits = {{RED}, {BLUE}}};
    mirror_reset(&tap->mirror);
    client->session.transport = &tap->base;
    client->session.watches_plans = client->session.watches_orders = true;
}

static int team_of_name(const char *name) {
    return strstr(name, "red") ? RED : BLUE;
}

// A grenade's place is known only as rounded for a view, which may put it in the face of a wall.
static void look_from(const Truth *eyes, const Sim *sim, Thing *thing) {
    for (const Thing *eye = eyes->things; eye < eyes->things + eyes->count; eye++) {
        for (int i = 0; i < (thing->squad < 0 ? 16 : 1); i++) {
            Vec2 at = vec2_along(thing->at, vec2_compass(i), thing->squad < 0 ? 1.0f / 64 : 0);
            thing->is_seen_by[eye->team] |= eye->is_standing &&
                                            vec2_within(eye->at, at, VIEW_RADIUS) &&
                                            raycast_clear(sim_map(sim), eye->at, at);
        }
    }
}

// The test sees only the end of a tick, so of one who has been sent home it knows only that it
// first took a step from where it was.
static void note_last_step(Fight *fight, Truth *eyes, Thing old) {
    for (int i = 0; i <= 16; i++) {
        Thing *eye = &eyes->things[eyes->count++];
        *eye = old;
        eye->at = vec2_along(old.at, vec2_compass(i), i < 16 ? 3.5f * TICK_SECONDS : 0);
        Cell rough = cell_at(vec2_scale(eye->at, 1.0f / CONTACT_CELL));
        fight->stood[!old.team][rough.y][rough.x] = eyes->tick;
    }
    assert_true(eyes->count < MOST_THINGS - 16);
}

// One who has fallen or been sent home in this tick had looked before that.
static void note_truth(Fight *fight) {
    const Sim *sim = rig_sim(fight->rig);
    Truth *truth = &fight->truths[sim_tick(sim) % KEPT_TICKS];
    const Truth *before = &fight->truths[(sim_tick(sim) - 1) % KEPT_TICKS];
    *truth = (Truth){sim_tick(sim)};
    BodyReport body;
    for (int cursor = 0; sim_next_body(sim, &cursor, &body);) {
        truth->things[truth->count++] =
            (Thing){body.id, body.team, body.squad, body.at, body.hp > 0};
    }
    ViewEntity grenade;
    for (int cursor = 0; sim_next_grenade(sim, &cursor, &grenade);) {
        truth->things[truth->count++] =
            (Thing){view_entity_id(&grenade), grenade.team, -1, view_entity_position(&grenade)};
    }
    Truth eyes = *truth;
    for (const Thing *old = before->things; old < before->things + before->count; old++) {
        for (Thing *eye = eyes.things; old->is_standing && eye < eyes.things + truth->count;
             eye++) {
            if (eye->id == old->id && !vec2_within(eye->at, old->at, 0.5f)) {
                note_last_step(fight, &eyes, *old);
            } else if (eye->id == old->id) {
                eye->is_standing = true;
            }
        }
    }
    for (Thing *thing = truth->things; thing < truth->things + truth->count; thing++) {
        thing->is_seen_by[thing->team] = true;
        look_from(&eyes, sim, thing);
        Cell cell = cell_at(
            position_from_steps(position_to_steps(thing->at.x), position_to_steps(thing->at.y)));
        Cell rough = cell_at(vec2_scale(thing->at, 1.0f / CONTACT_CELL));
        if (thing->squad >= 0) {
            fight->stood[!thing->team][rough.y][rough.x] = truth->tick;
            Tick *seen = &fight->seen[!thing->team][cell.y][cell.x];
            *seen = thing->is_seen_by[!thing->team] ? truth->tick : *seen;
        }
    }
}

static const Thing *find_thing(const Fight *fight, Tick tick, EntityId id) {
    const Truth *truth = &fight->truths[tick % KEPT_TICKS];
    assert_int_equal(truth->tick, tick);
    for (const Thing *thing = truth->things; thing < truth->things + truth->count; thing++) {
        if (thing->id == id) {
            return thing;
        }
    }
    return NULL;
}

static void count_leak(const Fight *fight, Audit *audit, Topic topic, bool is_one) {
    audit->leaks[topic] += is_one;
    if (is_one && !audit->first_leak) {
        audit->first_leak = world_tick(host_world(fight->rig->host));
    }
}

static void audit_mention(const Fight *fight, Audit *audit, Topic topic, Tick tick, EntityId id) {
    const Thing *thing = find_thing(fight, tick, id);
    count_leak(fight, audit, topic, thing && !thing->is_seen_by[audit->team]);
    audit->sightings += thing && thing->team != audit->team;
}

// A script sends squads home after the tick's fighting. What happened before that, and elsewhere,
// is judged by where they were. So may a throw be, which comes before the tick's moving.
static void audit_part(const Fight *fight, Audit *audit, const Event *event, EntityId id) {
    const Thing *now = find_thing(fight, event->tick, id);
    const Thing *before = now ? find_thing(fight, event->tick - 1, id) : NULL;
    bool was_earlier =
        before && !vec2_within(before->at, now->at, 4) && !vec2_within(event->at, now->at, 4);
    was_earlier |= before && event->type == EVENT_THROWN && before->is_seen_by[audit->team];
    audit_mention(fight, audit, event_is_effect(event) ? EFFECTS : EVENTS,
                  event->tick - was_earlier, id);
}

static void audit_event(const Fight *fight, Audit *audit, const Event *event) {
    const Sim *sim = rig_sim(fight->rig);
    audit_part(fight, audit, event, event->by);
    audit_part(fight, audit, event, event->on);
    bool names_an_enemy = !event_is_effect(event) && sim_has_squad(sim, (int)event->squad) &&
                          sim_describe_squad(sim, (int)event->squad).team != audit->team;
    bool is_of_its_subject =
        (event->by && event->type != EVENT_GO) || event->type == EVENT_RESPAWNED;
    count_leak(fight, audit, event->type == EVENT_GO ? CODES : EVENTS,
               names_an_enemy && !is_of_its_subject);
    count_leak(fight, audit, WORDS,
               event->type == EVENT_ANNOUNCED && team_of_name(event->text) != audit->team);
    audit->hidden_killers += event->type == EVENT_KILLED && !event->by;
}

static void audit_snapshot(const Fight *fight, Audit *audit, const Snapshot *snapshot,
                           const View *view) {
    for (const ViewEntity *entity = view->entities; entity < view->entities + view->count;
         entity++) {
        audit_mention(fight, audit, entity->kind == KIND_SOLDIER ? SOLDIERS : GRENADES,
                      entity->tick, view_entity_id(entity));
    }
    Event effect;
    for (Ints effects = snapshot->effects; effect_read(&effects, snapshot->tick, &effect);) {
        audit_event(fight, audit, &effect);
    }
}

static void audit_plans(const Fight *fight, Audit *audit, Ints plans, Tick tick) {
    for (SoldierPlan plan; plan_read(&plans, &plan);) {
        audit_mention(fight, audit, SOLDIERS, tick, plan.id);
        audit_mention(fight, audit, SOLDIERS, tick, plan.foe);
    }
}

// A noise may say only which square an enemy has lately been in, and any other mark only where one
// was seen.
static void audit_contacts(const Fight *fight, Audit *audit, Ints list) {
    Tick now = sim_tick(rig_sim(fight->rig));
    for (const int32_t *in = list.values; in < list.values + list.count; in += 3) {
        Vec2 at = position_from_steps(in[1], in[2]);
        Cell rough = cell_at(vec2_scale(at, 1.0f / CONTACT_CELL));
        bool is_fair =
            in[0] == CONTACT_LAST_SEEN
                ? fight->seen[audit->team][(int)at.y][(int)at.x] + 5 * TICKS_PER_SECOND + 1 >= now
                : vec2_within(at, vec2_scale(cell_centre(rough), CONTACT_CELL), 0) &&
                      fight->stood[audit->team][rough.y][rough.x] + 3 * TICKS_PER_SECOND + 1 >= now;
        count_leak(fight, audit, MARKS, !is_fair);
        audit->marks++;
    }
}

// A new type of message fails here, until someone has thought about what it gives away.
static void audit_message(const Fight *fight, Audit *audit, const Message *message,
                          const View *view) {
    static const char HARMLESS[] = " welcome map map_part gear unit team title item prompt "
                                   "objective score states panel widget ";
    const Chat *chat = &message->chat;
    char word[32];
    switch (message->type) {
    case MESSAGE_SNAPSHOT:
        audit_snapshot(fight, audit, &message->snapshot, view);
        break;
    case MESSAGE_EVENT:
        audit_event(fight, audit, &message->event);
        break;
    case MESSAGE_PLANS:
        audit_plans(fight, audit, message->plans, view->tick);
        break;
    case MESSAGE_CONTACTS:
        audit_contacts(fight, audit, message->contacts.list);
        break;
    case MESSAGE_PLANNED:
        count_leak(fight, audit, ORDERS,
                   message->planned.count > 0 &&
                       world_team_of(host_world(fight->rig->host), (int)message->planned.squad) !=
                           audit->team);
        break;
    case MESSAGE_CHAT:
        count_leak(fight, audit, WORDS, team_of_name(chat->text) != audit->team);
        break;
    case MESSAGE_PINGED:
        count_leak(fight, audit, PINGS, team_of_name(message->ping.name) != audit->team);
        break;
    case MESSAGE_PLAYER:
        count_leak(fight, audit, MAPS,
                   message->player.map[0] && team_of_name(message->player.name) != audit->team);
        break;
    default:
        snprintf(word, sizeof word, " %s ", message_name(message->type));
        CHECK_TEXT_HAS(HARMLESS, word);
    }
}

static void audit_packets(const Fight *fight, Tap *tap) {
    Bytes rest = buffer_bytes(&tap->packets);
    for (size_t at = 0; at + strlen(SECRET) <= rest.size; at++) {
        assert_true(rest.data[at] != SECRET[0] ||
                    memcmp(rest.data + at, SECRET, strlen(SECRET)) != 0);
    }
    for (; rest.size > 0; tap->count++) {
        Message message;
        Error error;
        CHECK(reader_next(fight->reader, &rest, &message, &error), "%s", error.text);
        if (message.type == MESSAGE_SNAPSHOT) {
            assert_int_equal(mirror_apply(&tap->mirror, &message.snapshot, &error), MIRROR_APPLIED);
        }
        audit_message(fight, &tap->audits[RED], &message, &tap->mirror.view);
        audit_message(fight, &tap->audits[BLUE], &message, &tap->mirror.view);
    }
    tap->packets.size = 0;
}

static void act(Client *client, Rng *rng, int second) {
    Session *session = &client->session;
    const ViewEntity *leader = session_leader(session);
    Vec2 middle = vec2(10, 1.5f);
    middle.x += (float)rng_below(rng, 16);
    middle.y += (float)rng_below(rng, 7);
    Message said = {MESSAGE_SAY, .chat.is_for_team = true};
    TEXT_COPY(said.chat.text, session->hello.name);
    Message turns[] = {
        {MESSAGE_ORDER, .order = {ORDER_ATTACK_MOVE, middle}},
        said,
        {MESSAGE_ORDER, .order = {ORDER_THROW, middle, .item = "frag"}},
        {MESSAGE_PING, .ping.at = middle},
        {MESSAGE_ORDER, .order = {ORDER_GO, .code = 1}},
    };
    if (leader) {
        session_send(session, &turns[second % COUNT_OF(turns)]);
    }
    session_send(session, &(Message){.type = MESSAGE_WATCH_PLAYERS});
}

// A spectator has no squad of its own for the rig to audit, and it tries the enemy's in turn.
static void run_fight(Fight *fight, Tap *taps, int count, uint64_t seed) {
    Rng rng = {seed};
    Session *spectator = &taps[count - 1].client->session;
    spectator->listener.on_view = NULL;
    for (int tick = 1; tick <= SECONDS * TICKS_PER_SECOND; tick++) {
        rig_step(fight->rig);
        if (rig_sim(fight->rig)) {
            note_truth(fight);
        }
        for (Tap *tap = taps; tap < taps + count; tap++) {
            audit_packets(fight, tap);
            if (tick % TICKS_PER_SECOND == 0) {
                act(tap->client, &rng, tick / TICKS_PER_SECOND);
            }
        }
        if (tick % (4 * TICKS_PER_SECOND) == 0) {
            session_send(spectator,
                         &(Message){MESSAGE_FOLLOW, .follow = (uint32_t)rng_below(&rng, count)});
        }
    }
}

static void judge(const Tap *tap, bool hears_everything) {
    static const char *const NAMES[] = {
#define X(name) #name,
        TOPICS(X)
#undef X
    };
    const char *name = tap->client->session.hello.name;
    const Audit *own = &tap->audits[team_of_name(name)];
    const Audit *other = &tap->audits[!own->team];
    print_message("%s: %d packets, with %d mentions of enemies in sight and %d unseen killers\n",
                  name, tap->count, own->sightings, own->hidden_killers);
    assert_true(own->sightings > 100 && own->marks > 10);
    for (int topic = 0; topic < TOPIC_COUNT; topic++) {
        CHECK(own->leaks[topic] == 0, "%s: %d leaks of %s, from tick %u", name, own->leaks[topic],
              NAMES[topic], own->first_leak);
        CHECK(other->leaks[topic] > 0 || !hears_everything,
              "%s's packets would have told the enemy nothing of %s", name, NAMES[topic]);
    }
}

// Each team's packets are also audited as if the enemy had got them, which must find every leak.
TEST(no_packet_tells_of_an_unseen_enemy) {
    const char *chosen = getenv("SORTIE_SEED");
    uint64_t seed = chosen ? strtoull(chosen, NULL, 10) : 1;
    Tale *tale = tale_open("m.txt", FIELD, "world.json", SETTINGS, "m.lua", SCRIPT, NULL);
    assert_int_equal(tale->findings.count, 0);
    Fight fight = {
        rig_open(
            (Level){0},
            (HostDesc){.atlas = &tale->atlas, .seed = (uint32_t)seed, .trusts_spectators = true},
            seed),
        reader_create(FROM_SERVER)};
    static const Hello HELLOS[] = {
        {PROTOCOL_VERSION, "red one", .team = "red"},
        {PROTOCOL_VERSION, "blue one", .team = "blue"},
        {PROTOCOL_VERSION, "red two", .team = "red"},
        {PROTOCOL_VERSION, "blue two", .team = "blue"},
        {PROTOCOL_VERSION, "blue watcher", .spectator = true, .team = "blue"},
    };
    Tap taps[COUNT_OF(HELLOS)];
    for (int i = 0; i < COUNT_OF(taps); i++) {
        tap_in(&taps[i], fight.rig, i, HELLOS[i]);
    }
    run_fight(&fight, taps, COUNT_OF(taps), seed);
    for (int i = 0; i < COUNT_OF(taps); i++) {
        judge(&taps[i], i == 0 && !chosen);
        mirror_free(&taps[i].mirror);
        buffer_free(&taps[i].packets);
    }
    reader_destroy(fight.reader);
    rig_close(fight.rig);
    tale_close(tale);
}

TEST(by_default_a_spectator_is_shown_nothing_that_a_team_knows) {
    Tale *tale = tale_open("m.txt", FIELD, "world.json", SETTINGS, "m.lua", SCRIPT, NULL);
    for (int trusts = 0; trusts < 2; trusts++) {
        Rig *rig =
            rig_open((Level){0}, (HostDesc){.atlas = &tale->atlas, .trusts_spectators = trusts}, 1);
        Client *blue = rig_connect(rig, 1, (Hello){PROTOCOL_VERSION, "blue", .team = "blue"},
                                   address_loopback(1));
        Client *spy =
            rig_connect(rig, 2, (Hello){PROTOCOL_VERSION, "spy", .spectator = true, .team = "blue"},
                        address_loopback(2));
        rig_run(rig, 1);
        rig_send(spy, (Message){MESSAGE_FOLLOW, .follow = blue->session.welcome.squad});
        spy->chats = 0;
        rig_send(blue, (Message){MESSAGE_SAY, .chat = {.text = "left flank", .is_for_team = true}});
        rig_run(rig, 8);
        assert_int_equal(spy->session.mirror.view.count > 0, trusts);
        assert_int_equal(spy->chats, trusts);
        assert_int_equal(spy->events[EVENT_ANNOUNCED], trusts);
        assert_int_equal(spy->events[EVENT_DOOR] > 0, trusts);
        rig_close(rig);
    }
    tale_close(tale);
}

RUN_TESTS(CASE(by_default_a_spectator_is_shown_nothing_that_a_team_knows),
          CASE(no_packet_tells_of_an_unseen_enemy))
