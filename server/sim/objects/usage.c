#include "server/sim/objects/usage.h"

#include "common/base/hash.h"
#include "common/base/text.h"
#include "server/sim/ai/walk.h"
#include "server/sim/doors.h"
#include "server/sim/fog.h"
#include "server/sim/labour.h"
#include "server/sim/objects/sightings.h"
#include "server/sim/orders/rule.h"
#include "server/sim/outbox.h"
#include "server/sim/reach.h"

#define CROWD_DEPTH 4.0f
#define DOOR_REACH 1.5f
#define PICKING_REACH 1.0f

enum {
    LOOK_TICKS = TICKS_PER_SECOND / 6,
    RETRY_TICKS = 2 * TICKS_PER_SECOND,
};

const char *sim_object_key(const Sim *sim, int index) {
    return sim->level.objects[index].key;
}

bool sim_object_is_usable(const Sim *sim, int index) {
    return sim->objects.all[index].traits.use != USE_NONE;
}

static ObjectState state_with(const Sim *sim, int index, const Inventory *inventory) {
    const LevelObject *object = &sim->level.objects[index];
    if (object->is_gone || sim->objects.all[index].traits.use == USE_NONE) {
        return OBJECT_READY;
    }
    if (object->family == FAMILY_DOOR) {
        int door = doors_of_object(sim, index);
        return door == NOBODY ? OBJECT_USED : doors_state(sim, door);
    }
    bool has_flag = level_object_is_consumed(object) &&
                    !(sim->objects.all[index].is_made && object->family == FAMILY_PICKUP);
    if (sim->objects.all[index].is_taken || (has_flag && flags_has(sim->flags, object->key))) {
        return OBJECT_USED;
    }
    bool open = !sim->objects.all[index].is_barred &&
                condition_holds(sim->flags, inventory, sim->level.name,
                                level_object_text(object, "requires"));
    return open ? OBJECT_READY : OBJECT_LOCKED;
}

ObjectState sim_object_state(const Sim *sim, int index) {
    return state_with(sim, index, NULL);
}

ObjectState sim_object_state_for(const Sim *sim, int index, int squad) {
    return state_with(sim, index, squad_inventory(sim->squads[squad]));
}

static ObjectState state_or_lock(const Sim *sim, int index) {
    int door = doors_of_object(sim, index);
    return door == NOBODY ? sim_object_state(sim, index) : doors_lock(sim, door);
}

ObjectState sim_object_state_as_known(const Sim *sim, int index, int side) {
    int door = doors_of_object(sim, index);
    ObjectState leaf = door == NOBODY ? OBJECT_READY : doors_leaf_as_known(sim, door, side);
    bool is_hearsay = sim_has_rivals(sim) && sim->last_seen.digest != 0;
    return leaf != OBJECT_READY ? leaf
           : is_hearsay         ? (ObjectState)sim->objects.all[index].known_state[side]
                                : state_or_lock(sim, index);
}

static Box outline_of(const Sim *sim, int index) {
    int door = doors_of_object(sim, index);
    return door == NOBODY ? sightings_outline(sim, sim->level.objects[index].at)
                          : sim->ground->doors[door].box;
}

static void be_seen(Sim *sim, int index, bool by_everyone) {
    uint8_t *known = sim->objects.all[index].known_state;
    uint8_t truth = (uint8_t)state_or_lock(sim, index);
    Sides unaware = 0;
    for (int side = 0; side < MAX_TEAMS; side++) {
        unaware |= (Sides)((known[side] != truth) << side);
    }
    bool must_look = !by_everyone && sim_has_rivals(sim) && (unaware & sim->roll.player_sides);
    Sides learners = by_everyone ? unaware
                     : must_look ? fog_sides_seeing(sim, outline_of(sim, index), unaware)
                                 : unaware & sim->roll.player_sides;
    for (int side = 0; learners >> side; side++) {
        known[side] = learners >> side & 1 ? truth : known[side];
    }
    sim->last_seen.spread += learners && sim_has_rivals(sim);
    sim->last_seen.are_secrets |= (unaware & ~learners & sim->roll.player_sides) != 0;
}

void objects_be_seen(Sim *sim) {
    LastSeen *last_seen = &sim->last_seen;
    uint64_t digest = hash_word(hash_int(sim->flags ? sim->flags->digest : 0, sim->locks_moved),
                                sim->roll.player_sides) |
                      1;
    if (digest != last_seen->digest ||
        (last_seen->are_secrets && sim_is_turn(sim, 0, LOOK_TICKS))) {
        last_seen->are_secrets = false;
        for (int i = 0; i < sim->level.object_count; i++) {
            be_seen(sim, i, last_seen->digest == 0);
        }
        last_seen->digest = digest;
    }
}

const int *sim_changed_objects(const Sim *sim, int *count) {
    return doors_changed(sim, count);
}

uint64_t sim_objects_digest(const Sim *sim) {
    return (sim->flags ? sim->flags->digest : 0) +
           (uint64_t)(sim->locks_moved + sim->last_seen.spread);
}

// What is used up, or what a guest may not use up, is not offered at all: a prompt is a promise.
static bool is_on_offer(const Sim *sim, const Squad *squad, int index) {
    const LevelObject *object = &sim->level.objects[index];
    return object_use(sim, index) != USE_NONE && !sim->objects.all[index].is_taken &&
           !(squad->is_guest && family_row(object->family)->is_consumed) &&
           sim_object_state_as_known(sim, index, sim->bodies[squad->soldiers[0]].team) !=
               OBJECT_USED;
}

typedef struct Choice {
    int object;
    float distance;
} Choice;

// The nearest to the cell's centre wins, and then the lowest index.
static void consider(const Sim *sim, int index, Cell cell, Choice *best) {
    float distance = vec2_distance_squared(sim->level.objects[index].at, cell_centre(cell));
    if (best->object == NOBODY || distance < best->distance ||
        (distance == best->distance && index < best->object)) {
        *best = (Choice){index, distance};
    }
}

// As an object. It may reach into the cell from another.
static int door_on_offer(const Sim *sim, Cell cell) {
    int door = doors_in_cell(sim, cell);
    return door == NOBODY || doors_state(sim, door) == OBJECT_USED
               ? NOBODY
               : sim->ground->doors[door].object;
}

int objects_in_cell(const Sim *sim, int squad, Cell cell) {
    Choice aimed = {.object = NOBODY};
    Choice stepped = {.object = NOBODY};
    Nearby near = pointgrid_near(&sim->objects.usable, cell_centre(cell), 0.5f);
    for (int i; nearby_next(&near, &i);) {
        const LevelObject *object = &sim->level.objects[i];
        if (cell_equal(cell_at(object->at), cell) && is_on_offer(sim, sim->squads[squad], i) &&
            sim_object_view(sim, i, squad_is_camp(sim, squad) ? ALL_SEEING : squad_team(sim, squad))
                .id) {
            consider(sim, i, cell, object_use(sim, i) == USE_BY_AIMING ? &aimed : &stepped);
        }
    }
    return aimed.object != NOBODY     ? aimed.object
           : stepped.object != NOBODY ? stepped.object
                                      : door_on_offer(sim, cell);
}

// A door is used by any part of it, and hides nothing of itself.
bool objects_in_reach(const Sim *sim, int object, Vec2 from) {
    const LevelObject *thing = &sim->level.objects[object];
    int door = doors_of_object(sim, object);
    if (door == NOBODY) {
        return reach_by_aiming(&sim->map, thing, from);
    }
    Vec2 face = box_nearest(sim->ground->doors[door].box, from);
    return vec2_within(face, from, DOOR_REACH) &&
           raycast_clear(&sim->map, from, vec2_lerp(from, face, 0.98f));
}

// In the soldier's own cell, only what is ahead of it counts.
static int designate_in(const Sim *sim, int soldier, Cell cell) {
    Vec2 at = sim->bodies[soldier].at;
    Choice best = {.object = NOBODY};
    Nearby near = pointgrid_near(&sim->objects.usable, cell_centre(cell), 0.5f);
    for (int i; nearby_next(&near, &i);) {
        const LevelObject *object = &sim->level.objects[i];
        bool ahead = !cell_equal(cell, cell_at(at)) ||
                     vec2_dot(vec2_sub(object->at, at), sim->soldiers[soldier].facing) > 0;
        if (ahead && object->family != FAMILY_DOOR && object_use(sim, i) == USE_BY_AIMING &&
            cell_equal(cell_at(object->at), cell) && reach_by_aiming(&sim->map, object, at) &&
            is_on_offer(sim, squad_of(sim, soldier), i)) {
            consider(sim, i, cell, &best);
        }
    }
    int door = best.object == NOBODY ? door_on_offer(sim, cell) : NOBODY;
    bool is_ahead = door != NOBODY && vec2_dot(vec2_sub(sim->level.objects[door].at, at),
                                               sim->soldiers[soldier].facing) > 0;
    return is_ahead && objects_in_reach(sim, door, at) ? door : best.object;
}

int objects_designate(const Sim *sim, int soldier, Cell *aimed) {
    if (soldier == NOBODY ||
        !reach_aimed_cell(sim->bodies[soldier].at, sim->soldiers[soldier].facing, aimed)) {
        return NOBODY;
    }
    int object = designate_in(sim, soldier, *aimed);
    if (object == NOBODY) {
        *aimed = cell_at(sim->bodies[soldier].at);
        object = designate_in(sim, soldier, *aimed);
    }
    return object;
}

Prompt sim_prompt(const Sim *sim, int squad) {
    Prompt prompt = {.key = ""};
    Cell aimed;
    int object = objects_designate(sim, squad_leader(sim, sim->squads[squad]), &aimed);
    if (object != NOBODY) {
        ObjectState state = sim_object_state_for(sim, object, squad);
        int door = doors_of_object(sim, object);
        bool locked =
            door == NOBODY ? state == OBJECT_LOCKED : !doors_let_through(sim, door, squad);
        const char *usual = family_row(sim->level.objects[object].family)->prompt;
        TEXT_COPY(prompt.key, locked                 ? "prompt.locked"
                              : state == OBJECT_OPEN ? "prompt.shut"
                              : usual                ? usual
                                                     : "prompt.use");
        prompt.cell = aimed;
        prompt.object = (uint32_t)object;
    }
    return prompt;
}

// One that cannot be taken, as into a full inventory, is tried again only now and then.
static void pick_up(Sim *sim, int number) {
    const Squad *squad = sim->squads[number];
    Party party = party_of(squad, squad_standing(sim, squad));
    for (int rank = 0; rank < party.count; rank++) {
        Vec2 at = sim->bodies[party.soldiers[rank]].at;
        Nearby near = pointgrid_near(&sim->objects.usable, at, PICKING_REACH);
        for (int i, taken = 0; taken < MAX_UNDERFOOT && nearby_next(&near, &i);) {
            LiveObject *live = &sim->objects.all[i];
            if (object_use(sim, i) == USE_BY_NEARING && sim->age >= live->ready &&
                vec2_within(at, live->view.at, PICKING_REACH) && is_on_offer(sim, squad, i) &&
                sim_object_state_for(sim, i, number) == OBJECT_READY &&
                raycast_clear(&sim->map, at, live->view.at)) {
                live->ready = sim->age + RETRY_TICKS;
                outbox_make_room(sim);
                sim_request(sim, (Request){REQUEST_OBJECT, number, .object = i});
                taken++;
            }
        }
    }
}

void objects_use(Sim *sim, int soldier, int object) {
    int squad = sim->soldiers[soldier].squad;
    int door = object == NOBODY ? NOBODY : doors_of_object(sim, object);
    if (object == NOBODY) {
        sim_emit_for_squad(sim, EVENT_REFUSED, squad, REFUSAL_NOTHING);
    } else if (sim->objects.all[object].traits.use_ticks > 0 &&
               sim_object_state_for(sim, object, squad) == OBJECT_READY) {
        labour_begin(sim, soldier, sim->objects.all[object].view.id,
                     sim->objects.all[object].traits.use_ticks,
                     (Request){REQUEST_OBJECT, squad, .object = object});
    } else if (door == NOBODY) {
        sim_request(sim, (Request){.kind = REQUEST_OBJECT, .squad = squad, .object = object});
    } else if (doors_is_shut(sim, door)) {
        doors_open(sim, door, soldier);
    } else {
        doors_shut(sim, door, soldier);
    }
}

// Nobody can overtake in a passage, or stand where a friend is standing. So a squad that was sent
// onto an object, and has stopped as near as others let it, counts as being on it.
static Vec2 foothold(const Sim *sim, int leader) {
    const Task *task = task_of(sim, leader);
    Party party = party_of(squad_of(sim, leader), task->order.members);
    Vec2 goal = task->order.vector;
    Vec2 own = sim->bodies[leader].at;
    if (!task->order.rule->ends_at_point || task->quarry != NOBODY ||
        cell_equal(cell_at(own), cell_at(goal)) || walk_anyone_marches(sim, &party)) {
        return own;
    }
    for (int i = 0; i < party.count; i++) {
        Vec2 at = sim->bodies[party.soldiers[i]].at;
        if (cell_equal(cell_at(at), cell_at(goal))) {
            return at;
        }
        if (vec2_within(at, goal, CROWD_DEPTH) && nav_can_walk(nav_of(sim, leader), at, goal)) {
            return goal;
        }
    }
    return own;
}

static bool has_room_beside(const Sim *sim, const LevelObject *portal, Vec2 at, Vec2 heading) {
    Vec2 right = fabsf(heading.x) > fabsf(heading.y) ? vec2(0, 1) : vec2(1, 0);
    for (int side = -1; side <= 1; side += 2) {
        Vec2 beside = at;
        while (reach_by_stepping(&sim->map, portal, beside)) {
            beside = vec2_along(beside, right, (float)side * sim->rules.soldier_radius / 2);
        }
        if (collide_sweep_clear(&sim->map, at, beside, sim->rules.soldier_radius)) {
            return true;
        }
    }
    return false;
}

// Not so if the leader chose the place for itself, to stack up, throw or fight from.
static bool is_sent_to(const Sim *sim, int leader, const LevelObject *portal) {
    const Task *task = task_of(sim, leader);
    const Walk *walk = &sim->soldiers[leader].walk;
    if (task->order.rule->picks_places) {
        return false;
    }
    return task->order.rule->is_driven ||
           reach_by_stepping(&sim->map, portal, task->order.vector) ||
           (task->quarry == NOBODY && walk->motion == MOTION_MARCH &&
            reach_by_stepping(&sim->map, portal, walk->goal));
}

// On the way to somewhere else, a squad is taken only by a portal that fills the way.
static bool fills_the_way(const Sim *sim, int leader, const LevelObject *portal) {
    return !reach_by_stepping(&sim->map, portal, sim->soldiers[leader].walk.goal) &&
           !has_room_beside(sim, portal, sim->bodies[leader].at, sim->bodies[leader].heading);
}

// Arriving on a portal is not entering it, so linked portals never loop. Arriving on a trigger is.
static void enter(Sim *sim, int number, Vec2 at) {
    Squad *squad = sim->squads[number];
    int leader = squad_leader(sim, squad);
    bool was_passing = squad->is_passing && !squad->has_just_arrived;
    squad->is_passing = false;
    Nearby near = pointgrid_near(&sim->objects.usable, at, sim->objects.longest_reach);
    for (int i, fired = 0; fired < MAX_UNDERFOOT && nearby_next(&near, &i);) {
        const LevelObject *object = &sim->level.objects[i];
        if (family_row(object->family)->use != USE_BY_STEPPING ||
            !reach_by_stepping(&sim->map, object, at) || !is_on_offer(sim, squad, i)) {
            continue;
        }
        bool is_new = !reach_by_stepping(&sim->map, object, squad->last_step);
        bool fires = is_new || squad->has_just_arrived;
        if (object->family == FAMILY_PORTAL) {
            bool is_climbing = task_of(sim, leader) && task_of(sim, leader)->order.rule->is_climb;
            fires =
                (is_new || was_passing) && !is_climbing &&
                (is_sent_to(sim, leader, object) || (is_new && fills_the_way(sim, leader, object)));
            squad->is_passing |= (is_new || was_passing) && !fires;
        }
        if (fires) {
            objects_use(sim, leader, i);
            fired++;
        }
    }
    squad->last_step = at;
    squad->has_just_arrived = false;
}

// Only steps taken under orders count, or making way for a friend could send a squad off the map.
void objects_step(Sim *sim) {
    for (int i = 0; sim->objects.longest_reach > 0 && i < sim->roll.squad_count; i++) {
        int number = sim->roll.squad_numbers[i];
        const Squad *squad = sim->squads[number];
        if (sim->objects.pickup_count > 0 && !squad_is_camp(sim, number)) {
            pick_up(sim, number);
        }
        bool has_just_arrived = squad->has_just_arrived;
        int leader = squad_is_camp(sim, number) ? NOBODY : squad_leader(sim, squad);
        if (leader != NOBODY && task_of(sim, leader)) {
            enter(sim, number, foothold(sim, leader));
        } else if (leader != NOBODY && has_just_arrived) {
            enter(sim, number, squad->last_step);
        }
    }
}
