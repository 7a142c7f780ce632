#include "server/sim/squads.h"

#include "common/base/alloc.h"
#include "common/base/text.h"
#include "server/sim/ai/formation.h"
#include "server/sim/ai/queues.h"
#include "server/sim/ai/spots.h"
#include "server/sim/ai/tasks.h"
#include "server/sim/ai/walk.h"
#include "server/sim/bullets.h"
#include "server/sim/combat.h"
#include "server/sim/doors.h"
#include "server/sim/fog.h"
#include "server/sim/grids.h"
#include "server/sim/modifiers.h"
#include "server/sim/outbox.h"
#include "server/sim/roll.h"
#include <string.h>

#define FIRST_FACING vec2(0, -1)

Vec2 sim_next_spawn(const Sim *sim) {
    return sim->ground->spawns[sim->next_spawn];
}

void squads_make_room(Sim *sim, int soldiers) {
    int before = sim->blows ? sim->roll.body_capacity : -1;
    roll_reserve(sim, soldiers);
    if (sim->roll.body_capacity != before) {
        grids_reserve(sim);
        bullets_reserve(sim);
        combat_reserve(sim);
        queues_reserve(sim);
    }
    outbox_reserve(sim, sim->clock.orders);
}

bool sim_take_spawn(Sim *sim, const char *name, Vec2 *at) {
    if (!name[0]) {
        *at = sim->ground->spawns[sim->next_spawn];
        sim->next_spawn = (sim->next_spawn + 1) % sim->ground->spawn_count;
        return true;
    }
    const LevelObject *spawn = level_find_object(&sim->level, FAMILY_SPAWN, name);
    return spawn && nav_snap(sim->navs, spawn->at, at);
}

static int unit_for(const Sim *sim, const SoldierDesc *soldier) {
    return int_max(armoury_find_unit(&sim->armoury, soldier->unit), USUAL_GUNNER);
}

static void put_soldier(Sim *sim, int index, Vec2 wanted) {
    float radius = sim->bodies[index].radius;
    Vec2 at = collide_push_out(&sim->map, wanted, radius);
    if (collide_touches(&sim->map, at, radius)) {
        nav_snap(nav_of(sim, index), wanted, &at);
    }
    sim->bodies[index].at = sim->soldiers[index].post = at;
    walk_move_goal(sim, index, at);
    sim->bodies[index].velocity = sim->bodies[index].heading = vec2(0, 0);
    sim->soldiers[index].jostled = true;
}

static void add_soldier(Sim *sim, int index, int number, const SquadDesc *desc, int rank) {
    Body *body = &sim->bodies[index];
    int sort = unit_for(sim, &desc->soldiers[rank]);
    const Unit *unit = &sim->armoury.units[sort];
    TEXT_COPY(sim->squads[number]->units[rank],
              desc->soldiers[rank].unit[0] ? desc->soldiers[rank].unit : unit->name);
    *body = (Body){.radius = unit->radius,
                   .kind = KIND_SOLDIER,
                   .unit = (uint8_t)sort,
                   .size = (uint8_t)modifiers_size_of(sim, sort),
                   .team = sim->sides[desc->team],
                   .seen_by = (Sides)(1 << sim->sides[desc->team]),
                   .stance = desc->quiet >> rank & 1 ? STANCE_QUIET : 0,
                   .generation = body->generation,
                   .born = sim->age};
    Soldier *soldier = &sim->soldiers[index];
    *soldier = (Soldier){
        .squad = number,
        .task = NO_TASK,
        .facing = desc->facing,
        .weapon = {.foe = NOBODY, .aimed_at = NOBODY, .forbidden = desc->holding_fire >> rank & 1}};
    modifiers_apply(sim, index, rank);
    body->hp = int_max(0, (int)unit_of(sim, index)->hp - desc->soldiers[rank].wounds);
    soldier->bled_ticks = body->hp == 0 ? desc->soldiers[rank].bled : 0;
    put_soldier(sim, index, desc->soldiers[rank].at);
}

// Whoever leads gets the very spot, and the rest free floor behind it.
static void gather(Sim *sim, SquadDesc *desc) {
    nav_snap(sim->navs, desc->at, &desc->at);
    Spots spots = {.centre = desc->at, .squad = NOBODY, .may_drift = true};
    for (int down = 0; down < 2; down++) {
        for (SoldierDesc *soldier = desc->soldiers; soldier < desc->soldiers + desc->soldier_count;
             soldier++) {
            int unit = unit_for(sim, soldier);
            if ((soldier->wounds >= (int)sim->armoury.units[unit].hp) == down) {
                spots.nav = &sim->navs[modifiers_size_of(sim, unit)];
                Vec2 slot = formation_slot(sim->rules.soldier_radius, SHAPE_WEDGE, spots.count);
                soldier->at =
                    spots_take(sim, &spots, formation_place(spots.centre, desc->facing, slot));
            }
        }
    }
}

static void fill_in_defaults(const Armoury *armoury, SquadDesc *desc) {
    desc->facing = vec2_is_zero(vec2_unit(desc->facing)) ? FIRST_FACING : vec2_unit(desc->facing);
    if (desc->soldier_count == 0) {
        desc->soldier_count = armoury->squad_count;
        desc->gathers = true;
        for (int i = 0; i < armoury->squad_count; i++) {
            desc->soldiers[i] = (SoldierDesc){0};
            TEXT_COPY(desc->soldiers[i].unit, armoury->units[armoury->squad[i]].name);
        }
    }
}

static void arrive(Sim *sim, Squad *squad, Vec2 home) {
    int leader = squad_leader(sim, squad);
    squad->home = home;
    squad->last_step = leader == NOBODY ? home : sim->bodies[leader].at;
    squad->has_just_arrived = true;
    grids_note_newcomers(sim, squad);
}

bool sim_add_squad(Sim *sim, int number, const SquadDesc *desc) {
    SquadDesc placed = *desc;
    fill_in_defaults(&sim->armoury, &placed);
    if (!roll_has_room(sim, number, placed.soldier_count)) {
        return false;
    }
    if (!squad_is_camp(sim, number)) {
        squads_make_room(sim, placed.soldier_count);
    }
    if (placed.gathers) {
        gather(sim, &placed);
    }
    Squad *squad = roll_enter(sim, number, sim->sides[placed.team], &placed);
    squad->modifiers = placed.modifiers;
    sim->has_modifiers |= placed.modifiers.count > 0;
    squad->team = placed.team;
    squad->is_revived = sim->has_teams ? placed.team < MAX_TEAMS - 1 : placed.team == PLAYERS_TEAM;
    squad->returns = squad->is_revived && !squad_is_camp(sim, number);
    squad->shape = placed.shape;
    squad->is_guest = placed.is_guest;
    for (int rank = 0; rank < squad->count; rank++) {
        add_soldier(sim, squad->soldiers[rank], number, &placed, rank);
    }
    arrive(sim, squad, vec2_is_zero(placed.at) ? placed.soldiers[0].at : placed.at);
    return true;
}

void sim_lend_inventory(Sim *sim, int number, const Inventory *inventory) {
    sim->squads[number]->inventory = inventory;
}

SquadDesc sim_describe_squad(const Sim *sim, int number) {
    const Squad *squad = sim->squads[number];
    int leader = squad_leader(sim, squad);
    SquadDesc desc = {.team = squad->team,
                      .soldier_count = squad->count,
                      .at = squad->home,
                      .is_guest = squad->is_guest,
                      .shape = squad->shape,
                      .modifiers = squad->modifiers,
                      .facing = leader == NOBODY ? FIRST_FACING : sim->soldiers[leader].facing};
    for (int i = 0; i < squad->count; i++) {
        const Body *body = &sim->bodies[squad->soldiers[i]];
        desc.soldiers[i] =
            (SoldierDesc){body->at, .wounds = (int)unit_of(sim, squad->soldiers[i])->hp - body->hp,
                          .bled = sim->soldiers[squad->soldiers[i]].bled_ticks};
        desc.quiet |= (uint32_t)(body->stance & STANCE_QUIET) << i;
        memcpy(desc.soldiers[i].unit, squad->units[i], sizeof squad->units[i]);
        desc.holding_fire |= (uint32_t)sim->soldiers[squad->soldiers[i]].weapon.forbidden << i;
    }
    return desc;
}

void sim_halt_squad(Sim *sim, int number) {
    const Squad *squad = sim->squads[number];
    for (int i = 0; i < squad->count; i++) {
        tasks_forget(sim, squad->soldiers[i]);
    }
}

void squads_move(Sim *sim, int number, uint32_t members, Vec2 to) {
    Squad *squad = sim->squads[number];
    Party party = party_of(squad, members);
    SquadDesc desc = sim_describe_squad(sim, number);
    desc.at = to;
    desc.soldier_count = party.count;
    for (int i = 0; i < party.count; i++) { // so that they are not in their own way
        desc.soldiers[i] = desc.soldiers[soldier_rank(sim, party.soldiers[i])];
        sim->bodies[party.soldiers[i]].at = vec2(-MAX_COORDINATE, -MAX_COORDINATE);
    }
    gather(sim, &desc);
    for (int i = 0; i < party.count; i++) {
        put_soldier(sim, party.soldiers[i], desc.soldiers[i].at);
        sim->bodies[party.soldiers[i]].jumps++;
        fog_lose_sight_of(&sim->bodies[party.soldiers[i]]);
    }
    arrive(sim, squad, desc.at);
}

// Where the fallen bleed out, they come only if they are carried.
void sim_move_squad(Sim *sim, int number, Vec2 to) {
    const Squad *squad = sim->squads[number];
    Members standing = sim->rules.bleed_out > 0 ? squad_standing(sim, squad) : 0;
    sim_halt_squad(sim, number);
    squads_move(sim, number, standing ? standing : (1u << squad->count) - 1, to);
}

void sim_remove_squad(Sim *sim, int number) {
    if (sim->squads[number]->count > 0) {
        sim_halt_squad(sim, number);
        roll_leave(sim, number);
    }
}

bool sim_replace_soldiers(Sim *sim, int number, const SquadDesc *desc) {
    const Squad *squad = sim->squads[number];
    const Inventory *inventory = squad->inventory;
    int leader = squad_leader(sim, squad);
    SquadDesc old = sim_describe_squad(sim, number);
    SquadDesc new = old;
    memcpy(new.soldiers, desc->soldiers, sizeof new.soldiers);
    new.soldier_count = desc->soldier_count;
    new.gathers = true;
    modifiers_keep_cooldowns(&new.modifiers);
    new.at = old.soldiers[0].at;
    new.at = leader == NOBODY ? new.at : sim->bodies[leader].at;
    sim_remove_squad(sim, number);
    bool fits = sim_add_squad(sim, number, &new);
    if (!fits) {
        sim_add_squad(sim, number, &old);
    }
    sim->squads[number]->home = old.at;
    sim_lend_inventory(sim, number, inventory);
    return fits;
}

EntityId sim_add_soldier(Sim *sim, int number, const SoldierDesc *soldier) {
    Squad *squad = sim->squads[number];
    if (squad->count == MAX_SQUAD_SOLDIERS ||
        sim->roll.soldier_count + sim->roll.soldiers_owed >= sim->roll.max_soldiers) {
        return 0;
    }
    squads_make_room(sim, 1);
    grids_index_newcomers(sim);
    SquadDesc desc = sim_describe_squad(sim, number);
    int leader = squad_leader(sim, squad);
    int rank = squad->count;
    Spots spots = {&sim->navs[modifiers_size_of(sim, unit_for(sim, soldier))],
                   leader == NOBODY ? desc.soldiers[0].at : sim->bodies[leader].at, .squad = NOBODY,
                   .may_drift = true};
    desc.soldiers[rank] = *soldier;
    desc.soldiers[rank].at = spots_take(sim, &spots, spots.centre);
    desc.holding_fire |= (desc.holding_fire & 1) << rank;
    desc.quiet |= (desc.quiet & 1) << rank;
    squad->soldiers[squad->count++] = roll_take_body(sim, 0);
    add_soldier(sim, squad->soldiers[rank], number, &desc, rank);
    grids_note_surprise(sim);
    grids_index_soldiers(sim);
    return body_id(sim, squad->soldiers[rank]);
}

static Members without_rank(Members members, int rank) {
    Members before = (1u << rank) - 1;
    return (members & before) | (members >> 1 & ~before);
}

static void strike_off(Directive *order, int rank) {
    order->members = without_rank(order->members, rank);
    order->fallen = without_rank(order->fallen, rank);
}

void sim_remove_soldier(Sim *sim, int number, int rank) {
    Squad *squad = sim->squads[number];
    tasks_forget(sim, squad->soldiers[rank]);
    roll_free_body(sim, squad->soldiers[rank]);
    size_t after = (size_t)(--squad->count - rank);
    memmove(squad->soldiers + rank, squad->soldiers + rank + 1, after * sizeof *squad->soldiers);
    memmove(squad->units + rank, squad->units + rank + 1, after * sizeof *squad->units);
    for (int i = 0; i < MAX_SQUAD_SOLDIERS; i++) {
        strike_off(&squad->tasks[i].order, rank);
    }
    for (int i = 0; i < squad->queued; i++) {
        strike_off(&squad->queue[i], rank);
    }
    strike_off(&squad->unfinished, rank);
    strike_off(&squad->last_move, rank);
    modifiers_remove_rank(&squad->modifiers, rank);
    grids_index_soldiers(sim);
}

void squads_put_on_floor(Sim *sim, int soldier) {
    Body *body = &sim->bodies[soldier];
    Vec2 goal = sim->soldiers[soldier].walk.goal;
    Vec2 at = collide_push_out(&sim->map, body->at, body->radius);
    nav_snap(nav_of(sim, soldier), at, &at);
    put_soldier(sim, soldier, at);
    walk_move_goal(sim, soldier,
                   sim->soldiers[soldier].walk.motion == MOTION_REST ? body->at : goal);
    walk_end_stride(&sim->soldiers[soldier].walk);
    body->jumps++;
    grids_note_surprise(sim);
}

bool sim_squad_is_near(const Sim *sim, int number, Vec2 point, float distance) {
    const Squad *squad = sim->squads[number];
    Party party = party_of(squad, squad_standing(sim, squad));
    for (int i = 0; i < party.count; i++) {
        if (vec2_within(sim->bodies[party.soldiers[i]].at, point, distance)) {
            return true;
        }
    }
    return false;
}

bool sim_squads_are_near(const Sim *sim, int first, int second, float distance) {
    const Squad *squad = sim->squads[second];
    bool is_near = false;
    for (int i = 0; i < squad->count; i++) {
        is_near |= sim_squad_is_near(sim, first, sim->bodies[squad->soldiers[i]].at, distance);
    }
    return is_near && squad_team(sim, first) == squad_team(sim, second);
}

void sim_keep_attention(Sim *sim, int number, Vec2 point, float distance) {
    const Squad *squad = sim->squads[number];
    for (int i = 0; i < squad->count; i++) {
        if (vec2_within(sim->bodies[squad->soldiers[i]].at, point, distance)) {
            sim->soldiers[squad->soldiers[i]].busy_until = sim->age + 2;
        }
    }
}

static bool may_walk(const Sim *sim, int squad, Vec2 from, Vec2 to) {
    const Nav *nav = sim->ground->navs;
    Node start;
    Node end;
    return nav_find_node(nav, from, &start) && nav_snap(nav, to, &to) &&
           nav_find_node(nav, to, &end) && nav_region(nav, start) == nav_region(nav, end) &&
           doors_may_join(sim, nav, squad, start, end);
}

// Every way onto a map is a spawn, so nobody can have walked to where there is none. But a door
// that someone else held open may since have been locked.
static bool is_walled_in(const Sim *sim, int squad, Vec2 at) {
    bool has_spawn = may_walk(sim, squad, at, sim->ground->spawns[0]);
    for (int i = 0; !has_spawn && i < sim->level.object_count; i++) {
        const LevelObject *object = &sim->level.objects[i];
        has_spawn = object->family == FAMILY_SPAWN && may_walk(sim, squad, at, object->at);
    }
    return !has_spawn;
}

void sim_rescue_squad(Sim *sim, int number) {
    Squad *squad = sim->squads[number];
    squad->home = is_walled_in(sim, number, squad->home) ? sim_next_spawn(sim) : squad->home;
    Vec2 home = squad->home;
    Vec2 refuge = home;
    bool needs_rescue = false;
    for (int i = squad->count - 1; i >= 0; i--) {
        Vec2 at = sim->bodies[squad->soldiers[i]].at;
        bool is_trapped = is_walled_in(sim, number, at);
        needs_rescue |= is_trapped;
        refuge = is_trapped ? refuge : at;
    }
    if (needs_rescue) {
        sim_move_squad(sim, number, refuge);
        squad->home = home;
    }
}
