#include "server/sim/grids.h"

#define CELL 4.0f

void grids_open(Sim *sim) {
    Vec2 extent = tilemap_extent(&sim->map);
    sim->grids = (Grids){
        pointgrid_make(extent, CELL, 0), pointgrid_make(extent, CELL, sim->roll.target_count),
        .sides = {pointgrid_make(extent, CELL, 0), pointgrid_make(extent, CELL, 0)}};
}

void grids_unshare(Sim *sim) {
    pointgrid_unshare(&sim->grids.soldiers);
    pointgrid_unshare(&sim->grids.targets);
    pointgrid_unshare(&sim->grids.sides[0]);
    pointgrid_unshare(&sim->grids.sides[1]);
}

void grids_close(Sim *sim) {
    pointgrid_free(&sim->grids.soldiers);
    pointgrid_free(&sim->grids.targets);
    pointgrid_free(&sim->grids.sides[0]);
    pointgrid_free(&sim->grids.sides[1]);
}

void grids_reserve(Sim *sim) {
    pointgrid_reserve(&sim->grids.soldiers, sim->roll.body_capacity);
    pointgrid_reserve(&sim->grids.sides[0], sim->roll.body_capacity);
    pointgrid_reserve(&sim->grids.sides[1], sim->roll.body_capacity);
}

void grids_index_soldiers(Sim *sim) {
    Grids *grids = &sim->grids;
    bool has_sides = sim->roll.teams & ~(1u << PLAYERS_TEAM);
    grids->newcomer_count = 0;
    pointgrid_clear(&grids->soldiers);
    pointgrid_clear(&grids->sides[0]);
    pointgrid_clear(&grids->sides[1]);
    EACH_SOLDIER (sim, i) {
        const Body *body = &sim->bodies[i];
        if (body->kind != KIND_NONE) {
            int cell = pointgrid_add(&grids->soldiers, body->at, i);
            if (has_sides && body->hp > 0) {
                pointgrid_add_to(&grids->sides[body->team != PLAYERS_TEAM], cell, body->at, i);
            }
        }
    }
    pointgrid_sort(&grids->soldiers);
    pointgrid_sort(&grids->sides[0]);
    pointgrid_sort(&grids->sides[1]);
}

void grids_index_targets(Sim *sim) {
    pointgrid_reserve(&sim->grids.targets, sim->roll.target_count + sim->objects.awake.count);
    pointgrid_clear(&sim->grids.targets);
    for (int i = 0; i < sim->objects.awake.count; i++) {
        int body = sim->objects.all[sim->objects.awake.all[i]].body;
        if (body != NOBODY) {
            pointgrid_add(&sim->grids.targets, sim->bodies[body].at, body);
        }
    }
    for (int i = 0; i < sim->roll.target_count; i++) {
        int body = sim->roll.first_target + i;
        pointgrid_add(&sim->grids.targets, sim->bodies[body].at, body);
    }
    pointgrid_sort(&sim->grids.targets);
}

void grids_note_newcomers(Sim *sim, const Squad *squad) {
    Grids *grids = &sim->grids;
    grids_note_surprise(sim);
    if (grids->newcomer_count + squad->count > MAX_NEWCOMERS) {
        grids_index_soldiers(sim);
    }
    for (int i = 0; i < squad->count; i++) {
        grids->newcomers[grids->newcomer_count++] = squad->soldiers[i];
    }
}

void grids_index_newcomers(Sim *sim) {
    if (sim->grids.newcomer_count > 0) {
        grids_index_soldiers(sim);
    }
}
