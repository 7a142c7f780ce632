#include "server/sim/ai/aid.h"

#include "server/sim/ai/walk.h"

enum {
    CALL_TICKS = TICKS_PER_SECOND / 4,
};

#define CALL_CARRIES 6.0f
#define KNEELING_GAP 0.3f // between the bodies

static bool can_be_revived(const Sim *sim, int fallen) {
    return squad_of(sim, fallen)->is_revived && sim->rules.revive_time > 0 &&
           !soldier_is_dead(sim, fallen) && !(sim->bodies[fallen].stance & STANCE_CARRIED);
}

static bool is_within_call(const Sim *sim, int helper, int fallen) {
    const Body *self = &sim->bodies[helper];
    const Body *friend = &sim->bodies[fallen];
    return self->hp > 0 && self->team == friend->team && can_be_revived(sim, fallen) &&
           vec2_within(self->at, friend->at, CALL_CARRIES) &&
           collide_sweep_clear(&sim->map, self->at, friend->at, 2 * COLLIDE_GRAZE);
}

static bool is_free_to_help(const Sim *sim, int index) {
    const Soldier *soldier = &sim->soldiers[index];
    const Task *task = task_of(sim, index);
    return (!task || sim->age < task->tends_until) && !soldier_is_yielding(sim, index) &&
           !(sim->bodies[index].stance & STANCE_CARRYING) &&
           !(body_is_soldier(sim, soldier->weapon.foe) && soldier->weapon.holding != HOLD_WALL);
}

static float kneeling_distance(const Sim *sim, int helper, int fallen) {
    return sim->bodies[helper].radius + sim->bodies[fallen].radius + KNEELING_GAP;
}

// One who was told to hold its ground helps only from there.
static int nearest_helper(const Sim *sim, int fallen) {
    Vec2 at = sim->bodies[fallen].at;
    int nearest = NOBODY;
    float least = INFINITY;
    Nearby near = pointgrid_near(friends_grid(sim, sim->bodies[fallen].team), at, CALL_CARRIES);
    for (int i; nearby_next(&near, &i);) {
        float distance = vec2_distance(sim->bodies[i].at, at);
        if (distance < least && body_is_alive(sim, i) && is_free_to_help(sim, i) &&
            is_within_call(sim, i, fallen) &&
            (!sim->soldiers[i].holds_ground ||
             distance < 2 * kneeling_distance(sim, i, fallen) - KNEELING_GAP)) {
            nearest = i;
            least = distance;
        }
    }
    return nearest;
}

void aid_call(Sim *sim, int fallen) {
    bool is_due = can_be_revived(sim, fallen) && sim_is_turn(sim, fallen, CALL_TICKS);
    int index = is_due ? nearest_helper(sim, fallen) : NOBODY;
    if (index == NOBODY) {
        return;
    }
    Soldier *helper = &sim->soldiers[index];
    Vec2 at = sim->bodies[fallen].at;
    Vec2 own = sim->bodies[index].at;
    // One who is seeing to somebody else finishes that first.
    bool is_taken = sim->age < helper->busy_until && helper->patient != fallen;
    if (is_taken) {
        return;
    }
    helper->patient = fallen;
    helper->busy_until = sim->age + CALL_TICKS + 1;
    float kneeling = kneeling_distance(sim, index, fallen);
    if (!helper->holds_ground && !vec2_within(helper->walk.goal, at, kneeling + KNEELING_GAP)) {
        Vec2 place = vec2_along(at, vec2_direction(at, own), kneeling);
        walk_to(sim, index, MOTION_SHIFT, nav_fits(nav_of(sim, index), place) ? place : at);
    }
}

bool aid_is_needed(const Sim *sim, const Party *party) {
    const Squad *squad = squad_of(sim, party->soldiers[0]);
    for (int i = 0; i < squad->count; i++) {
        for (int j = 0; !body_is_alive(sim, squad->soldiers[i]) && j < party->count; j++) {
            if (is_within_call(sim, party->soldiers[j], squad->soldiers[i])) {
                return true;
            }
        }
    }
    return false;
}
