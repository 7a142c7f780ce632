#include "server/runner/expect.h"

#include "common/base/text.h"
#include "protocol/codec/json_lines.h"
#include "protocol/codec/json_read.h"
#include "server/world/phrases.h"

#include <string.h>

// What an expectation is about, by the key that says so.
typedef struct Subject {
    const char *key, *keys;
    bool (*check)(const Expectation *expectation, const World *world, const Sim *sim, Error *error);
} Subject;

static const char *text_of(const Expectation *expectation, const char *key) {
    return json_string_value(json_object_get(expectation->given, key));
}

static bool check_count(const Expectation *expectation, int count, const char *name,
                        const char *what, Error *error) {
    bool too_few = count < expectation->least;
    return (!too_few && count <= expectation->most) ||
           FAIL(error, "there were %d %s%s; expected at %s %d", count, name, what,
                too_few ? "least" : "most", too_few ? expectation->least : expectation->most);
}

static bool check_events(const Expectation *expectation, const World *world, const Sim *sim,
                         Error *error) {
    (void)world, (void)sim;
    bool is_narrowed = json_object_get(expectation->given, "text") ||
                       json_object_get(expectation->given, "winner");
    return check_count(expectation, expectation->seen, text_of(expectation, "event"),
                       is_narrowed ? " events like that" : " events", error);
}

static bool check_hp_and_place(const Expectation *expectation, const char *who, int hp, Vec2 at,
                               Error *error) {
    int wanted = hp;
    Vec2 near = at;
    double within = 0.1;
    json_read_int(expectation->given, "hp", 0, UINT16_MAX, &wanted, error);
    json_read_point(expectation->given, "near", &near, error);
    json_read_number(expectation->given, "within", 0, MAX_COORDINATE, &within, error);
    return (hp == wanted || FAIL(error, "%s has %d hp, not %d", who, hp, wanted)) &&
           (vec2_within(at, near, (float)within) ||
            FAIL(error, "%s is at [%.2f, %.2f], not within %g of [%g, %g]", who, at.x, at.y, within,
                 near.x, near.y));
}

static bool check_body(const Expectation *expectation, const World *world, const Sim *sim,
                       Error *error) {
    (void)world;
    int id = (int)json_number_value(json_object_get(expectation->given, "id"));
    char who[16];
    snprintf(who, sizeof who, "%d", id);
    BodyReport body;
    return sim_report_body(sim, (EntityId)id, &body)
               ? check_hp_and_place(expectation, who, body.hp, body.at, error)
               : FAIL(error, "nothing has the id %d", id);
}

static bool check_flag(const Expectation *expectation, const World *world, const Sim *sim,
                       Error *error) {
    FlagKey flag = flag_key(sim_level(sim)->name, text_of(expectation, "flag"));
    bool is_wanted = !json_is_false(json_object_get(expectation->given, "set"));
    return flags_has(world_flags(world), flag.text) == is_wanted ||
           FAIL(error, "the flag '%s' is %s", flag.text, is_wanted ? "not set" : "set");
}

static bool check_item(const Expectation *expectation, const World *world, const Sim *sim,
                       Error *error) {
    (void)sim;
    int squad = (int)json_number_value(json_object_get(expectation->given, "squad"));
    const char *item = text_of(expectation, "item");
    return squad < world_desc(world)->max_squads
               ? check_count(expectation, inventory_count(world_inventory(world, squad), item),
                             item, " in the inventory", error)
               : FAIL(error, "there is no squad %d; they count from 0", squad);
}

static bool check_objects(const Expectation *expectation, const World *world, const Sim *sim,
                          Error *error) {
    (void)world;
    const char *name = text_of(expectation, "object");
    const Level *level = sim_level(sim);
    int count = 0;
    for (int i = 0; i < level->object_count; i++) {
        const LevelObject *object = &level->objects[i];
        if (object->is_gone ||
            !(text_equal_folded(object->name, name) || text_equal_folded(object->type, name))) {
            continue;
        }
        if (count++ == 0 && !check_hp_and_place(expectation, name, (int)sim_object_truth(sim, i).hp,
                                                object->at, error)) {
            return false;
        }
    }
    return check_count(expectation, count, name, " objects", error);
}

#define COUNTS " count at_least at_most"
static const Subject SUBJECTS[] = {
    {"event", "event at_s text winner" COUNTS, check_events},
    {"flag", "flag at_s set", check_flag},
    {"item", "item at_s squad" COUNTS, check_item},
    {"object", "object at_s hp near within" COUNTS, check_objects},
    {"id", "id at_s hp near within", check_body},
};

// The subject has said which keys there may be.
static bool check_values(const json_t *item, Error *error) {
    int number;
    const char *text;
    return json_read_choice(item, "event", EVENT_NAMES, EVENT_TYPE_COUNT, &number, error) &&
           json_read_int(item, "id", 1, INT32_MAX, &number, error) &&
           json_read_int(item, "hp", 0, UINT16_MAX, &number, error) &&
           json_read_int(item, "squad", 0, MAX_SQUADS - 1, &number, error) &&
           json_read_point(item, "near", &(Vec2){0}, error) &&
           json_read_number(item, "within", 0, MAX_COORDINATE, &(double){0}, error) &&
           json_read_text(item, "text", &text, error) &&
           json_read_text(item, "flag", &text, error) &&
           json_read_text(item, "item", &text, error) &&
           json_read_text(item, "object", &text, error) &&
           json_read_bool(item, "set", &(bool){0}, error) &&
           (json_is_null(json_object_get(item, "winner")) ||
            json_is_string(json_object_get(item, "winner")) ||
            json_read_int(item, "winner", 0, MAX_TEAMS - 1, &number, error));
}

bool expect_read(const json_t *item, int last_tick, Expectation *expectation, Error *error) {
    const Subject *subject = SUBJECTS;
    while (subject->check != check_body && !json_object_get(item, subject->key)) {
        subject++;
    }
    *expectation = (Expectation){json_incref((json_t *)item), subject,
                                 .least = !json_object_get(item, "at_most"), .most = INT32_MAX};
    double seconds = (double)last_tick / TICKS_PER_SECOND;
    if (!json_read_number(item, "at_s", 0, seconds + 1e-6, &seconds, error)) {
        return false;
    }
    expectation->tick = int_max(1, (int)(seconds * TICKS_PER_SECOND + 0.5));
    return (expectation->tick <= last_tick ||
            FAIL(error, "a run of no ticks can expect nothing")) &&
           (json_object_get(item, subject->key) ||
            FAIL(error, "give \"event\", \"id\", \"flag\", \"item\" or \"object\"")) &&
           json_check_keys(item, subject->keys, error) && check_values(item, error) &&
           (subject->check != check_body || json_object_get(item, "hp") ||
            json_object_get(item, "near") || FAIL(error, "give \"hp\" or \"near\"")) &&
           json_read_int(item, "at_least", 0, INT32_MAX, &expectation->least, error) &&
           json_read_int(item, "at_most", 0, INT32_MAX, &expectation->most, error) &&
           json_read_int(item, "count", 0, INT32_MAX, &expectation->least, error) &&
           json_read_int(item, "count", 0, INT32_MAX, &expectation->most, error);
}

static bool is_counted(const Expectation *expectation, const Atlas *atlas, const Event *event) {
    const json_t *winner = json_object_get(expectation->given, "winner");
    const char *text = text_of(expectation, "text");
    int team = json_is_string(winner) ? atlas_find_team(atlas, json_string_value(winner))
                                      : (int)json_number_value(winner);
    return text_equal_folded(EVENT_NAMES[event->type], text_of(expectation, "event")) &&
           (!winner || (event->type == EVENT_ENDED && team != NO_TEAM &&
                        event->amount == (json_is_null(winner) ? 0u : (uint32_t)team + 1))) &&
           (!text || strstr(phrase_render(atlas, TRACE_LANGUAGE, event->text).text, text));
}

bool expect_check(Expectation *expectation, const World *world, const Sim *sim, Error *error) {
    const Event *event;
    for (EventCursor cursor = {0}; expectation->subject->check == check_events &&
                                   (event = world_next_event(world, &cursor));) {
        expectation->seen += is_counted(expectation, world_desc(world)->atlas, event);
    }
    return sim_tick(sim) != (Tick)expectation->tick ||
           expectation->subject->check(expectation, world, sim, error);
}
