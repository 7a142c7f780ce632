// All that an author has made, and none of what players have done: a world's maps, loot tables,
// dialogues and translations. It is read once at the start, by server/loader.
#pragma once

#include "common/base/rng.h"
#include "protocol/types/gallery.h"
#include "protocol/types/goods.h"
#include "protocol/types/level.h"
#include "server/sim/conditions.h"
#include "server/sim/draft.h"

enum {
    NO_MAP = -1,
    NO_NODE = -1,
    NO_TEAM = -1,
};

#define USUAL_LOOT USUAL_MONEY ":10"

// The numbers are part of the recording format.
typedef enum SourceKind {
    SOURCE_MAP, // as a packed level
    SOURCE_LOOT,
    SOURCE_DIALOGUE,
    SOURCE_WORDS,
    SOURCE_SETTINGS,
    SOURCE_UNITS,
    SOURCE_SCRIPT,
    SOURCE_KIND_COUNT,
} SourceKind;

// A file as it was at the start. A map is rebuilt from this, so editing the file disturbs nobody.
typedef struct SourceFile {
    SourceKind kind;
    char *name;
    Buffer contents;
    char *path;        // that a map was read from, or NULL
    ArtFile art;       // its list, among the gallery's files
    bool is_generated; // so its objects, and their flags, differ from one loading to the next
} SourceFile;

typedef struct LootEntry {
    char *item; // NULL for a chance of nothing
    int least, most, weight;
} LootEntry;

typedef struct LootTable {
    char *name;
    char *always; // a list of goods, or NULL
    int rolls;
    LootEntry *entries;
    int entry_count;
} LootTable;

// Any string but the text may be NULL. A way to start has only `requires` and `next`.
typedef struct Answer {
    char *text, *requires, *sets, *takes, *gives;
    char *does; // what the map's script is told, once the rest has been saved
    int next;   // NO_NODE ends the dialogue
} Answer;

typedef struct DialogueNode {
    char *name, *text;
    Answer *answers;
    int answer_count;
} DialogueNode;

typedef struct Dialogue {
    char *name, *speaker;
    DialogueNode start; // its first answer that is open says where to begin
    DialogueNode *nodes;
    int node_count;
} Dialogue;

typedef struct Phrase {
    char *key, *text;
} Phrase;

typedef struct Catalogue {
    char *language;
    Phrase *phrases; // in order of key
    int phrase_count;
} Catalogue;

// Any string but the text may be NULL. One that is never `done` is the ending.
typedef struct Objective {
    char *text, *done, *map;
    Vec2 at;
    Vec2 *parts; // in place of `at`, which is then the first: a point for each term of `done`
    int part_count;
    Vec2 *markers; // by map: `at`, or the portal that leads towards it; zero for none
} Objective;

#define UNIT_PREFIX "unit."

// What a map, a flag or, after UNIT_PREFIX, a unit used to be called. `to` is empty for a flag that
// is to be forgotten.
typedef struct Rename {
    char *from, *to;
    bool is_correction; // of where release 0.1 took an object to be; the author did not ask for it
} Rename;

// Any string but the name may be NULL. The last two are the names of objects.
typedef struct Team {
    char *name, *spawn, *goal;
    int fill;        // the server's own squads make it up to this many
    bool is_closed;  // to players
    uint32_t colour; // zero if it has none
} Team;

// What a squad loses when it is wiped out.
typedef struct Forfeit {
    char *item;
    int amount;
    bool is_percent;
} Forfeit;

// A Lua file, which is a map's script if it has the map's name.
typedef struct ScriptFile {
    const char *name; // these two point into the atlas's files
    Bytes text;
    char *sets, *gives, *opens; // the lists in which it declares what it may do; or NULL
    char *fault;                // why it does not compile, or NULL
    Flags quotes, required;     // its short strings, and those that it calls `require` with
    bool travels;               // it has that word in it
} ScriptFile;

struct World;

// What runs scripts, which the world itself knows nothing of.
typedef struct Director {
    void *(*open)(struct World *world, int map);
    void (*step)(void *script);
    void (*close)(void *script);
} Director;

// Something that the author probably did not mean, though the world plays.
typedef struct Slip {
    char *place, *what;
    char *nearest; // the word that was probably meant, or NULL
} Slip;

// Owns all that it points to. Zeroed is empty; release with atlas_free.
typedef struct Atlas {
    SourceFile *maps, *files; // the second are all the sources that are not maps
    int map_count, file_count;
    int start;
    LootTable *tables;
    int table_count;
    Dialogue *dialogues;
    int dialogue_count;
    Catalogue *catalogues;
    int catalogue_count;
    Objective *objectives;
    int objective_count;
    Rename *renames;
    int rename_count;
    Slip *slips;
    int slip_count;
    int max_players; // zero for as many as the server takes
    Team *teams;     // none in a world where all players are friends
    int team_count;
    uint8_t sides[MAX_TEAMS]; // by team
    Forfeit *forfeits;
    int forfeit_count;
    ScriptFile *scripts;
    int script_count;
    const Director *director; // if it has any
    Rules rules;              // only those that it has `given` count
    Armoury draft;            // zeroed for the usual
    Flags lasting;            // the maps that go on as they were, even once everyone has walked out
    Flags keys;               // the items that open a way, and that cannot be had again
    Flags settable;           // every flag that play could set
    Gallery gallery;
    ArtFile looks; // the list from art.json
} Atlas;

void atlas_free(Atlas *atlas);
void dialogue_free(Dialogue *dialogue);

// By its name or its number, ignoring case. NO_TEAM if there is none.
int atlas_find_team(const Atlas *atlas, const char *name);
bool atlas_has_rivals(const Atlas *atlas); // players can be on different sides

// NULL if there is none.
const ScriptFile *atlas_find_script(const Atlas *atlas, const char *name);

// The same for `require`, to which "lib.util" may stand for the path "lib/util".
const ScriptFile *atlas_find_module(const Atlas *atlas, const char *name);
FlagKey atlas_module_path(const char *name);

// Whether a map's script, with what it requires, seems to send squads to another: it says `travel`,
// and has that map's name in quotes.
bool atlas_script_sends(const Atlas *atlas, int from, int to);

// Whether it has that text in quotes, in any case.
bool atlas_script_quotes(const Atlas *atlas, int map, const char *text);

// Whether a map's script has declared that it sets this flag.
bool atlas_script_sets(const Atlas *atlas, const char *key);

// Its rules, under those that the operator or a scenario has given, and its armoury by those.
Rules atlas_settle(const Atlas *atlas, const Rules *given, Armoury *armoury);

// Takes a file's name for a map's too, as Tiled's file properties give it. NO_MAP if there is none.
int atlas_find_map(const Atlas *atlas, const char *name);
int atlas_find_map_exactly(const Atlas *atlas, const char *name);

// What a unit that was saved under that name is called now.
const char *atlas_name_unit(const Atlas *atlas, const char *saved);

// The map that a portal on the map `from` leads to, or NO_MAP.
int atlas_portal_target(const Atlas *atlas, int from, const LevelObject *portal);

// NULL if there is none, or for a NULL name.
const Dialogue *atlas_find_dialogue(const Atlas *atlas, const char *name);

// NULL if there is none. A NULL name is that of the usual table.
const LootTable *atlas_find_table(const Atlas *atlas, const char *name);

// What a chest holds: `loot` is a list of goods, a table's name, or NULL for the usual.
bool atlas_roll_loot(const Atlas *atlas, const char *loot, Rng rng, Goods *goods, Error *error);

// The first that is not done, or the count of them if all are.
int atlas_current_objective(const Atlas *atlas, const Flags *flags);

// The world's words for `key` in that language, or else in English, or else NULL.
const char *atlas_translate(const Atlas *atlas, const char *language, const char *key);
