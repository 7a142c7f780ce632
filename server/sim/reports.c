#include "server/sim/reports.h"

#include "server/sim/ai/paths.h"
#include "server/sim/ai/queues.h"
#include "server/sim/ai/walk.h"

const Level *sim_level(const Sim *sim) {
    return &sim->level;
}

Tick sim_tick(const Sim *sim) {
    return sim->clock.tick;
}

const Rules *sim_rules(const Sim *sim) {
    return &sim->rules;
}

const Nav *sim_nav(const Sim *sim) {
    return sim->ground->navs;
}

const Tilemap *sim_map(const Sim *sim) {
    return &sim->map;
}

const Armoury *sim_armoury(const Sim *sim) {
    return &sim->armoury;
}

bool sim_can_see(const Sim *sim, Vec2 from, Vec2 to) {
    return vec2_within(from, to, VIEW_RADIUS) && sight_is_clear(sim, from, to);
}

bool sim_is_carrying(const Sim *sim, EntityId soldier) {
    bool is = false;
    for (int i = 0; i < sim->objects.carried.count; i++) {
        is |= sim->objects.all[sim->objects.carried.all[i]].view.carrier == soldier;
    }
    return is;
}

int64_t sim_search_work(const Sim *sim) {
    return paths_work_done(sim);
}

int sim_path_backlog(const Sim *sim) {
    int count = 0;
    for (int desk = 0; desk < DESK_COUNT; desk++) {
        count += queues_waiting(sim, desk) + (queues_serving(sim, desk) != NOBODY);
    }
    return count;
}

BodyReport reports_on_body(const Sim *sim, int index) {
    const Body *body = &sim->bodies[index];
    BodyReport report = {.id = body_id(sim, index),
                         .kind = body->kind,
                         .team = -1,
                         .squad = -1,
                         .at = body->at,
                         .hp = body->hp};
    if (body_is_soldier(sim, index)) {
        report.unit = unit_of(sim, index);
        report.team = squad_of(sim, index)->team;
        report.squad = sim->soldiers[index].squad;
        report.facing = sim->soldiers[index].facing;
        report.state = soldier_state(sim, index);
        report.holding = sim->soldiers[index].weapon.holding;
        report.is_dead = soldier_is_dead(sim, index);
        report.carrier = sim->soldiers[index].carrier;
        bool bleeds = body->hp == 0 && squad_of(sim, index)->is_revived;
        report.bleeding =
            bleeds ? float_max(0, sim->rules.bleed_out -
                                      (float)sim->soldiers[index].bled_ticks * TICK_SECONDS)
                   : 0;
        report.bleeding = report.is_dead ? 0 : report.bleeding;
    }
    return report;
}

// The cursor goes through the bodies for the soldiers, and then on through the targets.
bool sim_next_body(const Sim *sim, int *cursor, BodyReport *report) {
    const Roll *roll = &sim->roll;
    while (*cursor < roll->body_top && sim->bodies[*cursor].kind != KIND_SOLDIER) {
        ++*cursor;
    }
    int target = *cursor - roll->body_top;
    if (target >= roll->target_count) {
        return false;
    }
    *report = reports_on_body(sim, target < 0 ? *cursor : roll->first_target + target);
    ++*cursor;
    return true;
}

bool sim_report_soldier(const Sim *sim, int squad, int rank, BodyReport *report) {
    if (rank < sim->squads[squad]->count) {
        *report = reports_on_body(sim, sim->squads[squad]->soldiers[rank]);
    }
    return rank < sim->squads[squad]->count;
}
