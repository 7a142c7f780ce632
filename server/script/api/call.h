// One call from a script, and reading its arguments. A handler checks all of them before it changes
// anything.
#pragma once

#include "protocol/codec/json_form.h"
#include "server/script/state.h"

typedef struct Call {
    Script *script;
    World *world;
    Sim *sim;
    const json_t *args; // by the names of the row's parameters; those that are nil are absent
    json_t *result;     // NULL for nil
    Error *error;
} Call;

typedef struct ApiRow {
    const char *name;
    const char *parameters;     // as "squad:integer at?:Place"; a ? means that it may be left out
    const char *returns;        // NULL for nothing
    const char *about;          // NULL for one that only lua/sortie.lua calls
    bool (*handle)(Call *call); // NULL for one that is written there
    int steps;                  // that it costs, over the usual
} ApiRow;

// Its rows end with one that has no name.
typedef struct ApiSection {
    const char *title;
    const ApiRow *rows;
} ApiSection;

// For work whose size is known only once it is done.
static inline void call_spend(const Call *call, int steps) {
    call->script->budget.steps_left -= steps;
}

// A function that has to see to every player is not running away, so each brings it more steps.
void call_attend_to(const Call *call, int squad);

// Warns of an item whose name is nearly that of one which does something.
void call_review_item(const Call *call, const char *item);

// Like those of json_read.h, each leaves its result as it is when the key is absent.

// One that is on this map.
bool call_read_squad(const Call *call, const json_t *object, const char *key, int *squad);

// A player's, on any map.
bool call_read_player(const Call *call, const json_t *object, const char *key, int *squad);
bool call_check_player(const Call *call, const json_t *number, int *squad);

bool call_read_owned(const Call *call, bool by_a_player, int *squad); // the argument "squad"
bool call_read_unit(const Call *call, const json_t *name, int *unit);
bool call_read_team(const Call *call, const json_t *object, const char *key, int *team);
bool call_read_any_team(const Call *call, const json_t *object, const char *key,
                        int *team); // or "neutral"

// A point on the map, the name of an object, or the id of an object or a soldier.
bool call_read_place(const Call *call, const json_t *object, const char *key, Vec2 *at);

bool call_read_phrase(const Call *call, const json_t *object, const char *key, size_t most,
                      Prose *phrase);

// "gold:10" or {gold = 10}, each count times `sign`.
bool call_read_goods(const Call *call, const json_t *object, const char *key, int sign,
                     Goods *goods);

// Takes an empty table for an empty list.
bool call_read_list(const Call *call, const json_t *object, const char *key, size_t most,
                    const json_t **list);

// The first object of that name from `*index` on. The second fails if there is none.
bool call_find_object(const Call *call, const char *name, int *index);
bool call_need_object(const Call *call, const char *name, int *index);

// Reads the argument `to`: who is to be told of that event.
bool call_read_audience(const Call *call, Event *event);

// Tells them. It fails if they have been told too much in this tick.
bool call_post(const Call *call, Event event);

// The API's rows, a file for each subject.

extern const ApiSection API_WAITING, API_FINDING, API_SQUADS, API_SOLDIERS, API_MINDS, API_OBJECTS,
    API_SAVING, API_TALKING, API_SHOWING, API_PANELS, API_STAGING;
