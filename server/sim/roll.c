#include "server/sim/roll.h"

#include <string.h>

static void resize(Sim *sim, int capacity) {
    Roll *roll = &sim->roll;
    RESIZE(sim->bodies, roll->body_top, capacity);
    RESIZE(sim->soldiers, roll->body_top, capacity);
    RESIZE(sim->routes, roll->body_top, capacity);
    RESIZE(roll->squad_numbers, roll->squad_count, capacity);
    roll->body_capacity = capacity;
}

void roll_open(Sim *sim, const SimDesc *desc, int camps, int camp_soldiers) {
    Roll *roll = &sim->roll;
    int targets = sim->ground->target_count;
    int fixed = desc->max_soldiers > 0 ? desc->max_soldiers + camp_soldiers : 0;
    *roll = (Roll){.first_target = fixed,
                   .target_count = targets,
                   .max_soldiers = fixed > 0 && !desc->takes_levies
                                       ? fixed
                                       : MAX_MAP_ENTITIES - MAX_MAP_GRENADES - targets,
                   .soldiers_owed = camp_soldiers,
                   .max_squads = desc->max_squads,
                   .camp_count = camps + (desc->takes_levies ? MAX_LEVIES : 0),
                   .absent = ALLOC(Squad, 1)};
    resize(sim, int_max(fixed, camp_soldiers) + targets);
    roll->body_top = targets > 0 ? fixed + targets : 0;
    roll->first_free = soldier_after(sim, NOBODY);
    sim->squads = ALLOC(Squad *, desc->max_squads + roll->camp_count);
    for (int number = 0; number < desc->max_squads + roll->camp_count; number++) {
        bool is_listed = squad_is_camp(sim, number) && number < desc->max_squads + camps;
        sim->squads[number] = is_listed ? ALLOC(Squad, 1) : roll->absent;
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

Squad *roll_enter(Sim *sim, int number, int team, int soldiers) {
    Roll *roll = &sim->roll;
    Squad *squad = sim->squads[number] == roll->absent ? ALLOC(Squad, 1) : sim->squads[number];
    sim->squads[number] = squad;
    while (squad->count < soldiers) {
        int index = roll->first_free;
        roll->first_free = soldier_after(sim, index);
        if (sim->bodies[index].kind == KIND_NONE) {
            squad->soldiers[squad->count++] = index;
            roll->body_top = int_max(roll->body_top, index + 1);
        }
    }
    roll->soldier_count += soldiers;
    roll->soldiers_owed -= squad_is_camp(sim, number) ? soldiers : 0;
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
        Body *body = &sim->bodies[squad->soldiers[i]];
        *body = (Body){.generation = (uint16_t)((body->generation + 1) & MAX_GENERATION)};
        roll->first_free = int_min(roll->first_free, squad->soldiers[i]);
    }
    roll->soldier_count -= squad->count;
    if (squad_is_camp(sim, number)) { // which may come back within a step
        *squad = (Squad){0};
    } else {
        free(squad);
        sim->squads[number] = roll->absent;
    }
    int *place = place_in_list(roll, number);
    memmove(place, place + 1,
            (size_t)(roll->squad_numbers + --roll->squad_count - place) * sizeof *place);
}
