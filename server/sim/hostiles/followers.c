#include "server/sim/hostiles/followers.h"

#include "server/sim/ai/tasks.h"
#include "server/sim/hostiles/mind.h"
#include "server/sim/hostiles/tactics.h"
#include "server/sim/squads.h"

#define BEHIND 1.5f      // the last of its leader's squad
#define NEAR_ENOUGH 1.5f // to that place
#define ADOPTS_WITHIN 4.0f

enum {
    THINK_TICKS = TICKS_PER_SECOND / 3,
    FRIGHT_TICKS = 4 * TICKS_PER_SECOND
};

static void find_leader(const Sim *sim, Camp *camp, Vec2 at) {
    for (int i = 0; i < sim->roll.squad_count && !squad_is_camp(sim, sim->roll.squad_numbers[i]);
         i++) {
        int number = sim->roll.squad_numbers[i];
        if (!sides_are_enemies(squad_team(sim, number), squad_team(sim, camp->squad)) &&
            sim_squad_is_near(sim, number, at, ADOPTS_WITHIN)) {
            camp->leader = number;
            camp->seeks_leader = false;
            return;
        }
    }
}

// As the leader faces, which in a fight is towards the enemy.
static Vec2 place_behind(const Sim *sim, const Party *party) {
    Vec2 facing = sim->soldiers[party->soldiers[0]].facing;
    int last = party->soldiers[0];
    for (int i = 1; i < party->count; i++) {
        Vec2 offset = vec2_sub(sim->bodies[party->soldiers[i]].at, sim->bodies[last].at);
        bool is_with_it = vec2_within(sim->bodies[party->soldiers[i]].at,
                                      sim->bodies[party->soldiers[0]].at, ADOPTS_WITHIN);
        last = is_with_it && vec2_dot(offset, facing) < 0 ? party->soldiers[i] : last;
    }
    return collide_slide(&sim->map, sim->bodies[last].at, vec2_scale(facing, -BEHIND),
                         sim->bodies[last].radius);
}

static void follow(Sim *sim, Camp *camp, int own) {
    const Squad *leaders = sim->squads[camp->leader];
    Party party = party_of(leaders, squad_standing(sim, leaders));
    if (party.count == 0) {
        return;
    }
    Vec2 at = sim->bodies[own].at;
    Vec2 goal = place_behind(sim, &party);
    const Task *task = task_of(sim, own);
    bool is_there = vec2_within(at, goal, NEAR_ENOUGH) && raycast_clear(&sim->map, at, goal);
    if (!is_there && !(task && vec2_within(task->order.point, goal, NEAR_ENOUGH))) {
        camp_order(sim, camp, ~0u, (Order){ORDER_MOVE, .vector = goal});
    }
    camp->post = at;
}

static void cower(Sim *sim, const Squad *squad) {
    for (int i = 0; i < squad->count; i++) {
        sim->soldiers[squad->soldiers[i]].nerve.pinned_until = sim->age + TICKS_PER_SECOND;
    }
}

// One who has nobody runs out of sight of the noise. One who has stays down until they move on.
// Returns whether it is still afraid.
static bool take_fright(Sim *sim, Camp *camp, int own) {
    const Squad *squad = sim->squads[camp->squad];
    Vec2 place;
    bool is_in_sight = camp->has_heard && raycast_clear(&sim->map, sim->bodies[own].at, camp->clue);
    if (is_in_sight && camp->leader == NOBODY && !camp->is_led && !camp->plan.is_falling_back &&
        tactics_find_hiding_place(sim, camp, own, &place)) {
        camp_order(sim, camp, ~0u, (Order){ORDER_MOVE, .vector = place});
        camp->plan.is_falling_back = true;
    }
    camp->plan.is_falling_back &= tasks_busy(squad) != 0;
    camp->saw_enemy = camp->has_heard ? sim->age : camp->saw_enemy;
    camp->has_heard = false;
    bool is_afraid = camp->saw_enemy > 0 && sim->age < camp->saw_enemy + FRIGHT_TICKS;
    if (is_afraid && !tasks_busy(squad)) {
        cower(sim, squad);
    }
    return is_afraid;
}

void followers_think(Sim *sim, Camp *camp) {
    if (camp->leader != NOBODY && sim->squads[camp->leader]->count == 0) {
        camp->seeks_leader = !squad_is_camp(sim, camp->leader);
        camp->leader = NOBODY;
    }
    if (!sim_is_turn(sim, camp->squad, THINK_TICKS)) {
        return;
    }
    int own = squad_leader(sim, sim->squads[camp->squad]);
    bool is_afraid = camp->team == NEUTRAL_TEAM && take_fright(sim, camp, own);
    if (camp->seeks_leader) {
        find_leader(sim, camp, sim->bodies[own].at);
    }
    if (camp->leader != NOBODY) {
        follow(sim, camp, own);
    } else if (!is_afraid && !camp->is_led && !camp->seeks_leader) {
        mind_go_about_business(sim, camp);
    }
}
