// Every message. On the wire each is one msgpack array: its type, then its fields in order.
// The fields, their ranges and who may send each are declared once, in schema.c.
#pragma once

#include "common/base/alloc.h"
#include "common/base/error.h"
#include "protocol/codec/art_form.h"
#include "protocol/types/armoury.h"
#include "protocol/types/event.h"
#include "protocol/types/input.h"
#include "protocol/types/status.h"

typedef enum MessageType {
    // From a client
    MESSAGE_HELLO = 1,
    MESSAGE_READY,
    MESSAGE_ORDER,
    MESSAGE_ACK,
    MESSAGE_SAY,
    MESSAGE_WATCH_PLANS,
    MESSAGE_LEAVE,
    MESSAGE_PING,
    MESSAGE_WATCH_PLAYERS,
    MESSAGE_FOLLOW,
    MESSAGE_PAUSE,
    MESSAGE_PROOF, // of the password; the server sends one too

    MESSAGE_WATCH_ORDERS,

    // From a client, about art
    MESSAGE_WATCH_ART = 16,
    MESSAGE_WANT_ART,
    // From a client, about panels
    MESSAGE_PRESS = 24,

    // From the server
    MESSAGE_WELCOME = 32,
    MESSAGE_GOODBYE,
    MESSAGE_MAP,
    MESSAGE_MAP_PART,
    MESSAGE_SNAPSHOT,
    MESSAGE_EVENT,
    MESSAGE_CHAT,
    MESSAGE_PLANS,
    MESSAGE_STATES,
    MESSAGE_PROMPT,
    MESSAGE_ITEM,
    MESSAGE_DIALOGUE,
    MESSAGE_ANSWER,
    MESSAGE_OBJECTIVE,
    MESSAGE_PINGED,
    MESSAGE_PLAYER,
    MESSAGE_RATE,
    MESSAGE_GEAR,
    MESSAGE_UNIT,
    MESSAGE_TEAM,
    MESSAGE_SCORE,
    MESSAGE_NAME,
    MESSAGE_PAUSED,
    MESSAGE_TITLE,
    MESSAGE_SERVERS,
    MESSAGE_CHALLENGE,
    MESSAGE_CONTACTS,
    MESSAGE_PLANNED,

    // From the server, about art
    MESSAGE_ART = 64,
    MESSAGE_ART_PART,
    MESSAGE_SPEAKER,
    // From the server, about panels
    MESSAGE_WIDGET = 88,
    MESSAGE_PANEL,

    // From the server: how its map now differs from the one that was sent
    MESSAGE_VARIANT = 80,
    MESSAGE_TILE,
    MESSAGE_LAYER,
    MESSAGE_OBJECT_VIEW,

    // Inside a packed map or a recording
    MESSAGE_LEVEL = 96,
    MESSAGE_OBJECT,
    MESSAGE_PROPERTY,
    MESSAGE_RUN,
    MESSAGE_RULE,
    MESSAGE_STEP = 102,
    MESSAGE_SHAPE,
    MESSAGE_SOURCE,
    MESSAGE_VERSION,
    MESSAGE_START,
    MESSAGE_ENCLOSURE, // only in format 1

    // Inside a list of art
    MESSAGE_ART_SCALE = 112,
    MESSAGE_ART_FILE,
    MESSAGE_ART_TILE,
    MESSAGE_ART_LAYER,
    MESSAGE_ART_ROW,
    MESSAGE_ART_PIECE,
    MESSAGE_LOOK,
    MESSAGE_ART_CONTENTS, // only inside a recording
    MESSAGE_LAYER_NAME,   // inside a whole map too
    MESSAGE_ART_FACING,

    // Inside a recording: this and an InputKind
    MESSAGE_INPUT = 128,
    MESSAGE_TYPE_LIMIT = MESSAGE_INPUT + INPUT_KIND_COUNT,
} MessageType;

// Where a message may come from; a set of these.
typedef enum Source {
    FROM_CLIENT = 1,
    FROM_SERVER = 2,
    FROM_FILE = 4,
    FROM_FORMAT_1 = 8, // of a recording, in which a few messages are laid out otherwise
} Source;

// Separate, so that a snapshot never waits behind a lost event, nor an event behind a map.
typedef enum Channel {
    CHANNEL_CONTROL, // reliable
    CHANNEL_STATE,   // unreliable
    CHANNEL_BULK,    // reliable
} Channel;

typedef enum GoodbyeReason {
    GOODBYE_NONE,
    GOODBYE_VERSION,
    GOODBYE_FULL,
    GOODBYE_PASSWORD,
    GOODBYE_BANNED,
    GOODBYE_NAME,
    GOODBYE_REPLACED, // the same key has logged in again
    GOODBYE_LIMIT,    // too many connections or attempts from one address
    GOODBYE_MISBEHAVED,
    GOODBYE_SHUTDOWN,
    GOODBYE_KICKED,
    GOODBYE_TEAM,
    GOODBYE_ELSEWHERE, // the text is the ADDRESS:PORT of the server to go to
    GOODBYE_REASON_COUNT,
} GoodbyeReason;

enum {
    MAX_SERVERS_TOLD = 32
};

// A list of numbers that someone else owns.
typedef struct Ints {
    const int32_t *values;
    int count;
    Bytes packed; // for writing only: in place of `values`, the same as msgpack already
} Ints;

typedef struct Hello {
    uint32_t version; // first in every version, so that a mismatch can always be told
    char name[MAX_NAME_BYTES + 1];
    bool guest;
    char language[MAX_LANGUAGE_BYTES + 1]; // for the world's own text
    bool spectator;                        // a guest with no squad
    char team[MAX_NAME_BYTES + 1];         // empty to be given one
} Hello;

// One side's part in proving the password (common/net/cpace.h). A challenge has only the share.
typedef struct Proof {
    Bytes share, tag;
} Proof;

// Who the player is, and what a client needs to draw the world besides the armoury.
typedef struct Welcome {
    uint32_t squad;
    char name[MAX_NAME_BYTES + 1];
    uint32_t tick_rate, snapshot_rate;
    float target_radius, target_hp;
} Welcome;

// Release 0.1 recorded no armoury, but only these figures.
typedef struct Format1Welcome {
    Welcome welcome;
    float soldier_radius, soldier_speed, soldier_hp, weapon_range, bullet_speed;
    uint32_t has_armoury;
} Format1Welcome;

typedef struct Goodbye {
    uint32_t reason; // a GoodbyeReason
    char text[256];
} Goodbye;

typedef struct MapHeader {
    uint32_t serial; // snapshots and `ready` carry it, to say which map they mean
    uint32_t size;   // of all the parts that follow
} MapHeader;

typedef struct Snapshot {
    Tick tick;
    uint32_t baseline_age; // in ticks; zero for a delta against nothing
    uint32_t map_serial;
    uint32_t checksum;
    Bytes removed, deferred; // a bit for each entity of the baseline
    Ints changes, effects;
} Snapshot;

typedef struct Chat {
    char name[MAX_NAME_BYTES + 1];
    char text[MAX_CHAT_BYTES + 1];
    bool is_for_team;
} Chat;

typedef struct Ping {
    char name[MAX_NAME_BYTES + 1];
    Vec2 at;
} Ping;

typedef enum Presence {
    PRESENCE_GONE,
    PRESENCE_PLAYING,
    PRESENCE_AWAITED, // the connection has dropped
    PRESENCE_WATCHING,
} Presence;

typedef struct PlayerInfo {
    uint32_t squad;
    uint32_t presence;
    char name[MAX_NAME_BYTES + 1], map[MAX_LABEL_BYTES + 1];
    uint32_t team;
    char title[MAX_LABEL_BYTES + 1]; // of that map; may be empty
    uint32_t health;                 // of a friend's squad, in hundredths
    uint32_t kills;
    int32_t points;
} PlayerInfo;

// One for each team of a world that has them.
typedef struct TeamInfo {
    uint32_t team, side;
    char name[MAX_LABEL_BYTES + 1];
    bool is_yours;
    uint32_t colour;
} TeamInfo;

// Each widget that has changed is sent with its `number`. Then a `panel`, whose `number` is the
// count of widgets, has the player see all the changes at once.
typedef struct PanelUpdate {
    uint32_t slot; // a PanelSlot
    uint32_t number;
    Widget widget;
} PanelUpdate;

// One row of the scores, of which there are now `count`.
typedef struct ScoreRow {
    uint32_t number, count;
    Score score;
} ScoreRow;

// What a script calls one of the player's own soldiers.
typedef struct SoldierName {
    EntityId soldier;
    const char *name;
} SoldierName;

// The game stands still while everyone who plays wants it to.
typedef struct PauseVotes {
    uint32_t wanting, players;
} PauseVotes;

typedef struct AnswerInfo {
    const char *text;
    const char *price, *price_words; // as a list of goods, and in the player's language
} AnswerInfo;

typedef struct States {
    uint32_t map_serial;
    Ints pairs; // an object's number, and then its ObjectState
} States;

typedef struct TileChange {
    uint32_t column, row;
    uint32_t kind; // a Tile
} TileChange;

// Each says how one thing now is, so it may be heard twice.
typedef struct MapChange {
    uint32_t map_serial;
    uint32_t number; // of the variant, in the armoury; or of the object
    union {
        struct {
            uint32_t base, look, weapon;
            Ints figures;
        } variant;
        TileChange tile;
        struct {
            const char *name;
            bool is_shown;
        } layer;
        struct {
            ObjectView view; // if this has no id, it has gone, and the rest is empty
            const char *type, *name, *key;
            char property[MAX_LABEL_BYTES + 1]; // the one that players are told
            Vec2 size;                          // zero for a point
        } object;
    };
} MapChange;

static inline bool message_is_a_change(MessageType type) {
    return type >= MESSAGE_VARIANT && type <= MESSAGE_OBJECT_VIEW;
}

typedef struct ContactsUpdate {
    uint32_t map_serial, alarm;
    Ints list; // the kind of each, and then its x and y
} ContactsUpdate;

// One order of the plan in that slot, which now has `count` of them. With none, there is no order.
typedef struct Planned {
    uint32_t map_serial, slot, squad, number, count;
    Order order;
} Planned;

typedef struct PromptUpdate {
    uint32_t map_serial;
    Prompt prompt;
} PromptUpdate;

typedef struct ItemUpdate {
    const char *item;
    uint32_t count;    // that the player now has
    const char *label; // what the world calls it; may be empty
} ItemUpdate;

// One row of the armoury, whose figures are in thousandths. Each list starts again at number 0.
typedef struct ArmouryRow {
    uint32_t number;
    char name[MAX_ITEM_BYTES + 1];
    const char *label; // what the world calls it; may be empty
    uint32_t sort;     // for gear, its GearKind; for a unit, its weapon
    Ints figures;
} ArmouryRow;

// Its answers follow, a message each. With no text, the dialogue is over.
typedef struct DialogueHead {
    const char *speaker, *text;
    uint32_t answer_count;
    uint32_t barred_count; // that follow those, and that the player cannot afford
} DialogueHead;

typedef struct ArtTileRecord {
    ArtTile tile;
    Ints frames;
} ArtTileRecord;

typedef struct LevelRecord {
    char name[MAX_LABEL_BYTES + 1];
    uint32_t width, height;
    float tile_size;
    int32_t origin_column, origin_row;
    Bytes tiles;
    Bytes heights; // little-endian floats, or empty
} LevelRecord;

typedef struct ObjectRecord {
    char type[MAX_LABEL_BYTES + 1], name[MAX_LABEL_BYTES + 1];
    Vec2 at;
    float radius;
} ObjectRecord;

typedef struct PropertyRecord {
    Bytes name, value;
} PropertyRecord;

typedef struct ShapeRecord {
    uint32_t corners;
    Bytes points; // little-endian floats
} ShapeRecord;

// All that is needed, with the rules, sources and flags, to make a world as it was at the start.
typedef struct RunRecord {
    uint32_t seed;
    Tick tick;
    uint32_t max_squads, loot_seed;
    const char *start; // a map's name
    uint32_t max_soldiers;
} RunRecord;

// One of the files that a world is made of.
typedef struct SourceRecord {
    uint32_t kind;
    const char *name;
    Bytes contents;
} SourceRecord;

typedef struct RuleRecord {
    char name[64];
    float value;
} RuleRecord;

// Closes a tick's inputs.
typedef struct StepRecord {
    Tick tick;
    uint32_t hash;
} StepRecord;

// How format 1 of a recording holds its art: inside a block of another stream.
typedef struct Enclosure {
    uint32_t stream;
    Bytes messages;
} Enclosure;

typedef struct Message {
    MessageType type;
    union {
        Hello hello;
        uint32_t ready; // a map's serial
        Order order;
        Tick ack;
        bool watch_plans;
        Proof proof;
        Welcome welcome;
        Format1Welcome format_1_welcome;
        Goodbye goodbye;
        MapHeader map;
        Bytes map_part;
        Snapshot snapshot;
        Event event;
        Chat chat;       // `say` has no name
        Ping ping;       // a client's has no name
        uint32_t follow; // a squad
        PlayerInfo player;
        uint32_t snapshot_rate;
        Ints plans;
        States states;
        MapChange change;
        PromptUpdate prompt;
        ContactsUpdate contacts;
        Planned planned;
        ItemUpdate item;
        ArmouryRow row;
        DialogueHead dialogue;
        AnswerInfo answer;
        Aim objective;
        TeamInfo team;
        ScoreRow score;
        SoldierName name;
        bool wants_pause;
        PauseVotes paused;
        const char *title;   // of the map
        const char *servers; // ADDRESS:PORT of each that has this world, with spaces between
        ArtRequest want_art;
        ArtLists art;
        ArtPart art_part;
        const char *speaker; // as the world's files spell it
        Vec2 art_scale;
        ArtFileRecord art_file;
        ArtTileRecord art_tile;
        ArtLayer art_layer;
        LayerName layer_name;
        Bytes art_row;
        ArtPiece art_piece;
        Look look;
        ArtContents art_contents;
        LevelRecord level;
        ObjectRecord object;
        PropertyRecord property;
        RunRecord run;
        RuleRecord rule;
        Input input;
        StepRecord step;
        ShapeRecord shape;
        Vec2 start;
        SourceRecord source;
        uint32_t version; // of the simulation
        Enclosure enclosure;
        Press press;
        PanelUpdate panel;
    };
} Message;

// The message for one row. For no scores at all, row 0 says so.
static inline Message message_of_score(const Scores *scores, int row) {
    return (Message){MESSAGE_SCORE,
                     .score = {(uint32_t)row, (uint32_t)scores->count,
                               row < scores->count ? scores->rows[row] : (Score){"", ""}}};
}

static inline Message message_of_input(const Input *input) {
    return (Message){(MessageType)(MESSAGE_INPUT + input->kind), .input = *input};
}

// What a client's order or press is to the simulation.
static inline Input input_of_message(const Message *message, int squad) {
    return message->type == MESSAGE_PRESS
               ? (Input){INPUT_PRESS, (uint32_t)squad, .press = message->press}
               : (Input){INPUT_ORDER, (uint32_t)squad, .order = message->order};
}

// NULL if there is no such type.
const char *message_name(uint32_t type);
Channel message_channel(MessageType type);

// Appends the message. It allocates only if `out` has to grow.
void message_write(const Message *message, Buffer *out);

typedef struct Reader Reader;
Reader *reader_create(Source source);
void reader_destroy(Reader *reader);

// Takes one message off the front of `input`, whatever the bytes are. Its lists and its pointers
// point into `input` and into the reader, and are good until the next read. After a failure the
// message keeps its type, if it has one, and the fields before the bad one.
bool reader_next(Reader *reader, Bytes *input, Message *message, Error *error);

// The same for a packet, which holds one message and nothing else.
bool reader_packet(Reader *reader, Bytes packet, Message *message, Error *error);
