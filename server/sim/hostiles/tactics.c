#include "server/sim/hostiles/tactics.h"

#include "common/base/text.h"
#include "server/sim/ai/lanes.h"
#include "server/sim/ai/tasks.h"
#include "server/sim/ai/walk.h"
#include "server/sim/doors.h"
#include "server/sim/grenades.h"
#include "server/sim/orders/throw.h"

#define DOORS_WATCHED_WITHIN 9.0f
#define WORTH_A_LOOK 2.0f // of open floor
#define BEATEN 0.35f      // the share of its health at which it falls back
#define FARTHEST_RETREAT 12.0f
#define LONGEST_FLANK 10.0f

enum {
    GLANCE_TICKS = 5 * TICKS_PER_SECOND / 2,
    FIRST_FLANK_TICKS = 3 * TICKS_PER_SECOND / 2,
    FLANK_TICKS = 10 * TICKS_PER_SECOND,
    THROW_TICKS = 8 * TICKS_PER_SECOND,
    MAX_DOORS_WATCHED = 8,
};

static Party standing_in(const Sim *sim, const Camp *camp) {
    return party_of(sim->squads[camp->squad], squad_standing(sim, sim->squads[camp->squad]));
}

static void turn(Sim *sim, int index, Vec2 direction) {
    Soldier *soldier = &sim->soldiers[index];
    if (soldier->walk.motion == MOTION_REST && sim->age >= soldier->weapon.fighting_until &&
        !soldier_is_stunned(sim, index) && !vec2_is_zero(direction)) {
        soldier->facing = direction;
    }
}

void tactics_turn_to(Sim *sim, const Camp *camp, Vec2 point) {
    Party party = standing_in(sim, camp);
    for (int i = 0; i < party.count; i++) {
        turn(sim, party.soldiers[i], vec2_direction(sim->bodies[party.soldiers[i]].at, point));
    }
}

static int list_doors_in_sight(const Sim *sim, Vec2 from, Vec2 doors[MAX_DOORS_WATCHED]) {
    int count = 0;
    Nearby near = doors_around(sim, from, from, DOORS_WATCHED_WITHIN);
    for (int i; count < MAX_DOORS_WATCHED && nearby_next(&near, &i);) {
        Box box = sim->ground->doors[i].box;
        if (box_within(box, from, DOORS_WATCHED_WITHIN) &&
            raycast_clear(&sim->map, from, vec2_lerp(from, box_nearest(box, from), 0.97f))) {
            doors[count++] = box_centre(box);
        }
    }
    return count;
}

// Between them they cover the compass, and nobody stares at a wall.
static Vec2 glance(const Sim *sim, Vec2 from, int rank, int count) {
    int start = 4 + 16 * rank / count + 5 * (int)(sim->age / GLANCE_TICKS % 16);
    for (int i = 0; i < 16; i++) {
        Vec2 direction = vec2_compass(start + i);
        if (raycast_clear(&sim->map, from, vec2_along(from, direction, WORTH_A_LOOK))) {
            return direction;
        }
    }
    return vec2_compass(start);
}

// Every other guard takes a door, the first among them.
void tactics_keep_watch(Sim *sim, const Camp *camp) {
    Party party = standing_in(sim, camp);
    for (int i = 0; i < party.count; i++) {
        Vec2 at = sim->bodies[party.soldiers[i]].at;
        Vec2 doors[MAX_DOORS_WATCHED];
        int count = i % 2 == 0 ? list_doors_in_sight(sim, at, doors) : 0;
        turn(sim, party.soldiers[i],
             !vec2_is_zero(camp->facing) ? camp->facing
             : count > 0 ? vec2_direction(at, doors[(i / 2 + sim->age / GLANCE_TICKS / 2) % count])
                         : glance(sim, at, i, party.count));
    }
}

bool tactics_hold_an_angle(Sim *sim, const Camp *camp) {
    Vec2 at = sim->bodies[standing_in(sim, camp).soldiers[0]].at;
    Vec2 doors[MAX_DOORS_WATCHED];
    int count = list_doors_in_sight(sim, at, doors);
    int best = 0;
    for (int i = 1; i < count; i++) {
        bool is_nearer =
            vec2_distance(doors[i], camp->clue) < vec2_distance(doors[best], camp->clue);
        best = is_nearer ? i : best;
    }
    if (count > 0) {
        tactics_turn_to(sim, camp, doors[best]);
    }
    return count > 0;
}

void tactics_begin_fight(const Sim *sim, Camp *camp) {
    camp->plan.may_flank = sim->age + FIRST_FLANK_TICKS;

    if (camp->plan.may_throw < sim->age + TICKS_PER_SECOND) {
        camp->plan.may_throw = sim->age + TICKS_PER_SECOND;
    }
}

// With one who can do it from where it stands.
static bool throw_any(Sim *sim, Camp *camp, unsigned kinds, Vec2 to) {
    Party party = standing_in(sim, camp);
    for (const Stock *stock = camp->carries.stocks;
         stock != END_OF(camp->carries.stocks, camp->carries.count); stock++) {
        int gear =
            stock->count > 0 ? armoury_find_gear(&sim->armoury, stock->item, kinds) : NO_GEAR;
        for (int i = 0; gear != NO_GEAR && i < party.count && grenades_have_room(sim); i++) {
            int soldier = party.soldiers[i];
            const Gear *sort = &sim->armoury.gear[gear];
            if (!soldier_is_stunned(sim, soldier) &&
                throw_has_line(sim, sim->bodies[soldier].at, sort, to) &&
                !throw_endanger(sim, soldier, sort, to, NOBODY)) {
                throw_let_go(sim, soldier, gear, to);

                return true;
            }
        }
    }
    return false;
}

void tactics_throw(Sim *sim, Camp *camp) {
    if (sim->age >= camp->plan.may_throw &&
        throw_any(sim, camp, THROWABLES & ~(1u << GEAR_SMOKE), camp->clue)) {
        camp->plan.may_throw = sim->age + THROW_TICKS;
    }
}

static bool is_beaten(const Sim *sim, const Camp *camp) {
    const Squad *squad = sim->squads[camp->squad];
    float left = 0;
    float whole = 0;
    bool has_guns = false;
    for (int i = 0; i < squad->count; i++) {
        left += (float)sim->bodies[squad->soldiers[i]].hp;
        whole += unit_of(sim, squad->soldiers[i])->hp;
        has_guns |= body_is_alive(sim, squad->soldiers[i]) && has_gun(sim, squad->soldiers[i]);
    }
    return has_guns && squad->count > 1 && left < BEATEN * whole;
}

// Blades who have come as near as they can, and still cannot strike: the enemy is across water, or
// past a gap that they do not fit.
static bool is_helpless(const Sim *sim, const Camp *camp) {
    Party party = standing_in(sim, camp);
    bool is = true;
    for (int i = 0; is && i < party.count; i++) {
        int soldier = party.soldiers[i];
        const Task *task = task_of(sim, soldier);
        is = !has_gun(sim, soldier) && task && task->unreachable &&
             body_is_alive(sim, task->quarry) &&
             sim->soldiers[soldier].walk.motion == MOTION_REST &&
             lane_check(sim, soldier, task->quarry) != HOLD_NONE;
    }
    return is;
}

// The nearest place out of the enemy's sight that is not towards it.
bool tactics_find_hiding_place(Sim *sim, const Camp *camp, int soldier, Vec2 *place) {
    float now = vec2_distance(sim->bodies[soldier].at, camp->clue);
    float walk;
    flood_begin(&sim->allowance.flood, nav_of(sim, soldier), sim->bodies[soldier].at);
    while (flood_next(&sim->allowance.flood, place, &walk) && walk < FARTHEST_RETREAT) {
        if (!vec2_within(*place, camp->clue, now + 2) &&
            vec2_within(*place, camp->post, CHASE_LIMIT) &&
            !raycast_clear(&sim->map, *place, camp->clue)) {
            return true;
        }
    }
    return false;
}

bool tactics_fall_back(Sim *sim, Camp *camp) {
    Plan *plan = &camp->plan;
    plan->is_falling_back &= tasks_busy(sim->squads[camp->squad]) != 0;
    if ((plan->has_fallen_back || !is_beaten(sim, camp)) && !is_helpless(sim, camp)) {
        return plan->is_falling_back;
    }
    int leader = standing_in(sim, camp).soldiers[0];
    Vec2 place;
    plan->has_fallen_back = true;
    plan->is_falling_back = tactics_find_hiding_place(sim, camp, leader, &place);
    if (plan->is_falling_back) {
        throw_any(sim, camp, 1u << GEAR_SMOKE, vec2_lerp(sim->bodies[leader].at, camp->clue, 0.5f));
        camp_order(sim, camp, ~0u,
                   (Order){ORDER_MOVE, place, .facing = vec2_direction(place, camp->clue)});
    }
    return plan->is_falling_back;
}

// A place well round to one side of the enemy, from which its cover is no use.
static bool find_flank(const Sim *sim, const Camp *camp, int soldier, Vec2 *best) {
    const Nav *nav = nav_of(sim, soldier);
    Vec2 at = sim->bodies[soldier].at;
    Vec2 front = vec2_direction(camp->clue, at);
    float range = 0.7f * fighting_range(sim, soldier);
    float least = LONGEST_FLANK;
    for (int sixteenths = -4; sixteenths <= 4; sixteenths++) {
        Vec2 side = vec2_rotate(front, vec2_compass(sixteenths));
        Vec2 place = vec2_along(camp->clue, side, range);
        float cost = vec2_distance(at, place);
        if (abs(sixteenths) >= 3 && cost < least &&
            (camp->has_goal || vec2_within(place, camp->post, CHASE_LIMIT)) &&
            nav_can_walk(nav, at, place) && sight_is_clear(sim, place, camp->clue) &&
            !lane_has_cover(sim, camp->clue, vec2_scale(side, -1))) {
            least = cost;
            *best = place;
        }
    }
    return least < LONGEST_FLANK;
}

// A third of it goes, from the rear, while the rest keep firing.
void tactics_flank(Sim *sim, Camp *camp) {
    const Squad *squad = sim->squads[camp->squad];
    Members standing = squad_standing(sim, squad);
    int wanted = __builtin_popcount(standing) / 3;
    if (sim->age < camp->plan.may_flank || wanted == 0) {
        return;
    }
    Members flankers = 0;
    for (int rank = MAX_SQUAD_SOLDIERS - 1; rank > 0 && __builtin_popcount(flankers) < wanted;
         rank--) {
        flankers |= standing & 1u << rank;
    }
    Vec2 place = camp->clue;
    bool is_found =
        flankers && find_flank(sim, camp, party_of(squad, flankers).soldiers[0], &place);
    camp->plan.may_flank = sim->age + (is_found ? FLANK_TICKS : TICKS_PER_SECOND);
    if (is_found) {

        camp_order(sim, camp, flankers, (Order){ORDER_MOVE, .vector = place});
    }
}
