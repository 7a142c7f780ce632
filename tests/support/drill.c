#include "tests/support/drill.h"

#include "protocol/codec/codec.h"
#include "server/sim/views.h"

static void requote(char *text) {
    for (char *letter = text; (letter = strchr(letter, '\''));) {
        *letter = '"';
    }
}

static bool read_scenario(const char *rows, const char *rest, Scenario *scenario, Error *error) {
    Buffer text = {0};
    buffer_append(&text, "{'map': ['", 10);
    for (const char *tile = rows; *tile; tile++) {
        buffer_append(&text, *tile == '/' ? "','" : tile, *tile == '/' ? 3 : 1);
    }
    buffer_append(&text, "'], 'seconds': 600, ", 20);
    buffer_append(&text, rest, strlen(rest));
    buffer_append(&text, "}", 2);
    requote((char *)text.bytes);
    bool ok = scenario_read(text_bytes((char *)text.bytes), TESTS_DIR "/support/drill.json",
                            &(Log){0}, scenario, error);
    buffer_free(&text);
    return ok;
}

Drill *drill_open(const char *rows, const char *rest, ...) {
    char text[8192];
    va_list arguments;
    va_start(arguments, rest);
    vsnprintf(text, sizeof text, rest, arguments);
    va_end(arguments);
    Drill *drill = ALLOC(Drill, 1);
    Error error;
    CHECK(read_scenario(rows, text, &drill->scenario, &error), "%s", error.text);
    CHECK(drill->scenario.findings.count == 0, "%s", drill->scenario.findings.lines[0].text);
    drill_restart(drill, 1);
    return drill;
}

Error drill_refusal(const char *rows, const char *rest) {
    Scenario scenario;
    Error error;
    if (read_scenario(rows, rest, &scenario, &error)) {
        CHECK(scenario.findings.count > 0, "it was taken: %s", rest);
        error = scenario.findings.lines[0];
    }
    scenario_free(&scenario);
    return error;
}

void drill_restart(Drill *drill, uint32_t seed) {
    sandbox_close(&drill->sandbox);
    *drill = (Drill){.scenario = drill->scenario};
    drill->scenario.seed = seed;
    Error error;
    CHECK(scenario_start(&drill->scenario, &drill->sandbox, &error), "%s", error.text);
    drill->world = drill->sandbox.world;
    drill->sim = scenario_scene(drill->world);
}

void drill_close(Drill *drill) {
    sandbox_close(&drill->sandbox);
    scenario_free(&drill->scenario);
    free(drill);
}

void drill_order(Drill *drill, int squad, const char *order, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, order);
    vsnprintf(text, sizeof text, order, arguments);
    va_end(arguments);
    requote(text);
    Message message;
    Error error;
    json_t *object = json_parse(text_bytes(text), &error);
    CHECK(object && json_read_order(object, "", &message, &error), "%s", error.text);
    json_decref(object);
    world_apply(drill->world, &(Input){INPUT_ORDER, (uint32_t)squad, .order = message.order});
}

static void note(Drill *drill, const Event *event) {
    drill->events[event->type]++;
    drill->last[event->type] = *event;
    drill->refusals[event->type == EVENT_REFUSED ? event->amount : REFUSAL_NONE]++;
    if (event->text) {
        TEXT_COPY(drill->last_text, event->text);
    }
    if (event->type == EVENT_SHOT && entity_slot(event->by) < FIRST_OBJECT_SLOT) {
        drill->shots[sim_entity_of(drill->sim, event->by).team]++;
    } else if (event->type == EVENT_HIT && entity_slot(event->on) < FIRST_OBJECT_SLOT) {
        drill->damage[sim_entity_of(drill->sim, event->on).team] += (int)event->amount;
    }
}

void drill_step(Drill *drill) {
    if (drill->fails_to_save) {
        world_apply(drill->world, &(Input){INPUT_COMMITTED, .committed = {UINT32_MAX, true}});
    }
    scenario_step(&drill->scenario, &drill->sandbox, &drill->next_order);
    EventCursor cursor = {0};
    for (const Event *event; (event = world_next_event(drill->world, &cursor));) {
        note(drill, event);
    }
}

void drill_run(Drill *drill, float seconds) {
    for (int tick = 0; tick < ticks_from_seconds(seconds); tick++) {
        drill_step(drill);
    }
}

float drill_await(Drill *drill, EventType type, float seconds) {
    int ticks = 0;
    for (int before = drill->events[type]; drill->events[type] == before; ticks++) {
        CHECK(ticks < ticks_from_seconds(seconds), "seed %u: no %s came", drill->scenario.seed,
              EVENT_NAMES[type]);
        drill_step(drill);
    }
    return (float)ticks * TICK_SECONDS;
}

BodyReport drill_soldier(const Drill *drill, int squad, int rank) {
    BodyReport body;
    assert_true(sim_report_soldier(drill->sim, squad, rank, &body));
    return body;
}

int drill_marks(const Drill *drill, int squad, int rank) {
    return sim_entity_of(drill->sim, drill_soldier(drill, squad, rank).id).marks & ~MARK_LEADER;
}

ViewEntity drill_entity(const Drill *drill, int squad, int rank) {
    return sim_entity_of(drill->sim, drill_soldier(drill, squad, rank).id);
}

int drill_enemies_seen(const Drill *drill, int squad, ViewEntity *enemies, int capacity) {
    ViewEntity entities[MAX_VIEW_ENTITIES];
    View view = {.entities = entities};
    Viewer viewer = viewer_make(drill->sim);
    Sight sight = sight_of_squad(drill->sim, (uint32_t)squad);
    viewer_refresh(&viewer);
    viewer_look(&viewer, &sight, &view);
    viewer_free(&viewer);
    int count = 0;
    for (const ViewEntity *entity = entities; entity < entities + view.count; entity++) {
        if (entity->kind == KIND_SOLDIER && entity->hp > 0 && entity->team != sight.side &&
            count++ < capacity) {
            enemies[count - 1] = *entity;
        }
    }
    return count;
}

Contacts drill_contacts(const Drill *drill, int squad) {
    Contacts contacts;
    Sight sight = sight_of_squad(drill->sim, (uint32_t)squad);
    sight_list_contacts(drill->sim, &sight, &contacts);
    return contacts;
}

int drill_health(const Drill *drill, int squad) {
    int total = 0;
    BodyReport body;
    for (int rank = 0; sim_report_soldier(drill->sim, squad, rank, &body); rank++) {
        total += body.hp;
    }
    return total;
}

int drill_count(const Drill *drill, int squad, const char *item) {
    return inventory_count(world_inventory(drill->world, squad), item);
}
