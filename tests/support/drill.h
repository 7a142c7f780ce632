// A scenario written in a test, with ' for ", and run a little at a time.
#pragma once

#include "common/map/raycast.h"
#include "server/runner/scenario.h"
#include "tests/support/check.h"

typedef struct Drill {
    Scenario scenario;
    Sandbox sandbox;
    World *world;
    const Sim *sim; // the start map's
    int next_order;
    bool fails_to_save;
    int events[EVENT_TYPE_COUNT], refusals[REFUSAL_COUNT];
    int shots[MAX_TEAMS], damage[MAX_TEAMS]; // fired by each team, and taken by it
    Event last[EVENT_TYPE_COUNT];            // with no text
    char last_text[MAX_PROSE_BYTES + 1];
} Drill;

// `rows` are split by '/'. `rest` is the rest of the scenario's keys, but for its seconds.
Drill *drill_open(const char *rows, const char *rest, ...) PRINTF_LIKE(2);
void drill_restart(Drill *drill, uint32_t seed);
void drill_close(Drill *drill);

// Why such a scenario is refused.
Error drill_refusal(const char *rows, const char *rest);

void drill_order(Drill *drill, int squad, const char *order, ...) PRINTF_LIKE(3);
void drill_step(Drill *drill);
void drill_run(Drill *drill, float seconds);

// Fails if there is no such event within that time. Returns how long it took.
float drill_await(Drill *drill, EventType type, float seconds);

// The camps' squads come after the scenario's own.
BodyReport drill_soldier(const Drill *drill, int squad, int rank);
int drill_marks(const Drill *drill, int squad, int rank);
ViewEntity drill_entity(const Drill *drill, int squad, int rank);

// What a squad's player is shown: how many enemies who are standing, and the marks.
int drill_enemies_seen(const Drill *drill, int squad, ViewEntity *enemies, int capacity);
Contacts drill_contacts(const Drill *drill, int squad);

int drill_health(const Drill *drill, int squad);
int drill_count(const Drill *drill, int squad, const char *item);
