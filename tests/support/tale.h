// A world written out as files, read back by the real loader, and played with no server.
#pragma once

#include "common/base/findings.h"
#include "server/runner/sandbox.h"
#include "tests/support/check.h"

typedef struct Tale {
    char folder[32];
    Atlas atlas;
    Findings findings;
    Sandbox sandbox;
    World *world;
    bool withholds; // maps are not built and claims are not saved, until it is false again
    int events[EVENT_TYPE_COUNT], refusals[REFUSAL_COUNT];
    int damage_to_players;
    char last_text[MAX_PROSE_BYTES + 1];
} Tale;

// Takes each file's name and then its text, in which ' stands for ", and then NULL.
Tale *tale_open(const char *name, ...);
void tale_close(Tale *tale);

// Starts the world afresh from the same files.
void tale_restart(Tale *tale, uint32_t seed);

// One rifle, whose player has the account squad + 1.
void tale_add_scout(Tale *tale, int squad, const char *map, Vec2 at);
void tale_join(Tale *tale, int squad, uint32_t account, const char *map);

// An order is given at once, and counts from the next step.
void tale_order(Tale *tale, int squad, Order order);
void tale_step(Tale *tale);
void tale_run(Tale *tale, float seconds);

// Gives an order and lets it play out.
void tale_do(Tale *tale, int squad, Order order, float seconds);

const Sim *tale_sim(const Tale *tale, int squad);
const char *tale_map(const Tale *tale, int squad);
int tale_count(const Tale *tale, int squad, const char *item);
bool tale_has_finding(const Tale *tale, const char *part);
