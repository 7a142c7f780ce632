// Making a World, its tick, and reading it from outside.
#include "server/world/world.h"

#include "common/base/hash.h"
#include "server/world/claims.h"
#include "server/world/dialogue.h"
#include "server/world/members.h"
#include "server/world/settling.h"
#include "server/world/uses.h"

#include <assert.h>

enum {
    EVENTS_A_REQUEST = 2,
    EVENTS_A_CLAIM = MAX_GOODS_KINDS + 2,
};

World *world_create(const WorldDesc *desc) {
    World *world = ALLOC(World, 1);
    world->desc = *desc;
    world->tick = desc->tick;
    world->rules = atlas_settle(desc->atlas, &desc->rules, &world->armoury);
    world->places = ALLOC(Place, desc->atlas->map_count);
    world->members = ALLOC(Member, desc->max_squads);
    world->claims = ALLOC(Claim, MAX_CLAIMS);
    world->max_events = EVENTS_A_REQUEST * (sim_max_requests(desc->max_squads) + desc->max_squads) +
                        EVENTS_A_CLAIM * MAX_CLAIMS;
    world->events = ALLOC(Event, world->max_events);
    return world;
}

void world_destroy(World *world) {
    if (!world) {
        return;
    }
    for (int squad = 0; squad < world->member_top; squad++) {
        inventory_free(&world->members[squad].inventory);
    }
    flags_free(&world->flags);
    FREE_ALL(world->places, world->members, world->claims, world->events, world);
}

static void open_tick(World *world) {
    if (world->has_stepped) {
        world->has_stepped = false;
        world->event_count = world->orders_this_tick = 0;
        claims_drop_settled(world);
    }
}

static void give_order(World *world, const Input *input) {
    Sim *sim = sim_of_member(world, (int)input->squad);
    if (sim && world->orders_this_tick++ < MAX_TICK_INPUTS) {
        sim_apply(sim, input);
    }
}

static void change_flag(World *world, const FlagInput *flag) {
    const char *key = flag->key ? flag->key : "";
    if (!flag->clears) {
        flags_set(&world->flags, key);
    } else if (flags_has(&world->flags, key)) {
        flags_clear(&world->flags, key);
    }
}

void world_apply(World *world, const Input *input) {
    open_tick(world);
    if (input->kind == INPUT_COMMITTED) {
        settling_close_claims(world, input->committed.claim_count, !input->committed.has_failed);
    } else if (input->kind == INPUT_FLAG) {
        change_flag(world, &input->flag);
    } else if (input->squad < (uint32_t)world->desc.max_squads && input->kind == INPUT_ORDER) {
        give_order(world, input);
    } else if (input->squad < (uint32_t)world->desc.max_squads) {
        members_apply(world, input);
    }
}

static void step_place(World *world, Sim *sim) {
    sim_step(sim, NULL, 0);
    int count;
    const Request *requests = sim_requests(sim, &count);
    for (int i = 0; i < count; i++) {
        uses_answer(world, sim, &requests[i]);
    }
}

// A map's step reads nothing of any other's. Squads change maps only once all have been stepped.
void world_step(World *world) {
    open_tick(world);
    int map_count = world->desc.atlas->map_count;
    for (int map = 0; map < map_count; map++) {
        if (world->places[map].sim) {
            step_place(world, world->places[map].sim);
        }
    }
    for (int squad = 0; squad < world->member_top; squad++) {
        members_travel(world, squad);
        dialogue_step(world, squad);
    }
    for (Place *place = world->places; place < world->places + map_count; place++) {
        if (place->occupants + place->awaited == 0 && (place->was_wanted || place->has_failed)) {
            *place = (Place){0};
        }
    }
    world->tick++;
    world->has_stepped = true;
}

bool world_wants_map(const World *world, int map) {
    return place_needs_loading(&world->places[map]);
}

SimDesc world_sim_desc(const WorldDesc *desc, const Level *level) {
    return (SimDesc){.level = level,
                     .rules = rules_over(desc->rules, &desc->atlas->rules),
                     .draft = &desc->atlas->draft,
                     .seed = hash_text(desc->seed, level->name),
                     .max_squads = desc->max_squads,
                     .max_soldiers = desc->max_soldiers,
                     .is_peaceful = desc->is_peaceful};
}

// A map that has come too late, its squads having left, goes again at the next step.
void world_install(World *world, int map, Sim *sim) {
    open_tick(world);
    Place *place = &world->places[map];
    assert(!place->sim);
    place->sim = sim;
    place->has_failed = !sim;
    place->was_wanted = place->awaited > 0 || world->tick != world->desc.tick;
    flags_reserve(&world->flags, &world->desc.atlas->settable);
    if (sim) {
        sim_join_world(sim, world->tick, &world->flags);
    }
}

Sim *world_sim(const World *world, int map) {
    return map == NO_MAP ? NULL : world->places[map].sim;
}

bool world_place(World *world, int squad, uint32_t account, int map, const SquadDesc *desc) {
    return members_place(world, squad, account, map, desc);
}

int world_map_of(const World *world, int squad) {
    return world->members[squad].present ? world->members[squad].map : NO_MAP;
}

const Inventory *world_inventory(const World *world, int squad) {
    return &world->members[squad].inventory;
}

Talk world_talk(const World *world, int squad) {
    return dialogue_talk(world, squad);
}

const Deed *world_claim(const World *world, int index) {
    return claims_waiting(world, index);
}

const WorldDesc *world_desc(const World *world) {
    return &world->desc;
}

const Rules *world_rules(const World *world) {
    return &world->rules;
}

const Armoury *world_armoury(const World *world) {
    return &world->armoury;
}

const Event *world_events(const World *world, int *count) {
    *count = world->event_count;
    return world->events;
}

const Event *world_next_event(const World *world, EventCursor *cursor) {
    for (; cursor->map < world->desc.atlas->map_count;
         *cursor = (EventCursor){cursor->map + 1, 0}) {
        const Sim *sim = world->places[cursor->map].sim;
        int count = 0;
        const Event *events = sim ? sim_events(sim, &count) : NULL;
        if (cursor->index < count) {
            return &events[cursor->index++];
        }
    }
    return cursor->index < world->event_count ? &world->events[cursor->index++] : NULL;
}

Tick world_tick(const World *world) {
    return world->tick;
}

const Flags *world_flags(const World *world) {
    return &world->flags;
}

Flags world_swap_flags(World *world, Flags flags) {
    Flags old = world->flags;
    world->flags = flags;
    return old;
}

static uint64_t hash_long(uint64_t hash, uint64_t value) {
    return hash_word(hash_word(hash, (uint32_t)value), (uint32_t)(value >> 32));
}

static uint64_t hash_member(uint64_t hash, const Member *member) {
    hash = hash_int(hash_int(hash_int(hash, member->present), member->map), member->bound_for);
    for (int i = 0; i < member->inventory.count; i++) {
        const Stock *stock = &member->inventory.stocks[i];
        hash = hash_int(hash_text(hash, stock->item), stock->count);
    }
    return hash_int(hash, member->conversation.dialogue ? member->conversation.node : NO_NODE);
}

uint64_t world_hash(const World *world) {
    uint64_t hash = hash_long(hash_word(HASH_START, world->tick), world->flags.digest);
    for (int map = 0; map < world->desc.atlas->map_count; map++) {
        if (world->places[map].sim) {
            hash = hash_long(hash_int(hash, map), sim_hash(world->places[map].sim));
        }
    }
    for (int squad = 0; squad < world->member_top; squad++) {
        hash = hash_member(hash, &world->members[squad]);
    }
    return hash_int(hash, world->claim_count - world->settled_count);
}
