#include "server/sim/squads.h"

#include "common/base/alloc.h"
#include "server/sim/ai/ai.h"

#define FIRST_FACING vec2(0, -1)

static void add_spawn(Sim *sim, Vec2 at) {
    nav_snap(&sim->nav, at, APPEND(sim->spawns, sim->spawn_count));
}

static Vec2 middle_of_largest_region(const Nav *nav) {
    Node node = {nav->free.width / 2, nav->free.height / 2};
    regions_move_into(&nav->regions, regions_largest(&nav->regions), &node.x, &node.y);
    return nav_node_position(nav, node);
}

void squads_find_spawns(Sim *sim, const Level *level) {
    const LevelObject *first = NULL;
    for (int i = 0; i < level->object_count; i++) {
        const LevelObject *object = &level->objects[i];
        if (level_object_is(object, "spawn")) {
            first = first ? first : object;
            if (object->name[0] == '\0') {
                add_spawn(sim, object->at);
            }
        }
    }
    if (sim->spawn_count == 0) {
        add_spawn(sim, first ? first->at : middle_of_largest_region(&sim->nav));
    }
}

static void add_soldier(Sim *sim, int index, int number, int team, SoldierDesc desc) {
    Body *body = &sim->bodies[index];
    Vec2 at = collide_push_out(&sim->map, desc.at, sim->rules.soldier_radius);
    if (collide_touches(&sim->map, at, sim->rules.soldier_radius)) {
        nav_snap(&sim->nav, desc.at, &at);
    }
    *body = (Body){.at = at,
                   .radius = sim->rules.soldier_radius,
                   .hp = (int)sim->rules.soldier_hp,
                   .kind = (uint8_t)desc.weapon,
                   .team = (uint8_t)team,
                   .generation = body->generation,
                   .born = sim->age};
    Soldier *soldier = &sim->soldiers[index];
    *soldier = (Soldier){.squad = number,
                         .task = NO_TASK,
                         .post = at,
                         .facing = FIRST_FACING,
                         .jostled = true,
                         .in_path_queue = soldier->in_path_queue, // the slot's place outlives it
                         .weapon = {.foe = NOBODY}};
    sim->soldier_top = int_max(sim->soldier_top, index + 1);
    sim->soldier_count++;
}

static SquadDesc default_squad(Sim *sim, int team, Vec2 at) {
    SquadDesc desc = {.team = team, .soldier_count = DEFAULT_SQUAD_SOLDIERS};
    nav_snap(&sim->nav, at, &at);
    Spots spots = {.centre = at, .squad = NOBODY};
    for (int i = 0; i < desc.soldier_count; i++) {
        Vec2 wanted = formation_place(at, FIRST_FACING, formation_slot(sim, SHAPE_WEDGE, i));
        desc.soldiers[i].at = spots_take(sim, &spots, wanted);
        desc.soldiers[i].weapon = i + 1 < desc.soldier_count ? KIND_RIFLE : KIND_BLADE;
    }
    return desc;
}

bool sim_add_squad(Sim *sim, int number, const SquadDesc *desc) {
    int count = desc->soldier_count ? desc->soldier_count : DEFAULT_SQUAD_SOLDIERS;
    if (number >= sim->max_squads || sim->squads[number].count > 0 ||
        sim->soldier_count + count > sim->max_soldiers) {
        return false;
    }
    SquadDesc placed = desc->soldier_count ? *desc : default_squad(sim, desc->team, desc->at);
    Squad *squad = &sim->squads[number];
    *squad = (Squad){.shape = SHAPE_WEDGE};
    for (int index = 0; squad->count < count; index++) {
        if (sim->bodies[index].kind == KIND_NONE) {
            add_soldier(sim, index, number, desc->team, placed.soldiers[squad->count]);
            squad->soldiers[squad->count++] = index;
        }
    }
    sim->teams |= 1u << desc->team;
    sim->squad_top = int_max(sim->squad_top, number + 1);
    sim_index_soldiers(sim);
    return true;
}

void squads_join(Sim *sim, int number) {
    SquadDesc desc = {.at = sim->spawns[sim->next_spawn]};
    if (sim_add_squad(sim, number, &desc)) {
        sim->next_spawn = (sim->next_spawn + 1) % sim->spawn_count;
    }
}

void squads_leave(Sim *sim, int number) {
    Squad *squad = &sim->squads[number];
    for (int i = 0; i < squad->count; i++) {
        int index = squad->soldiers[i];
        ai_dismiss(sim, index);
        Body *body = &sim->bodies[index];
        *body = (Body){.generation = (uint16_t)((body->generation + 1) & MAX_GENERATION)};
    }
    sim->soldier_count -= squad->count;
    *squad = (Squad){0};
}

Members squad_standing(const Sim *sim, const Squad *squad) {
    Members standing = 0;
    for (int i = 0; i < squad->count; i++) {
        standing |= (Members)body_is_alive(sim, squad->soldiers[i]) << i;
    }
    return standing;
}

int squad_leader(const Sim *sim, const Squad *squad) {
    Members standing = squad_standing(sim, squad);
    return standing ? squad->soldiers[__builtin_ctz(standing)] : NOBODY;
}

SoldierState soldier_state(const Sim *sim, int index) {
    const Soldier *soldier = &sim->soldiers[index];
    if (!body_is_alive(sim, index)) {
        return STATE_DOWN;
    }
    if (soldier_is_yielding(sim, index)) {
        return STATE_YIELDING;
    }
    if (soldier->walk.waiting || soldier->walk.stalls > 0) {
        return soldier->walk.waiting ? STATE_WAITING : STATE_STUCK;
    }
    if (soldier->walk.motion != MOTION_REST) {
        return soldier->walk.motion == MOTION_SHIFT ? STATE_POSITIONING : STATE_MOVING;
    }
    if (sim->age < soldier->weapon.fighting_until) {
        return STATE_FIGHTING;
    }
    return soldier->holds_ground ? STATE_HOLDING : STATE_IDLE;
}
