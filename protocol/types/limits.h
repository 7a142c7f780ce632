// The limits that a peer or a file can meet. The manual states each one.
#pragma once

#define MAX_MAP_UNITS_A_SIDE 2048

#define VIEW_RADIUS 24 // units around each soldier of a player's squad

// In units. The server acts on these, and a client foretells by them what it will do.
#define THROWING_SAFETY 0.6f // that a thrower keeps from the edge of its blast
#define WIDEST_DOORWAY 3.2f  // a gap in a wall that can be breached
#define BUILDING_SLACK 0.05f // by which what is built may overlap a wall
#define SEEN_IN_SMOKE 1.2f

enum {
    PROTOCOL_VERSION = 2,
    DEFAULT_PORT = 27750,

    // Maps
    MAX_MAP_TILES_A_SIDE = 2048,
    MAX_MAP_OBJECTS = 65536,
    MAX_MAP_DOORS = 4096,
    MAX_CHANGED_TILES = 65536,
    MAX_OBJECT_PROPERTIES = 256,
    MAX_FILE_BYTES = 64 << 20,
    MAX_LABEL_BYTES = 255, // a map's name; an object's type or name

    MAX_SHAPE_POINTS = 4096, // of one object's outline

    // Worlds
    MAX_WORLD_MAPS = 1024,
    MAX_FLAG_BYTES = 511,       // with its map's name
    MAX_PROSE_BYTES = 768,      // a sign, or one thing said in a dialogue
    MAX_PRICE_BYTES = 160,      // that a player is shown
    MAX_SCORES = 12,            // rows
    MAX_NOTE_BYTES = 64,        // of a saved value's text
    MAX_TABLE_BYTES = 16 << 10, // of one that is a table, as JSON
    MAX_PLAYER_NOTES = 256,
    MAX_WORLD_NOTES = 4096,
    MAX_SCRIPT_BYTES = 256 << 10,
    MAX_WORLD_SCRIPTS = 2048,
    MAX_ANSWERS = 8, // offered at one time
    MAX_ITEM_BYTES = 32,
    MAX_ITEM_COUNT = 1000000000,
    MAX_GOODS_KINDS = 32, // in one chest or one answer
    MAX_INVENTORY_KINDS = 1024,

    // Squads
    MAX_CLIENTS = 4000,
    MAX_SQUADS = 4096,
    MAX_SQUAD_SOLDIERS = 16,
    MAX_TEAMS = 16,
    NEUTRAL_TEAM = MAX_TEAMS, // whom nobody aims at
    MAX_SIDES,
    MAX_SQUAD_MODIFIERS = 48,
    MAX_MAP_CAMPS = 1024,   // hostile squads
    MAX_QUEUED_ORDERS = 16, // for one soldier,
    MAX_SQUAD_ORDERS = 48,  // and for all of a squad
    MAX_PLANS_SHOWN = 8,    // the player's own, and those of friends near by
    MAX_CONTACTS = 48,
    GO_CODES = 4,
    MAX_MAP_GRENADES = 256,                 // in the air, on the ground or smoking
    MAX_MAP_ENTITIES = 2 * MAX_MAP_OBJECTS, // soldiers and targets

    // Players' text
    MAX_NAME_BYTES = 32,
    MAX_CHAT_BYTES = 256,
    MAX_PASSWORD_BYTES = 128,
    MAX_LANGUAGE_BYTES = 15,

    // Rates: each allows a burst, and then so many a second.
    ORDER_BURST = 60,
    ORDERS_PER_SECOND = 30,
    CHAT_BURST = 10,
    CHATS_PER_SECOND = 2,
    MESSAGE_BURST = 600, // of any kind; a client that passes this is dropped
    MESSAGES_PER_SECOND = 200,

    // Messages and snapshots
    MAX_MESSAGE_BYTES = 1126, // 1,150 once sealed, which fits one datagram
    MAX_VIEW_ENTITIES = 1024,
    SNAPSHOT_HISTORY = 64, // how many snapshots back a delta's baseline may be

    SQUAD_WAITS_SECONDS = 60, // for a player whose connection dropped
};

#define MIN_TILE_SIZE 0.05f
#define MAX_TILE_SIZE 4.0f
#define MAX_DOOR_SIDE 8.0f
#define MAX_COORDINATE 4096.0f // of a point in an order, either side of zero
