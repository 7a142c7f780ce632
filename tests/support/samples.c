#include "tests/support/samples.h"

#define TEXT_BYTES(literal) \
    { (const uint8_t *)(literal), sizeof(literal) - 1 }

static const int32_t CHANGES[] = {1, 0x88b, 1536, 1664, 100, 1, 1, 640, 0x8b, 96, 96, 500, 2};
static const int32_t EFFECTS[] = {8, 0, 0, 1, 641, 1536, 1664, -64, 320, 5, 1, 1, 1, 641, 12};
static const int32_t STATES[] = {7, OBJECT_USED, 9, OBJECT_LOCKED};
static const int32_t FIGURES[] = {150000, 8000, 0};
static const int32_t PLANS[] = {6, 1, 641, 1600, 1700, 1550, 1680};

static const int32_t FRAMES[] = {0, 250, 1, 100};
#define DIGEST TEXT_BYTES("0123456789abcdefghijklmnopqrstuv")

static const Message SAMPLES[] = {
    {MESSAGE_HELLO, .hello = {2, "scout", true, "fr", .team = "red"}},
    {MESSAGE_PROOF, .proof = {DIGEST, TEXT_BYTES("tag")}},
    {MESSAGE_CHALLENGE, .proof.share = DIGEST},
    {MESSAGE_READY, .ready = 1},
    {MESSAGE_ORDER,
     .order =
         {ORDER_ATTACK_MOVE, {3.5f, 4.25f}, 2, true, 2, {1, 2}, "medkit", {0, -1}, 2, 641, 3, 9}},
    {MESSAGE_ACK, .ack = 70000},
    {MESSAGE_SAY, .chat = {.text = "on my way", .is_for_team = true}},
    {MESSAGE_PAUSE, .wants_pause = true},
    {MESSAGE_WATCH_PLANS, .watch_plans = true},
    {MESSAGE_LEAVE, .ready = 0},
    {MESSAGE_PING, .ping = {.at = {3.5f, 4}}},
    {MESSAGE_WATCH_PLAYERS, .ready = 0},
    {MESSAGE_FOLLOW, .follow = 7},
    {MESSAGE_WELCOME, .welcome = {7, "scout", 30, 15, 0.4f, 500}},
    {MESSAGE_GOODBYE, .goodbye = {GOODBYE_FULL, "the server is full"}},
    {MESSAGE_MAP, .map = {1, 300}},
    {MESSAGE_MAP_PART, .map_part = TEXT_BYTES("\x28\xb5\x2f\xfd")},
    {MESSAGE_SNAPSHOT, .snapshot = {70000,
                                    3,
                                    1,
                                    0xdeadbeef,
                                    TEXT_BYTES("\x04"),
                                    TEXT_BYTES("\x00\x01"),
                                    {CHANGES, COUNT_OF(CHANGES)},
                                    {EFFECTS, COUNT_OF(EFFECTS)}}},
    {MESSAGE_EVENT,
     .event = {EVENT_KILLED, 70000, 1, 641, 7, 12, .at = {24.5f, 20.5f}, .subject = "yard/sign@1,2",
               .text = "Keep\nout", .gear = 3, .number = 9}},
    {MESSAGE_CHAT, .chat = {"scout", "привет", true}},
    {MESSAGE_PLANS, .plans = {PLANS, COUNT_OF(PLANS)}},
    {MESSAGE_STATES, .states = {1, {STATES, COUNT_OF(STATES)}}},
    {MESSAGE_PROMPT, .prompt = {1, {"prompt.open", {3, -1}, 7}}},
    {MESSAGE_ITEM, .item = {"gold", 10, "Or"}},
    {MESSAGE_DIALOGUE, .dialogue = {"Elder", "Who goes there?", 2, 1}},
    {MESSAGE_ANSWER, .answer = {"A friend.", "gold:5", "Or ×5"}},
    {MESSAGE_OBJECTIVE, .objective = {"Find the warden", 3, 11, {14.5f, 10.5f}, 1, 2}},
    {MESSAGE_PINGED, .ping = {"scout", {3.5f, 4}}},
    {MESSAGE_PLAYER, .player = {7, PRESENCE_AWAITED, "scout", "yard", 1, "The yard"}},
    {MESSAGE_TEAM, .team = {2, 1, "Red", true}},
    {MESSAGE_SCORE, .score = {1, 2, {"Wave", "3"}}},
    {MESSAGE_NAME, .name = {641, "Scout"}},
    {MESSAGE_PAUSED, .paused = {1, 2}},
    {MESSAGE_TITLE, .title = "The yard"},
    {MESSAGE_SERVERS, .servers = "10.0.0.1:5"},
    {MESSAGE_RATE, .snapshot_rate = 20},
    {MESSAGE_GEAR, .row = {3, "frag", "Grenade", GEAR_EXPLOSIVE, {FIGURES, COUNT_OF(FIGURES)}}},
    {MESSAGE_UNIT, .row = {2, "sniper", "", 6, {FIGURES, 2}}},
    {MESSAGE_WATCH_ART, .ready = 0},
    {MESSAGE_WANT_ART, .want_art = {3, 1100, DIGEST}},
    {MESSAGE_ART, .art = {1, {DIGEST, 300}, {DIGEST, 70000}}},
    {MESSAGE_ART_PART, .art_part = {3, TEXT_BYTES("\x89PNG")}},
    {MESSAGE_SPEAKER, .speaker = "Elder"},
    {MESSAGE_ART_SCALE, .art_scale = {32, 16}},
    {MESSAGE_ART_FILE, .art_file = {DIGEST, 300, ART_SOUND, 4410, 1}},
    {MESSAGE_ART_TILE,
     .art_tile = {{1, 2, 3, 16, 32, {-4, 5}, {8, 16}}, {FRAMES, COUNT_OF(FRAMES)}}},
    {MESSAGE_ART_LAYER, .art_layer = {true, 0xff8040c0, {-3, 4}, {32, 16}, 2, 1, false, true}},
    {MESSAGE_ART_ROW, .art_row = TEXT_BYTES("\0\0\0\0\x01\0\0\x80")},
    {MESSAGE_ART_PIECE, .art_piece = {CELL_FLIPS_Y | 1, {8, 9}, {0, 16}, {-32, 0}, 7}},
    {MESSAGE_LOOK, .look = {LOOK_OBJECT, ROLE_USED, "chest", 4, 1.5f, true}},
    {MESSAGE_ART_CONTENTS, .art_contents = {DIGEST, TEXT_BYTES("\x89PNG")}},
    {MESSAGE_LEVEL, .level = {"yard", 2, 2, 0.5f, -36, -28, TEXT_BYTES("\x00\x01\x02\x03")}},
    {MESSAGE_OBJECT, .object = {"chest", "loot", {1.5f, 0.5f}, 0.3f}},
    {MESSAGE_PROPERTY, .property = {TEXT_BYTES("loot"), TEXT_BYTES("gold:10")}},
    {MESSAGE_RUN, .run = {42, 4294967290u, 128, 9, "yard", 10}},
    {MESSAGE_RULE, .rule = {"weapon_range", 7.2f}},
    {MESSAGE_INPUT + INPUT_JOIN,
     .input = {INPUT_JOIN, 7,
               .join = {3, "yard", true, "red", "ann",
                        &(const SavedSquad){{.soldier_count = 1,
                                             .soldiers = {{{1.5f, 2}, "rifle", 30}},
                                             .at = {3, 4},
                                             .facing = {0, 1},
                                             .shape = SHAPE_LINE,
                                             .holding_fire = 1},
                                            "blue",
                                            true,
                                            "gate"}}}},
    {MESSAGE_INPUT + INPUT_LEAVE, .input = {INPUT_LEAVE, 7}},
    {MESSAGE_INPUT + INPUT_ORDER,
     .input = {INPUT_ORDER, 7, .order = {ORDER_FIRE, {0, 0}, FIRE_HOLD, false, 1, {3}}}},
    {MESSAGE_INPUT + INPUT_ITEM, .input = {INPUT_ITEM, 7, .item = {"gold", 12}}},
    {MESSAGE_INPUT + INPUT_LOADED, .input = {INPUT_LOADED, .loaded = {3, true}}},
    {MESSAGE_INPUT + INPUT_COMMITTED, .input = {INPUT_COMMITTED, .committed = {4, true}}},
    {MESSAGE_INPUT + INPUT_FLAG, .input = {INPUT_FLAG, .flag = {"yard/open", true}}},
    {MESSAGE_INPUT + INPUT_NOTE, .input = {INPUT_NOTE, 7, .note = {"rank", "major", -2, true}}},
    {MESSAGE_INPUT + INPUT_TURN_BACK, .input = {INPUT_TURN_BACK, 7}},
    {MESSAGE_INPUT + INPUT_PLACE,
     .input = {INPUT_PLACE, 7, .place = {2, &(const SavedSquad){{.at = {3, 4}}, .team = ""}}}},
    {MESSAGE_INPUT + INPUT_LOOK, .input.kind = INPUT_LOOK},
    {MESSAGE_STEP, .step = {70000, 0xcafef00d}},
    {MESSAGE_SHAPE, .shape = {0, TEXT_BYTES("\0\0\x80\x3f\0\0\0\x40")}},
    {MESSAGE_SOURCE, .source = {1, "loot", TEXT_BYTES("{}")}},
    {MESSAGE_VERSION, .version = 1},
    {MESSAGE_START, .start = {4.5f, 2}},
};

bool sample_message(int index, Message *message) {
    if (index < COUNT_OF(SAMPLES)) {
        *message = SAMPLES[index];
    }
    return index < COUNT_OF(SAMPLES);
}
