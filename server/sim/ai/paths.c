#include "server/sim/ai/paths.h"

#include "server/sim/ai/formation.h"
#include "server/sim/ai/queues.h"
#include "server/sim/ai/vantages.h"
#include "server/sim/ai/walk.h"
#include "server/sim/doors.h"
#include "server/sim/orders/rule.h"
#include "server/sim/outbox.h"

enum {
    WORK_A_SOLDIER = 50, // handing a route out, in the units of the budget
    VANTAGE_WORK = 1000,
    LONGEST_SHORT_WAIT = 6, // ticks; after that a player's short path is found whatever it costs
};

#define SHORT_OF_A_LOCK 1.0f
#define WORTH_A_VANTAGE 4.0f // the walk that it must save

// Finds paths up to some length, one at a time.
typedef struct Desk {
    Search searches_by_size[MAX_BODY_SIZES];
    Search *search;
    Keys keys;
    bool is_scouting; // past locks, to find the one that is in the way
    bool has_scouted;
    int number;
    float longest;
    Vec2 from;
    Trip trip; // that is being searched for
    Barrier barriers[MAX_BARRIERS];
    int barrier_count;
    int searches, vantage_count; // the first search is for the goal itself
    Vec2 vantages[MAX_VANTAGES];
    Route best;
    Vec2 best_goal;
    float best_walk;
} Desk;

typedef struct Paths {
    Desk desks[DESK_COUNT];
    int64_t work_done;
} Paths;

static void make_search(const Sim *sim, Desk *desk, int size) {
    search_free(&desk->searches_by_size[size]);
    desk->searches_by_size[size] =
        search_make(&sim->ground->navs[size], &sim->ground->jumps[size], desk->longest);
}

void paths_open(Sim *sim) {
    sim->paths = ALLOC(Paths, 1);
    for (int i = 0; i < DESK_COUNT; i++) {
        Desk *desk = &sim->paths->desks[i];
        desk->number = i;
        desk->longest = queues_longest_path(i);
        for (int size = 0; size < sim->ground->size_count; size++) {
            make_search(sim, desk, size);
        }
    }
}

void paths_unshare(Sim *sim) {
    const Desk *original = sim->paths->desks;
    UNSHARE(sim->paths, 1, 1);
    for (Desk *desk = sim->paths->desks; desk < sim->paths->desks + DESK_COUNT;
         desk++, original++) {
        desk->search = original->search ? desk->searches_by_size +
                                              (original->search - original->searches_by_size)
                                        : NULL;
        desk->keys.context = sim;
        for (Search *search = desk->searches_by_size;
             search < desk->searches_by_size + sim->ground->size_count; search++) {
            *search = search_copy(
                search, search == desk->search && queues_serving(sim, desk->number) != NOBODY,
                desk->longest);
            search->limits.barriers = desk->barriers;
            search->limits.keys.context = sim;
        }
    }
}

void paths_close(Sim *sim) {
    for (int i = 0; i < DESK_COUNT; i++) {
        for (int size = 0; size < sim->ground->size_count; size++) {
            search_free(&sim->paths->desks[i].searches_by_size[size]);
        }
    }
    free(sim->paths);
}

// A search that is under way goes on if it can, or ground that changed in every tick would starve
// it.
void paths_follow_ground(Sim *sim, bool is_new) {
    for (Desk *desk = sim->paths->desks; desk < sim->paths->desks + DESK_COUNT; desk++) {
        for (int size = 0; size < sim->ground->size_count; size++) {
            Search *search = &desk->searches_by_size[size];
            int soldier = queues_serving(sim, desk->number);
            if (!is_new && search_has_room(search)) {
                continue;
            }
            make_search(sim, desk, size);
            if (soldier != NOBODY) {
                queues_request(sim, soldier, sim->soldiers[soldier].request);
            }
        }
    }
}

int64_t paths_work_done(const Sim *sim) {
    return sim->paths->work_done;
}

static void report_unreachable(Sim *sim, int soldier) {
    Task *task = task_of(sim, soldier);
    if (!task || sim->soldiers[soldier].walk.motion != MOTION_MARCH) {
        return;
    }
    task->unreachable = true;
    bool was_ordered_there =
        task->order.rule->is_chasing || (!task->order.rule->is_driven && task->quarry == NOBODY);
    if (was_ordered_there && !task->said_unreachable) {
        task->said_unreachable = true;
        sim_emit_unreachable(sim, task->squad, &task->order);
    }
}

// This and the next few return the work that they took.
static int deliver(Sim *sim, int index, const Route *route, Vec2 goal) {
    Soldier *soldier = &sim->soldiers[index];
    Task *task = task_of(sim, index);
    if (soldier->request == PATH_TASK) {
        Party party = party_of(squad_of(sim, index), task->order.members);
        task->needs_path = false;
        formation_set_off(sim, task, &party, route, goal);
        return party.count * WORK_A_SOLDIER;
    }
    walk_move_goal(sim, index, goal);
    route_copy(&sim->routes[index], route);
    walk_take_route(sim, index);
    return WORK_A_SOLDIER;
}

static void begin_search(Desk *desk) {
    SearchLimits limits = {float_min(desk->longest, desk->best_walk), desk->barriers,
                           desk->barrier_count, desk->is_scouting ? (Keys){0} : desk->keys};
    search_begin(desk->search, desk->trip.start, desk->trip.end, limits);
    desk->searches++;
}

static int begin_next(Sim *sim, Desk *desk) {
    int index = queues_call_next(sim, desk->number);
    if (index == NOBODY) {
        return 0;
    }
    desk->from = sim->bodies[index].at;
    int size = sim->bodies[index].size;
    if (sim->own_ground && ground_prepare_paths(sim->own_ground, size)) {
        for (Desk *each = sim->paths->desks; each < sim->paths->desks + DESK_COUNT; each++) {
            make_search(sim, each, size);
        }
    }
    desk->search = &desk->searches_by_size[size];
    const Nav *nav = desk->search->nav;
    bool can_start = nav_plan_trip(nav, desk->from, queues_destination(sim, index), &desk->trip);
    if (!desk->trip.reaches) {
        report_unreachable(sim, index);
    }
    if (!can_start) { // it is shut in where no node lies
        route_straight(&desk->best, desk->from, desk->from);
        return deliver(sim, index, &desk->best, desk->from);
    }
    const Task *task = task_of(sim, index);
    desk->barrier_count = task && !task->has_no_way_round ? task->barrier_count : 0;
    for (int i = 0; i < desk->barrier_count; i++) {
        desk->barriers[i] = task->barriers[i];
    }
    desk->best.count = desk->searches = desk->vantage_count = 0;
    desk->best_walk = INFINITY;
    int squad = sim->soldiers[index].squad;
    desk->keys = doors_keys(sim, squad);
    desk->has_scouted = desk->is_scouting =
        !doors_may_join(sim, nav, squad, desk->trip.start, desk->trip.end);
    begin_search(desk);
    return desk->trip.work + nav->locks.count;
}

// Zero if none of those who want the path has one.
static float shortest_gun(const Sim *sim, int soldier) {
    Party party = {1, {soldier}};
    if (sim->soldiers[soldier].request == PATH_TASK) {
        party = party_of(squad_of(sim, soldier), task_of(sim, soldier)->order.members);
    }
    float range = 0;
    for (int i = 0; i < party.count; i++) {
        const Gear *weapon = weapon_of(sim, party.soldiers[i]);
        bool is_shorter = weapon->kind == GEAR_GUN && (range == 0 || weapon->range < range);
        range = is_shorter ? weapon->range : range;
    }
    return range;
}

// Guns who are sent after an enemy need get no nearer than a place with a lane.
static int consider_vantages(Sim *sim, Desk *desk) {
    int soldier = queues_serving(sim, desk->number);
    const Task *task = task_of(sim, soldier);
    bool hunts =
        task && task->quarry != NOBODY && sim->soldiers[soldier].walk.motion == MOTION_MARCH;
    float range = hunts ? shortest_gun(sim, soldier) : 0;
    if (!hunts || range == 0) {
        return 0;
    }
    Vec2 enemy = sim->bodies[task->quarry].at;
    if (desk->trip.reaches &&
        desk->best_walk < vec2_distance(desk->from, enemy) + WORTH_A_VANTAGE) {
        return 0;
    }
    desk->best_walk = desk->trip.reaches ? desk->best_walk - range - WORTH_A_VANTAGE : INFINITY;
    desk->vantage_count = vantages_list(sim, soldier, enemy, range, desk->vantages);
    return VANTAGE_WORK;
}

// With no limit on length, only a barrier or a lock can make a search fail. Each is dropped in
// turn, so it ends.
static void pass_on(Sim *sim, Desk *desk) {
    int soldier = queues_serving(sim, desk->number);
    Task *task = task_of(sim, soldier);
    if (desk->longest < INFINITY) {
        queues_pass_on(sim, desk->number);
    } else if (desk->barrier_count > 0 && task) {
        task->has_no_way_round = true;
        queues_request(sim, soldier, sim->soldiers[soldier].request);
    } else if (!desk->has_scouted) {
        nav_plan_trip(desk->search->nav, desk->from, queues_destination(sim, soldier), &desk->trip);
        desk->has_scouted = desk->is_scouting = true;
        desk->searches = desk->vantage_count = 0;
        desk->best_walk = INFINITY;
        begin_search(desk);
    } else {
        report_unreachable(sim, soldier);
        route_straight(&desk->best, desk->from, desk->from);
        deliver(sim, soldier, &desk->best, desk->from);
    }
}

// The trip now ends in front of the first lock that the scout went through.
static void stop_short(Sim *sim, Desk *desk) {
    int soldier = queues_serving(sim, desk->number);
    Task *task = task_of(sim, soldier);
    int door = search_find_lock(desk->search, &desk->keys, SHORT_OF_A_LOCK, &desk->trip.end);
    if (door != NO_LOCK) {
        desk->trip.goal = nav_node_position(desk->search->nav, desk->trip.end);
        desk->trip.reaches = false;
        report_unreachable(sim, soldier);
    }
    if (door != NO_LOCK && task && sim->soldiers[soldier].walk.motion == MOTION_MARCH) {
        task->locks = doors_digest_for(sim, task->squad);
    }
    if (door != NO_LOCK && task && task->said_unreachable && !task->said_locked) {
        task->said_locked = true;
        doors_report_lock(sim, door, task->squad);
    }
    desk->is_scouting = false;
    desk->searches = 0;
    begin_search(desk);
}

static int end_search(Sim *sim, Desk *desk, bool is_found) {
    int work = 0;
    if (desk->is_scouting) {
        (is_found ? stop_short : pass_on)(sim, desk);
        return desk->search->corner_count;
    }
    if (is_found) {
        work += route_from_search(&desk->best, desk->search, desk->from, desk->trip.goal);
        desk->best_goal = desk->trip.goal;
        desk->best_walk = (float)search_length(desk->search);
    }
    if (desk->searches == 1) {
        work += consider_vantages(sim, desk);
    }
    if (desk->searches <= desk->vantage_count) {
        nav_plan_trip(desk->search->nav, desk->from, desk->vantages[desk->searches - 1],
                      &desk->trip);
        begin_search(desk);
    } else if (desk->best.count > 0) {
        work += deliver(sim, queues_serving(sim, desk->number), &desk->best, desk->best_goal);
    } else {
        pass_on(sim, desk);
    }
    return work;
}

static bool has_work(const Sim *sim, const Desk *desk) {
    return queues_serving(sim, desk->number) != NOBODY || queues_waiting(sim, desk->number) > 0;
}

static bool is_overdue(const Sim *sim, const Desk *desk) {
    return desk->number == 0 && queues_longest_wait(sim, 0) >= LONGEST_SHORT_WAIT;
}

static int serve(Sim *sim, Desk *desk, int budget) {
    int left = budget;
    while (has_work(sim, desk) && (left > 0 || is_overdue(sim, desk))) {
        if (queues_serving(sim, desk->number) == NOBODY) {
            left -= begin_next(sim, desk);
            continue;
        }
        int slice = int_max(left, 1);
        left -= slice;
        SearchStatus status = search_continue(desk->search, &slice);
        left +=
            slice - (status == SEARCH_RUNNING ? 0 : end_search(sim, desk, status == SEARCH_FOUND));
    }
    return budget - left;
}

// Each desk has an equal share, and then, from the first, whatever the others have left.
void paths_serve(Sim *sim) {
    int budget = (int)sim->rules.search_budget;
    int spent = 0;
    for (int i = 0; i < 2 * DESK_COUNT; i++) {
        spent += serve(sim, &sim->paths->desks[i % DESK_COUNT],
                       i < DESK_COUNT ? budget / DESK_COUNT : budget - spent);
    }
    sim->paths->work_done += spent;
}
