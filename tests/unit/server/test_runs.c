// What a run costs to make and to step, and what its hash covers.
#include "server/formats/map/arena.h"
#include "server/sim/sim.h"
#include "tests/support/check.h"

#include "common/base/rng.h"

// The linker sends the simulation's allocations through these.
// NOLINTBEGIN(bugprone-reserved-identifier, cppcoreguidelines-avoid-non-const-global-variables)
static size_t allocated;
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);

void *__wrap_malloc(size_t size) {
    allocated += size;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    allocated += count * size;
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size) {
    allocated += size;
    return __real_realloc(block, size);
}
// NOLINTEND(bugprone-reserved-identifier, cppcoreguidelines-avoid-non-const-global-variables)

enum {
    SQUADS = 12
};

static Ground *bake_arena_with_camps(void) {
    Level level = arena_build();
    for (int i = 0; i < 4; i++) {
        level_add_object(&level, "hostile", "", vec2(8 + 10 * (float)i, 40), &(Error){0});
    }
    Rules rules = rules_default();
    Ground *ground = ground_bake_to_share(&level, &rules, NULL, &(Error){0});
    level_free(&level);
    return ground;
}

static Sim *start_on(const Ground *ground, int squads) {
    Sim *sim =
        sim_create(&(SimDesc){.rules = rules_default(), .max_squads = MAX_SQUADS, .ground = ground},
                   &(Error){0});
    for (int i = 0; i < squads; i++) {
        assert_true(sim_add_squad(sim, i, &(SquadDesc){.at = {5, 5}}));
    }
    return sim;
}

// Returns how many were killed.
static int play(Sim *sim, Rng *rng, int ticks) {
    static const OrderKind KINDS[] = {ORDER_MOVE, ORDER_ATTACK_MOVE, ORDER_ATTACK,
                                      ORDER_INTERACT_AT, ORDER_STEER};
    int killed = 0;
    for (int tick = 0; tick < ticks; tick++) {
        Input input = {INPUT_ORDER, (uint32_t)rng_below(rng, SQUADS)};
        input.order.kind = KINDS[rng_below(rng, COUNT_OF(KINDS))];
        input.order.vector.x = rng_between(rng, 0, 48);
        input.order.vector.y = rng_between(rng, 20, 48);
        input.order.queue = rng_chance(rng, 0.3f);
        sim_step(sim, &input, tick % 10 == 0);
        int count;
        for (const Event *event = sim_events(sim, &count); count-- > 0; event++) {
            killed += event->type == EVENT_KILLED;
        }
    }
    return killed;
}

TEST(a_step_allocates_nothing) {
    Ground *ground = bake_arena_with_camps();
    Sim *sim = start_on(ground, SQUADS);
    assert_true(allocated > 0);
    allocated = 0;
    assert_true(play(sim, &(Rng){1}, 60 * TICKS_PER_SECOND) > 10);
    assert_int_equal(allocated, 0);
    sim_destroy(sim);
    ground_destroy(ground);
}

TEST(a_run_is_sized_by_who_is_there_and_not_by_who_might_be) {
    Ground *ground = bake_arena_with_camps();
    allocated = 0;
    Sim *sim = start_on(ground, 1);
    assert_in_range(allocated, 1, 1 << 20);
    for (int i = 0; i < MAX_TICK_INPUTS; i++) {
        sim_apply(sim, &(Input){INPUT_ORDER, .order.kind = ORDER_KIND_COUNT});
    }
    sim_step(sim, NULL, 0);
    int rejections;
    sim_events(sim, &rejections);
    assert_true(rejections >= MAX_TICK_INPUTS);
    sim_destroy(sim);
    ground_destroy(ground);
}

TEST(runs_that_share_a_ground_do_not_disturb_each_other) {
    Ground *ground = bake_arena_with_camps();
    Sim *sims[] = {start_on(ground, SQUADS), start_on(ground, SQUADS), start_on(ground, SQUADS)};
    Rng rngs[] = {{1}, {2}, {1}};
    play(sims[0], &rngs[0], 600);
    for (int turn = 0; turn < 2 * 60; turn++) {
        play(sims[1 + turn % 2], &rngs[1 + turn % 2], 10);
    }
    assert_true(sim_hash(sims[0]) == sim_hash(sims[2]) && sim_hash(sims[0]) != sim_hash(sims[1]));
    for (int i = 0; i < COUNT_OF(sims); i++) {
        sim_destroy(sims[i]);
    }
    ground_destroy(ground);
}

static uint64_t hash_after(const Ground *ground, Order first, Order second) {
    Sim *sim = start_on(ground, 1);
    sim_step(sim, (Input[]){{INPUT_ORDER, .order = first}, {INPUT_ORDER, .order = second}}, 2);
    uint64_t hash = sim_hash(sim);
    sim_destroy(sim);
    return hash;
}

// In each pair, everyone stands in the same place after the tick.
TEST(the_hash_shows_what_has_not_happened_yet) {
    Ground *ground = bake_arena_with_camps();
    Order move = {ORDER_MOVE, .vector = {9, 5}};
    Order fire = {.kind = ORDER_FIRE};
    Order later = {ORDER_MOVE, {20, 5}, .queue = true};
    assert_true(hash_after(ground, move, fire) == hash_after(ground, move, fire));
    assert_true(hash_after(ground, move, fire) != hash_after(ground, move, later));
    assert_true(hash_after(ground, move, fire) !=
                hash_after(ground, (Order){ORDER_ATTACK_MOVE, .vector = {9, 5}}, fire));
    ground_destroy(ground);
}

RUN_TESTS(CASE(a_step_allocates_nothing),
          CASE(a_run_is_sized_by_who_is_there_and_not_by_who_might_be),
          CASE(runs_that_share_a_ground_do_not_disturb_each_other),
          CASE(the_hash_shows_what_has_not_happened_yet))
