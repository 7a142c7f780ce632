#include "protocol/codec/schema.h"

#include "protocol/types/level.h"

#include <assert.h>

#define FIELD(kind, member, least, most) \
    { #member, kind, offsetof(Message, member), least, most }
#define UINT(member, most) FIELD(FIELD_UINT, member, 0, most)
#define ANY_UINT(member) UINT(member, UINT32_MAX)
#define FLOAT(member, least, most) FIELD(FIELD_FLOAT, member, least, most)
#define COORDINATE(member) FLOAT(member, -MAX_COORDINATE, MAX_COORDINATE)
#define BOOL(member) FIELD(FIELD_BOOL, member, 0, 1)
#define TEXT(member, least) FIELD(FIELD_TEXT, member, least, sizeof((Message *)0)->member - 1)
#define PROSE(member, most) FIELD(FIELD_PROSE, member, 0, most)
#define INT(member) FIELD(FIELD_INT, member, -(1 << 30), 1 << 30)
#define BYTES(member) FIELD(FIELD_BYTES, member, 0, MAX_FILE_BYTES)
#define INTS(member) FIELD(FIELD_INTS, member, 0, MAX_FILE_BYTES)

// NOLINTBEGIN(bugprone-macro-parentheses): `order` is part of a member's name
#define ORDER_FIELDS(order)                                                                 \
    UINT(order.kind, ORDER_KIND_COUNT - 1), COORDINATE(order.vector.x),                     \
        COORDINATE(order.vector.y), UINT(order.choice, MAX_ANSWERS - 1), BOOL(order.queue), \
        FIELD(FIELD_IDS, order.soldier_count, 0, MAX_SQUAD_SOLDIERS), TEXT(order.item, 0),  \
        COORDINATE(order.facing.x), COORDINATE(order.facing.y), UINT(order.code, GO_CODES), \
        ANY_UINT(order.subject), UINT(order.count, MAX_ITEM_COUNT), ANY_UINT(order.ref)
// NOLINTEND(bugprone-macro-parentheses)
static_assert(offsetof(Order, soldiers) == offsetof(Order, soldier_count) + sizeof(uint32_t),
              "FIELD_IDS needs the list to follow its count");

static const Field HELLO[] = {ANY_UINT(hello.version), TEXT(hello.name, 1),   BOOL(hello.guest),
                              TEXT(hello.language, 0), BOOL(hello.spectator), TEXT(hello.team, 0)};
static const Field CHALLENGE[] = {BYTES(proof.share)};
static const Field PROOF[] = {BYTES(proof.share), BYTES(proof.tag)};
static const Field PAUSE[] = {BOOL(wants_pause)};
static const Field READY[] = {ANY_UINT(ready)};
static const Field ORDER[] = {ORDER_FIELDS(order)};
static const Field ACK[] = {ANY_UINT(ack)};
static const Field SAY[] = {TEXT(chat.text, 1), BOOL(chat.is_for_team)};
static const Field WATCH_PLANS[] = {BOOL(watch_plans)};
static const Field PING[] = {COORDINATE(ping.at.x), COORDINATE(ping.at.y)};
static const Field FOLLOW[] = {ANY_UINT(follow)};

#define WELCOME_FIELDS                                      \
    UINT(welcome.squad, UINT16_MAX), TEXT(welcome.name, 0), \
        FIELD(FIELD_UINT, welcome.tick_rate, 1, 1000),      \
        FIELD(FIELD_UINT, welcome.snapshot_rate, 1, 1000)
#define TARGET_FIELDS FLOAT(welcome.target_radius, 0.01, 8), FLOAT(welcome.target_hp, 1, UINT16_MAX)
static const Field WELCOME[] = {WELCOME_FIELDS, TARGET_FIELDS};
static const Field GOODBYE[] = {ANY_UINT(goodbye.reason), TEXT(goodbye.text, 0)};
static const Field MAP[] = {ANY_UINT(map.serial), FIELD(FIELD_UINT, map.size, 1, MAX_FILE_BYTES)};
static const Field MAP_PART[] = {BYTES(map_part)};
static const Field SNAPSHOT[] = {
    ANY_UINT(snapshot.tick),       UINT(snapshot.baseline_age, INT32_MAX),
    ANY_UINT(snapshot.map_serial), ANY_UINT(snapshot.checksum),
    BYTES(snapshot.removed),       BYTES(snapshot.deferred),
    INTS(snapshot.changes),        INTS(snapshot.effects),
};
#define EVENT_HEAD                                                                      \
    ANY_UINT(event.type), ANY_UINT(event.tick), ANY_UINT(event.by), ANY_UINT(event.on), \
        ANY_UINT(event.squad), ANY_UINT(event.amount)
#define EVENT_TAIL                                                                        \
    COORDINATE(event.at.x), COORDINATE(event.at.y), PROSE(event.subject, MAX_FLAG_BYTES), \
        PROSE(event.text, MAX_PROSE_BYTES), ANY_UINT(event.gear), ANY_UINT(event.number)
static const Field EVENT[] = {EVENT_HEAD, EVENT_TAIL};
static const Field CHAT[] = {TEXT(chat.name, 0), TEXT(chat.text, 1), BOOL(chat.is_for_team)};
static const Field PINGED[] = {TEXT(ping.name, 0), COORDINATE(ping.at.x), COORDINATE(ping.at.y)};
static const Field PLAYER[] = {UINT(player.squad, MAX_SQUADS - 1),
                               ANY_UINT(player.presence),
                               TEXT(player.name, 0),
                               TEXT(player.map, 0),
                               UINT(player.team, MAX_TEAMS - 1),
                               TEXT(player.title, 0),
                               UINT(player.health, 100),
                               ANY_UINT(player.kills),
                               INT(player.points)};
static const Field TEAM[] = {UINT(team.team, MAX_TEAMS - 1), UINT(team.side, MAX_TEAMS - 1),
                             TEXT(team.name, 0), BOOL(team.is_yours), ANY_UINT(team.colour)};
static const Field SCORE[] = {UINT(score.number, MAX_SCORES - 1), UINT(score.count, MAX_SCORES),
                              TEXT(score.score.label, 0), TEXT(score.score.value, 0)};
static const Field NAME[] = {ANY_UINT(name.soldier), PROSE(name.name, MAX_LABEL_BYTES)};
static const Field PAUSED[] = {ANY_UINT(paused.wanting), ANY_UINT(paused.players)};
static const Field TITLE[] = {PROSE(title, MAX_LABEL_BYTES)};
static const Field SERVERS[] = {PROSE(servers, MAX_PROSE_BYTES)};
static const Field RATE[] = {FIELD(FIELD_UINT, snapshot_rate, 1, 1000)};
static const Field PLANS[] = {INTS(plans)};
static const Field STATES[] = {ANY_UINT(states.map_serial), INTS(states.pairs)};
#define CHANGE_SERIAL ANY_UINT(change.map_serial)
static const Field VARIANT[] = {CHANGE_SERIAL,
                                FIELD(FIELD_UINT, change.number, MAX_UNITS, MAX_UNIT_ROWS - 1),
                                UINT(change.variant.base, MAX_UNITS - 1),
                                UINT(change.variant.look, MAX_UNITS - 1),
                                UINT(change.variant.weapon, MAX_GEAR - 1),
                                INTS(change.variant.figures)};
static const Field TILE[] = {CHANGE_SERIAL, UINT(change.tile.column, MAX_MAP_TILES_A_SIDE - 1),
                             UINT(change.tile.row, MAX_MAP_TILES_A_SIDE - 1),
                             UINT(change.tile.kind, 3)};
static const Field LAYER[] = {CHANGE_SERIAL, PROSE(change.layer.name, MAX_LABEL_BYTES),
                              BOOL(change.layer.is_shown)};
static const Field OBJECT_VIEW[] = {CHANGE_SERIAL,
                                    UINT(change.number, MAX_MAP_OBJECTS - 1),
                                    UINT(change.object.view.id, INT32_MAX),
                                    COORDINATE(change.object.view.at.x),
                                    COORDINATE(change.object.view.at.y),
                                    FLOAT(change.object.view.radius, 0, MAX_OBJECT_RADIUS),
                                    UINT(change.object.view.facing, UINT8_MAX),
                                    FIELD(FIELD_INT, change.object.view.team, -1, MAX_TEAMS - 1),
                                    UINT(change.object.view.hp, UINT16_MAX),
                                    UINT(change.object.view.full_hp, UINT16_MAX),
                                    UINT(change.object.view.carrier, INT32_MAX),
                                    FLOAT(change.object.view.sight, 0, VIEW_RADIUS),
                                    FLOAT(change.object.view.field_of_view, 0, 360),
                                    PROSE(change.object.type, MAX_LABEL_BYTES),
                                    PROSE(change.object.name, MAX_LABEL_BYTES),
                                    PROSE(change.object.key, sizeof(ObjectKey) - 1),
                                    TEXT(change.object.property, 0),
                                    FLOAT(change.object.size.x, 0, 2 * MAX_COORDINATE),
                                    FLOAT(change.object.size.y, 0, 2 * MAX_COORDINATE),
                                    ANY_UINT(change.object.view.marks),
                                    FLOAT(change.object.view.light, 0, VIEW_RADIUS),
                                    BOOL(change.object.view.is_lit)};
static const Field CONTACTS[] = {ANY_UINT(contacts.map_serial),
                                 UINT(contacts.alarm, ALARM_STAGE_COUNT - 1), INTS(contacts.list)};
static const Field PLANNED[] = {ANY_UINT(planned.map_serial),
                                UINT(planned.slot, MAX_PLANS_SHOWN - 1),
                                UINT(planned.squad, MAX_SQUADS - 1),
                                UINT(planned.number, MAX_SQUAD_SOLDIERS + MAX_SQUAD_ORDERS - 1),
                                UINT(planned.count, MAX_SQUAD_SOLDIERS + MAX_SQUAD_ORDERS),
                                ORDER_FIELDS(planned.order)};
static const Field PROMPT[] = {ANY_UINT(prompt.map_serial), TEXT(prompt.prompt.key, 0),
                               INT(prompt.prompt.cell.x), INT(prompt.prompt.cell.y),
                               UINT(prompt.prompt.object, MAX_MAP_OBJECTS - 1)};
static const Field ITEM[] = {PROSE(item.item, MAX_ITEM_BYTES), UINT(item.count, MAX_ITEM_COUNT),
                             PROSE(item.label, MAX_LABEL_BYTES)};
static const Field ROW[] = {UINT(row.number, UINT8_MAX), TEXT(row.name, 1),
                            PROSE(row.label, MAX_LABEL_BYTES), UINT(row.sort, UINT8_MAX),
                            INTS(row.figures)};
static const Field DIALOGUE[] = {
    PROSE(dialogue.speaker, MAX_LABEL_BYTES), PROSE(dialogue.text, MAX_PROSE_BYTES),
    UINT(dialogue.answer_count, MAX_ANSWERS), UINT(dialogue.barred_count, MAX_ANSWERS)};
static const Field ANSWER[] = {PROSE(answer.text, MAX_PROSE_BYTES),
                               PROSE(answer.price, MAX_PRICE_BYTES),
                               PROSE(answer.price_words, MAX_PRICE_BYTES)};
static const Field OBJECTIVE[] = {PROSE(objective.text, MAX_PROSE_BYTES),
                                  ANY_UINT(objective.done),
                                  ANY_UINT(objective.count),
                                  COORDINATE(objective.marker.x),
                                  COORDINATE(objective.marker.y),
                                  ANY_UINT(objective.progress),
                                  ANY_UINT(objective.goal),
                                  FLOAT(objective.radius, 0, MAX_COORDINATE)};

static const Field LEVEL[] = {
    TEXT(level.name, 0),
    FIELD(FIELD_UINT, level.width, 1, MAX_MAP_TILES_A_SIDE),
    FIELD(FIELD_UINT, level.height, 1, MAX_MAP_TILES_A_SIDE),
    FLOAT(level.tile_size, MIN_TILE_SIZE, MAX_TILE_SIZE),
    INT(level.origin_column),
    INT(level.origin_row),
    BYTES(level.tiles),
    BYTES(level.heights),
};
static const Field OBJECT[] = {TEXT(object.type, 0), TEXT(object.name, 0), COORDINATE(object.at.x),
                               COORDINATE(object.at.y), FLOAT(object.radius, 0, MAX_OBJECT_RADIUS)};
static const Field PROPERTY[] = {BYTES(property.name), BYTES(property.value)};
static const Field RUN[] = {ANY_UINT(run.seed),
                            ANY_UINT(run.tick),
                            FIELD(FIELD_UINT, run.max_squads, 1, MAX_SQUADS),
                            ANY_UINT(run.loot_seed),
                            PROSE(run.start, MAX_LABEL_BYTES),
                            UINT(run.max_soldiers, MAX_SQUADS *MAX_SQUAD_SOLDIERS)};
static const Field RULE[] = {TEXT(rule.name, 1), FLOAT(rule.value, -1e9, 1e9)};
#define INPUT_SQUAD UINT(input.squad, MAX_SQUADS - 1)
static const Field ABOUT_A_SQUAD[] = {INPUT_SQUAD};
static const Field JOINED[] = {INPUT_SQUAD,
                               ANY_UINT(input.join.account),
                               PROSE(input.join.map, MAX_LABEL_BYTES),
                               BOOL(input.join.only_watches),
                               PROSE(input.join.team, MAX_NAME_BYTES),
                               PROSE(input.join.name, MAX_NAME_BYTES),
                               FIELD(FIELD_SQUAD, input.join.squad, 0, MAX_FILE_BYTES)};
static const Field ORDERED[] = {INPUT_SQUAD, ORDER_FIELDS(input.order)};
static const Field CARRIES[] = {INPUT_SQUAD, PROSE(input.item.name, MAX_ITEM_BYTES),
                                ANY_UINT(input.item.count)};
static const Field PLACED[] = {INPUT_SQUAD, UINT(input.place.team, MAX_TEAMS - 1),
                               FIELD(FIELD_SQUAD, input.place.squad, 0, MAX_FILE_BYTES)};
static const Field LOADED[] = {ANY_UINT(input.loaded.map), BOOL(input.loaded.has_failed),
                               BYTES(input.loaded.saved)};
static const Field KEY[] = {INPUT_SQUAD, PROSE(input.key.item, MAX_ITEM_BYTES),
                            ANY_UINT(input.key.account)};
static const Field COMMITTED[] = {ANY_UINT(input.committed.claim_count),
                                  BOOL(input.committed.has_failed)};
static const Field FLAG[] = {PROSE(input.flag.key, MAX_FLAG_BYTES), BOOL(input.flag.clears)};
static const Field NOTE[] = {INPUT_SQUAD,
                             PROSE(input.note.name, MAX_ITEM_BYTES),
                             PROSE(input.note.text, MAX_NOTE_BYTES),
                             INT(input.note.number),
                             BOOL(input.note.is_the_worlds),
                             BYTES(input.note.table)};
static const Field VERSION[] = {ANY_UINT(version)};
static const Field START[] = {COORDINATE(start.x), COORDINATE(start.y)};
static const Field SHAPE[] = {UINT(shape.corners, MAX_SHAPE_POINTS), BYTES(shape.points)};
static const Field SOURCE[] = {ANY_UINT(source.kind), PROSE(source.name, MAX_LABEL_BYTES),
                               BYTES(source.contents)};
static const Field STEP[] = {ANY_UINT(step.tick), ANY_UINT(step.hash)};

// NOLINTBEGIN(bugprone-macro-parentheses): each argument is part of a member's name
#define PIXELS(point) \
    FLOAT(point.x, -FARTHEST_PIXEL, FARTHEST_PIXEL), FLOAT(point.y, -FARTHEST_PIXEL, FARTHEST_PIXEL)
#define FILE_FIELDS(file) \
    FIELD(FIELD_BYTES, file.digest, 0, DIGEST_BYTES), UINT(file.size, MAX_ART_FILE_BYTES)
// NOLINTEND(bugprone-macro-parentheses)

static const Field WANT_ART[] = {
    ANY_UINT(want_art.number), UINT(want_art.skipped, MAX_ART_FILE_BYTES),
    FIELD(FIELD_BYTES, want_art.digests, 0, (ART_FILES_AT_ONCE * DIGEST_BYTES))};
static const Field ART[] = {ANY_UINT(art.map_serial), FILE_FIELDS(art.map), FILE_FIELDS(art.looks)};
static const Field ART_PART[] = {ANY_UINT(art_part.request), BYTES(art_part.data)};
static const Field SPEAKER[] = {PROSE(speaker, MAX_LABEL_BYTES)};
static const Field ART_SCALE[] = {FLOAT(art_scale.x, 0.25, FARTHEST_PIXEL),
                                  FLOAT(art_scale.y, 0.25, FARTHEST_PIXEL)};
static const Field ART_FILE[] = {FILE_FIELDS(art_file), ANY_UINT(art_file.kind),
                                 ANY_UINT(art_file.width), ANY_UINT(art_file.height)};
static const Field ART_TILE[] = {ANY_UINT(art_tile.tile.file),   ANY_UINT(art_tile.tile.x),
                                 ANY_UINT(art_tile.tile.y),      ANY_UINT(art_tile.tile.width),
                                 ANY_UINT(art_tile.tile.height), PIXELS(art_tile.tile.shift),
                                 PIXELS(art_tile.tile.size),     INTS(art_tile.frames)};
static const Field ART_LAYER[] = {BOOL(art_layer.is_over),   ANY_UINT(art_layer.tint),
                                  PIXELS(art_layer.corner),  PIXELS(art_layer.cell_size),
                                  ANY_UINT(art_layer.width), ANY_UINT(art_layer.height),
                                  BOOL(art_layer.goes_left), BOOL(art_layer.goes_up)};
static const Field ART_ROW[] = {BYTES(art_row)};
static const Field ART_PIECE[] = {ANY_UINT(art_piece.cell), PIXELS(art_piece.corner),
                                  PIXELS(art_piece.across), PIXELS(art_piece.down),
                                  UINT(art_piece.object, MAX_MAP_OBJECTS)};
static const Field LAYER_NAME[] = {PROSE(layer_name.text, MAX_LABEL_BYTES),
                                   BOOL(layer_name.is_shown)};
static const Field ART_FACING[] = {UINT(art_piece.facing, UINT8_MAX)};
static const Field LOOK[] = {ANY_UINT(look.subject),
                             ANY_UINT(look.role),
                             PROSE(look.name, MAX_LABEL_BYTES),
                             ANY_UINT(look.number),
                             FLOAT(look.size, LEAST_LOOK_SIZE, MOST_LOOK_SIZE),
                             BOOL(look.turns)};
static const Field ART_CONTENTS[] = {
    FIELD(FIELD_BYTES, art_contents.digest, DIGEST_BYTES, DIGEST_BYTES),
    FIELD(FIELD_BYTES, art_contents.contents, 1, MAX_ART_FILE_BYTES)};

static const Field PRESS[] = {TEXT(press.id, 1), TEXT(press.text, 0), ANY_UINT(press.stamp)};
static const Field PRESSED[] = {INPUT_SQUAD, TEXT(input.press.id, 1), TEXT(input.press.text, 0),
                                ANY_UINT(input.press.stamp)};
static const Field PANEL[] = {UINT(panel.slot, PANEL_SLOT_COUNT - 1),
                              UINT(panel.number, MAX_WIDGETS)};
static const Field WIDGET[] = {
    UINT(panel.slot, PANEL_SLOT_COUNT - 1),
    UINT(panel.number, MAX_WIDGETS - 1),
    UINT(panel.widget.kind, WIDGET_KIND_COUNT - 1),
    UINT(panel.widget.depth, MAX_WIDGET_DEPTH),
    UINT(panel.widget.flags, UINT16_MAX),
    ANY_UINT(panel.widget.colour),
    UINT(panel.widget.team, MAX_TEAMS),
    ANY_UINT(panel.widget.stamp),
    FLOAT(panel.widget.value, -MAX_WIDGET_VALUE, MAX_WIDGET_VALUE),
    FLOAT(panel.widget.most, 0, MAX_WIDGET_VALUE),
    COORDINATE(panel.widget.at.x),
    COORDINATE(panel.widget.at.y),
    FLOAT(panel.widget.size.x, 0, MAX_COORDINATE),
    FLOAT(panel.widget.size.y, 0, MAX_COORDINATE),
    COORDINATE(panel.widget.to.x),
    COORDINATE(panel.widget.to.y),
    PROSE(panel.widget.id, MAX_ID_BYTES),
    PROSE(panel.widget.text, MAX_PROSE_BYTES),
    PROSE(panel.widget.picture, MAX_PICTURE_BYTES),
    PROSE(panel.widget.detail, MAX_PRICE_BYTES),
};

#define SCHEMA(name, sources, channel, fields) \
    { name, sources, channel, fields, COUNT_OF(fields) }

static const Schema SCHEMAS[MESSAGE_TYPE_LIMIT] = {
    [MESSAGE_HELLO] = SCHEMA("hello", FROM_CLIENT, CHANNEL_CONTROL, HELLO),
    [MESSAGE_READY] = SCHEMA("ready", FROM_CLIENT, CHANNEL_CONTROL, READY),
    [MESSAGE_ORDER] = SCHEMA("order", FROM_CLIENT, CHANNEL_CONTROL, ORDER),
    [MESSAGE_ACK] = SCHEMA("ack", FROM_CLIENT, CHANNEL_STATE, ACK),
    [MESSAGE_SAY] = SCHEMA("say", FROM_CLIENT, CHANNEL_CONTROL, SAY),
    [MESSAGE_WATCH_PLANS] = SCHEMA("watch_plans", FROM_CLIENT, CHANNEL_CONTROL, WATCH_PLANS),
    [MESSAGE_LEAVE] = {"leave", FROM_CLIENT, CHANNEL_CONTROL, .fields = NULL},
    [MESSAGE_PING] = SCHEMA("ping", FROM_CLIENT, CHANNEL_CONTROL, PING),
    [MESSAGE_WATCH_PLAYERS] = {"watch_players", FROM_CLIENT, CHANNEL_CONTROL, .fields = NULL},
    [MESSAGE_FOLLOW] = SCHEMA("follow", FROM_CLIENT, CHANNEL_CONTROL, FOLLOW),
    [MESSAGE_PAUSE] = SCHEMA("pause", FROM_CLIENT, CHANNEL_CONTROL, PAUSE),

    [MESSAGE_PROOF] = SCHEMA("proof", FROM_CLIENT | FROM_SERVER, CHANNEL_CONTROL, PROOF),
    [MESSAGE_CHALLENGE] = SCHEMA("challenge", FROM_SERVER, CHANNEL_CONTROL, CHALLENGE),
    [MESSAGE_WATCH_ORDERS] = {"watch_orders", FROM_CLIENT, CHANNEL_CONTROL, .fields = NULL},
    [MESSAGE_CONTACTS] = SCHEMA("contacts", FROM_SERVER | FROM_FILE, CHANNEL_CONTROL, CONTACTS),
    [MESSAGE_PLANNED] = SCHEMA("planned", FROM_SERVER, CHANNEL_CONTROL, PLANNED),
    [MESSAGE_WELCOME] = SCHEMA("welcome", FROM_SERVER | FROM_FILE, CHANNEL_CONTROL, WELCOME),
    [MESSAGE_GOODBYE] = SCHEMA("goodbye", FROM_SERVER, CHANNEL_CONTROL, GOODBYE),
    [MESSAGE_MAP] = SCHEMA("map", FROM_SERVER | FROM_FILE, CHANNEL_BULK, MAP),
    [MESSAGE_MAP_PART] = SCHEMA("map_part", FROM_SERVER | FROM_FILE, CHANNEL_BULK, MAP_PART),
    [MESSAGE_SNAPSHOT] = SCHEMA("snapshot", FROM_SERVER | FROM_FILE, CHANNEL_STATE, SNAPSHOT),
    [MESSAGE_EVENT] = SCHEMA("event", FROM_SERVER | FROM_FILE, CHANNEL_CONTROL, EVENT),
    [MESSAGE_CHAT] = SCHEMA("chat", FROM_SERVER, CHANNEL_CONTROL, CHAT),
    [MESSAGE_PLANS] = SCHEMA("plans", FROM_SERVER, CHANNEL_STATE, PLANS),
    [MESSAGE_STATES] = SCHEMA("states", FROM_SERVER | FROM_FILE, CHANNEL_CONTROL, STATES),
    [MESSAGE_VARIANT] = SCHEMA("variant", FROM_SERVER | FROM_FILE, CHANNEL_CONTROL, VARIANT),
    [MESSAGE_TILE] = SCHEMA("tile", FROM_SERVER | FROM_FILE, CHANNEL_CONTROL, TILE),
    [MESSAGE_LAYER] = SCHEMA("layer", FROM_SERVER | FROM_FILE, CHANNEL_CONTROL, LAYER),
    [MESSAGE_OBJECT_VIEW] =
        SCHEMA("object_view", FROM_SERVER | FROM_FILE, CHANNEL_CONTROL, OBJECT_VIEW),
    [MESSAGE_PROMPT] = SCHEMA("prompt", FROM_SERVER, CHANNEL_CONTROL, PROMPT),
    [MESSAGE_ITEM] = SCHEMA("item", FROM_SERVER, CHANNEL_CONTROL, ITEM),
    [MESSAGE_DIALOGUE] = SCHEMA("dialogue", FROM_SERVER, CHANNEL_CONTROL, DIALOGUE),
    [MESSAGE_ANSWER] = SCHEMA("answer", FROM_SERVER, CHANNEL_CONTROL, ANSWER),
    [MESSAGE_OBJECTIVE] = SCHEMA("objective", FROM_SERVER, CHANNEL_CONTROL, OBJECTIVE),
    [MESSAGE_PINGED] = SCHEMA("pinged", FROM_SERVER, CHANNEL_CONTROL, PINGED),
    [MESSAGE_PLAYER] = SCHEMA("player", FROM_SERVER, CHANNEL_CONTROL, PLAYER),
    [MESSAGE_RATE] = SCHEMA("rate", FROM_SERVER, CHANNEL_CONTROL, RATE),
    [MESSAGE_GEAR] = SCHEMA("gear", FROM_SERVER | FROM_FILE, CHANNEL_CONTROL, ROW),
    [MESSAGE_UNIT] = SCHEMA("unit", FROM_SERVER | FROM_FILE, CHANNEL_CONTROL, ROW),

    [MESSAGE_TEAM] = SCHEMA("team", FROM_SERVER | FROM_FILE, CHANNEL_CONTROL, TEAM),
    [MESSAGE_SCORE] = SCHEMA("score", FROM_SERVER | FROM_FILE, CHANNEL_CONTROL, SCORE),
    [MESSAGE_NAME] = SCHEMA("name", FROM_SERVER, CHANNEL_CONTROL, NAME),
    [MESSAGE_PAUSED] = SCHEMA("paused", FROM_SERVER, CHANNEL_CONTROL, PAUSED),
    [MESSAGE_TITLE] = SCHEMA("title", FROM_SERVER, CHANNEL_CONTROL, TITLE),
    [MESSAGE_SERVERS] = SCHEMA("servers", FROM_SERVER, CHANNEL_CONTROL, SERVERS),
    [MESSAGE_WATCH_ART] = {"watch_art", FROM_CLIENT, CHANNEL_CONTROL, .fields = NULL},
    [MESSAGE_WANT_ART] = SCHEMA("want_art", FROM_CLIENT, CHANNEL_CONTROL, WANT_ART),
    [MESSAGE_ART] = SCHEMA("art", FROM_SERVER | FROM_FILE, CHANNEL_BULK, ART),
    [MESSAGE_ART_PART] = SCHEMA("art_part", FROM_SERVER, CHANNEL_BULK, ART_PART),
    [MESSAGE_SPEAKER] = SCHEMA("speaker", FROM_SERVER, CHANNEL_CONTROL, SPEAKER),
    [MESSAGE_ART_SCALE] = SCHEMA("art_scale", FROM_FILE, CHANNEL_BULK, ART_SCALE),
    [MESSAGE_ART_FILE] = SCHEMA("art_file", FROM_FILE, CHANNEL_BULK, ART_FILE),
    [MESSAGE_ART_TILE] = SCHEMA("art_tile", FROM_FILE, CHANNEL_BULK, ART_TILE),
    [MESSAGE_ART_LAYER] = SCHEMA("art_layer", FROM_FILE, CHANNEL_BULK, ART_LAYER),
    [MESSAGE_ART_ROW] = SCHEMA("art_row", FROM_FILE, CHANNEL_BULK, ART_ROW),
    [MESSAGE_ART_PIECE] = SCHEMA("art_piece", FROM_FILE, CHANNEL_BULK, ART_PIECE),
    [MESSAGE_LOOK] = SCHEMA("look", FROM_FILE, CHANNEL_BULK, LOOK),
    [MESSAGE_ART_CONTENTS] = SCHEMA("art_contents", FROM_FILE, CHANNEL_BULK, ART_CONTENTS),
    [MESSAGE_LAYER_NAME] = SCHEMA("layer_name", FROM_FILE, CHANNEL_BULK, LAYER_NAME),
    [MESSAGE_ART_FACING] = SCHEMA("art_facing", FROM_FILE, CHANNEL_BULK, ART_FACING),

    [MESSAGE_LEVEL] = SCHEMA("level", FROM_FILE, CHANNEL_BULK, LEVEL),
    [MESSAGE_OBJECT] = SCHEMA("object", FROM_FILE, CHANNEL_BULK, OBJECT),
    [MESSAGE_PROPERTY] = SCHEMA("property", FROM_FILE, CHANNEL_BULK, PROPERTY),
    [MESSAGE_RUN] = SCHEMA("run", FROM_FILE, CHANNEL_BULK, RUN),
    [MESSAGE_RULE] = SCHEMA("rule", FROM_FILE, CHANNEL_BULK, RULE),
    [(int)MESSAGE_INPUT + INPUT_JOIN] = SCHEMA("joined", FROM_FILE, CHANNEL_BULK, JOINED),
    [(int)MESSAGE_INPUT + INPUT_LEAVE] = SCHEMA("left", FROM_FILE, CHANNEL_BULK, ABOUT_A_SQUAD),
    [(int)MESSAGE_INPUT + INPUT_ORDER] = SCHEMA("ordered", FROM_FILE, CHANNEL_BULK, ORDERED),
    [(int)MESSAGE_INPUT + INPUT_ITEM] = SCHEMA("carries", FROM_FILE, CHANNEL_BULK, CARRIES),
    [(int)MESSAGE_INPUT + INPUT_LOADED] = SCHEMA("loaded", FROM_FILE, CHANNEL_BULK, LOADED),
    [(int)MESSAGE_INPUT + INPUT_COMMITTED] =
        SCHEMA("committed", FROM_FILE, CHANNEL_BULK, COMMITTED),
    [(int)MESSAGE_INPUT + INPUT_FLAG] = SCHEMA("flag", FROM_FILE, CHANNEL_BULK, FLAG),
    [(int)MESSAGE_INPUT + INPUT_NOTE] = SCHEMA("note", FROM_FILE, CHANNEL_BULK, NOTE),
    [(int)MESSAGE_INPUT + INPUT_TURN_BACK] =
        SCHEMA("turned_back", FROM_FILE, CHANNEL_BULK, ABOUT_A_SQUAD),
    [(int)MESSAGE_INPUT + INPUT_KEY] = SCHEMA("inherits", FROM_FILE, CHANNEL_BULK, KEY),
    [(int)MESSAGE_INPUT + INPUT_PLACE] = SCHEMA("placed", FROM_FILE, CHANNEL_BULK, PLACED),
    [(int)MESSAGE_INPUT + INPUT_LOOK] = {"looked", FROM_FILE, CHANNEL_BULK, .fields = NULL},
    [MESSAGE_STEP] = SCHEMA("step", FROM_FILE, CHANNEL_BULK, STEP),
    [MESSAGE_SHAPE] = SCHEMA("shape", FROM_FILE, CHANNEL_BULK, SHAPE),
    [MESSAGE_SOURCE] = SCHEMA("source", FROM_FILE, CHANNEL_BULK, SOURCE),
    [MESSAGE_VERSION] = SCHEMA("version", FROM_FILE, CHANNEL_BULK, VERSION),
    [MESSAGE_START] = SCHEMA("start", FROM_FILE, CHANNEL_BULK, START),
    [MESSAGE_PRESS] = SCHEMA("press", FROM_CLIENT, CHANNEL_CONTROL, PRESS),
    [(int)MESSAGE_INPUT + INPUT_PRESS] = SCHEMA("pressed", FROM_FILE, CHANNEL_BULK, PRESSED),
    [MESSAGE_WIDGET] = SCHEMA("widget", FROM_SERVER | FROM_FILE, CHANNEL_CONTROL, WIDGET),
    [MESSAGE_PANEL] = SCHEMA("panel", FROM_SERVER | FROM_FILE, CHANNEL_CONTROL, PANEL),
};

const Schema *schema_of(uint64_t type) {
    return type < MESSAGE_TYPE_LIMIT && SCHEMAS[type].name ? &SCHEMAS[type] : NULL;
}

const Schema *schema_in_format_1(uint64_t type) {
    static const Field OLD_WELCOME[] = {{"version", .kind = FIELD_UNUSED},
                                        WELCOME_FIELDS,
                                        FLOAT(format_1_welcome.soldier_radius, 0.01, 8),
                                        FLOAT(format_1_welcome.soldier_speed, 0.01, 1000),
                                        FLOAT(format_1_welcome.soldier_hp, 1, UINT16_MAX),
                                        TARGET_FIELDS,
                                        FLOAT(format_1_welcome.weapon_range, 0.01, 1000),
                                        FLOAT(format_1_welcome.bullet_speed, 1, 1000),
                                        ANY_UINT(format_1_welcome.has_armoury)};
    static const Field OLD_EVENT[] = {EVENT_HEAD, {"weapon", .kind = FIELD_UNUSED}, EVENT_TAIL};
    static const Field ENCLOSURE[] = {ANY_UINT(enclosure.stream),
                                      FIELD(FIELD_BYTES, enclosure.messages, 0, INT32_MAX)};
    static const Schema OLD[MESSAGE_TYPE_LIMIT] = {
        [MESSAGE_WELCOME] = SCHEMA("welcome", FROM_FORMAT_1, CHANNEL_CONTROL, OLD_WELCOME),
        [MESSAGE_EVENT] = SCHEMA("event", FROM_FORMAT_1, CHANNEL_CONTROL, OLD_EVENT),
        [MESSAGE_ENCLOSURE] = SCHEMA("enclosure", FROM_FORMAT_1, CHANNEL_BULK, ENCLOSURE),
    };
    return type < MESSAGE_TYPE_LIMIT && OLD[type].name ? &OLD[type] : schema_of(type);
}

const char *message_name(uint32_t type) {
    return schema_of(type) ? SCHEMAS[type].name : NULL;
}

Channel message_channel(MessageType type) {
    return SCHEMAS[type].channel;
}
