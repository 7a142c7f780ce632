#include "server/sim/roll.h"

#include <string.h>

static bool is_a_listed_camp(const Sim *sim, int number) {
    return squad_is_camp(sim, number) && number < sim->roll.first_levy;
}

static void resize(Sim *sim, int capacity) {
    Roll *roll = &sim->roll;
    RESIZE(sim->bodies, roll->body_top, capacity);
    RESIZE(sim->soldiers, roll->body_top, capacity);
    RESIZE(sim->routes, roll->body_top, capacity);
    RESIZE(roll->squad_numbers, roll->squad_count, capacity);
    roll->body_capacity = capacity;
}

// Each takes a body while it is in a fight.
static int count_breakable(const Level *level) {
    int count = 0;
    for (int i = 0; i < level->object_count; i++) {
        count += level_object_text(&level->objects[i], "hp") ||
                 level_object_text(&level->objects[i], "light");
    }
    return count;
}

void roll_open(Sim *sim, const SimDesc *desc, int camps, int camp_soldiers) {
    Roll *roll = &sim->roll;
    int targets = sim->ground->target_count;
    int fixed = desc->max_soldiers > 0 ? desc->max_soldiers + camp_soldiers : 0;
    *roll = (Roll){.first_target = fixed,
                   .target_count = targets,
                   .max_soldiers = fixed > 0 && !desc->takes_levies
                                       ? fixed + count_breakable(&sim->level)
                                       : MAX_MAP_ENTITIES - MAX_MAP_GRENADES - targets,
                   .soldiers_owed = camp_soldiers,
                   .max_squads = desc->max_squads,
                   .camp_count = camps + (desc->takes_levies ? MAX_LEVIES : 0),
                   .first_levy = desc->max_squads + camps,
                   .absent = ALLOC(Squad, 1)};
    resize(sim, int_max(fixed, camp_soldiers) + targets);
    roll->body_top = targets > 0 ? fixed + targets : 0;
    roll->first_free = soldier_after(sim, NOBODY);
    sim->squads = ALLOC(Squad *, desc->max_squads + roll->camp_count);
    for (int number = 0; number < desc->max_squads + roll->camp_count; number++) {
        sim->squads[number] = is_a_listed_camp(sim, number) ? ALLOC(Squad, 1) : roll->absent;
    }
}

void roll_unshare(Sim *sim) {
    Roll *roll = &sim->roll;
    const Squad *absent = roll->absent;
    int squads = roll->max_squads + roll->camp_count;
    UNSHARE(sim->bodies, roll->body_capacity, roll->body_capacity);
    UNSHARE(sim->soldiers, roll->body_capacity, roll->body_capacity);
    UNSHARE(sim->routes, roll->body_capacity, roll->body_capacity);
    UNSHARE(roll->squad_numbers, roll->squad_count, roll->body_capacity);
    UNSHARE(roll->absent, 1, 1);
    sim->squads = alloc_copy((void *)sim->squads, (size_t)squads, (size_t)squads, sizeof(Squad *));
    for (Squad **squad = sim->squads; squad < sim->squads + squads; squad++) {
        *squad = *squad == absent ? roll->absent : alloc_copy(*squad, 1, 1, sizeof(Squad));
    }
}

void roll_close(Sim *sim) {
    Roll *roll = &sim->roll;
    for (int number = 0; number < roll->max_squads + roll->camp_count; number++) {
        free(sim->squads[number] == roll->absent ? NULL : sim->squads[number]);
    }
    FREE_ALL(sim->bodies, sim->soldiers, sim->routes, (void *)sim->squads, roll->squad_numbers,
             roll->absent);
}

void roll_reserve(Sim *sim, int soldiers) {
    const Roll *roll = &sim->roll;
    int most = roll->max_soldiers + roll->target_count;
    int needed =
        int_min(roll->soldier_count + roll->soldiers_owed + roll->target_count + soldiers, most);
    if (needed > roll->body_capacity) {
        resize(sim, int_min(int_max(needed, 2 * roll->body_capacity), most));
    }
}

void roll_expect(Sim *sim, int soldiers) {
    sim->roll.soldiers_owed += soldiers;
}

static int *place_in_list(const Roll *roll, int number) {
    int *place = roll->squad_numbers + roll->squad_count;
    while (place > roll->squad_numbers && place[-1] >= number) {
        place--;
    }
    return place;
}

int roll_take_body(Sim *sim, EntityId id) {
    Roll *roll = &sim->roll;
    int index = (int)entity_slot(id) - 1;
    bool is_a_targets =
        index >= roll->first_target && index < roll->first_target + roll->target_count;
    if (index >= 0 && index < roll->body_capacity && !is_a_targets &&
        sim->bodies[index].kind == KIND_NONE) {
        sim->bodies[index].generation = (uint16_t)(id >> ENTITY_SLOT_BITS & MAX_GENERATION);
    } else {
        do {
            index = roll->first_free;
            roll->first_free = soldier_after(sim, index);
        } while (sim->bodies[index].kind != KIND_NONE);
    }
    sim->bodies[index].kind = KIND_SOLDIER;
    roll->body_top = int_max(roll->body_top, index + 1);
    roll->soldier_count++;
    return index;
}

void roll_free_body(Sim *sim, int body) {
    sim->bodies[body] =
        (Body){.generation = (uint16_t)((sim->bodies[body].generation + 1) & MAX_GENERATION)};
    sim->roll.first_free = int_min(sim->roll.first_free, body);
    sim->roll.soldier_count--;
}

Squad *roll_enter(Sim *sim, int number, int team, const SquadDesc *desc) {
    Roll *roll = &sim->roll;
    Squad *squad = sim->squads[number] == roll->absent ? ALLOC(Squad, 1) : sim->squads[number];
    sim->squads[number] = squad;
    for (; squad->count < desc->soldier_count; squad->count++) {
        squad->soldiers[squad->count] = roll_take_body(sim, desc->soldiers[squad->count].id);
    }
    roll->soldiers_owed -= squad_is_camp(sim, number) ? squad->count : 0;
    roll->teams |= 1u << team;
    roll->player_sides |= (Sides)(!squad_is_camp(sim, number) << team);
    int *place = place_in_list(roll, number);
    memmove(place + 1, place,
            (size_t)(roll->squad_numbers + roll->squad_count++ - place) * sizeof *place);
    *place = number;
    return squad;
}

bool roll_has_room(const Sim *sim, int number, int soldiers) {
    const Roll *roll = &sim->roll;
    return number < roll->max_squads + roll->camp_count && sim->squads[number]->count == 0 &&
           roll->soldier_count + soldiers <= roll->max_soldiers;
}

void roll_leave(Sim *sim, int number) {
    Roll *roll = &sim->roll;
    Squad *squad = sim->squads[number];
    for (int i = 0; i < squad->count; i++) {
        roll_free_body(sim, squad->soldiers[i]);
    }
    if (is_a_listed_camp(sim, number)) { // which may come back within a step
        *squad = (Squad){0};
    } else {
        free(squad);
        sim->squads[number] = roll->absent;
    }
    int *place = place_in_list(roll, number);
    memmove(place, place + 1,
            (size_t)(roll->squad_numbers + --roll->squad_count - place) * sizeof *place);
}
