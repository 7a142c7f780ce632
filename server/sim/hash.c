#include "server/sim/hash.h"

#include "common/base/hash.h"
#include "server/sim/ai/paths.h"
#include "server/sim/ai/queues.h"
#include "server/sim/bullets.h"
#include "server/sim/doors.h"
#include "server/sim/grenades.h"
#include "server/sim/hostiles/camps.h"
#include "server/sim/objects/objects.h"

static uint64_t hash_ages(uint64_t hash, Age first, Age second) {
    return hash_word(hash_word(hash, (uint32_t)first), (uint32_t)second);
}

static uint64_t hash_body(uint64_t hash, const Body *body) {
    hash = hash_vec2(hash_vec2(hash_vec2(hash, body->at), body->velocity), body->heading);
    hash = hash_int(hash_int(hash_int(hash, body->hp), body->kind << 8 | body->unit),
                    body->generation);
    return hash_word(hash_int(hash_int(hash, body->incoming), body->stance << 8 | body->team),
                     body->seen_by);
}

static uint64_t hash_walk(uint64_t hash, const Walk *walk, const Route *route) {
    hash = hash_vec2(hash_vec2(hash_int(hash, (int)walk->motion), walk->goal), walk->slot);
    hash = hash_int(hash_int(hash_int(hash, walk->turn.passage), walk->detour.side),
                    walk->headway.stalls);
    hash = hash_word(hash, (uint32_t)walk->stride.last);
    for (int leg = walk->leg; walk->has_route && leg < route->count; leg++) {
        hash = hash_vec2(hash, route->points[leg].at);
    }
    return hash;
}

static uint64_t hash_soldier(uint64_t hash, const Soldier *soldier) {
    const Weapon *weapon = &soldier->weapon;
    hash = hash_vec2(hash_vec2(hash, soldier->facing), soldier->post);
    hash = hash_int(hash_int(hash_int(hash, soldier->task), soldier->holds_ground),
                    (int)soldier->request);
    hash =
        hash_int(hash_int(hash_int(hash, weapon->forbidden), weapon->foe), soldier->helped_ticks);
    hash =
        hash_int(hash_int(hash_int(hash, weapon->fired), weapon->fired_in_burst), weapon->aimed_at);
    hash = hash_ages(hash, soldier->nerve.stunned_until, soldier->nerve.pinned_until);
    hash = hash_ages(hash_word(hash_int(hash, soldier->bled_ticks), soldier->burden),
                     soldier->nerve.flinches_until, soldier->call_began);
    return hash_ages(hash_ages(hash, weapon->ready, weapon->next_look), soldier->yield.until,
                     soldier->busy_until);
}

static uint64_t hash_order(uint64_t hash, const Directive *order) {
    hash = hash_word(hash_word(hash_int(hash, (int)order->kind), order->choice), order->members);
    hash = hash_word(hash, order->fallen);
    hash = hash_word(hash_word(hash_word(hash, order->code), order->subject), order->count);
    return hash_text(hash_vec2(hash_vec2(hash, order->vector), order->facing), order->item);
}

static uint64_t hash_squad(uint64_t hash, const Squad *squad) {
    hash = hash_int(hash_int(hash_vec2(hash, squad->home), (int)squad->shape), squad->wiped_ticks);
    for (const Task *task = squad->tasks; task < squad->tasks + squad->task_top; task++) {
        hash =
            hash_int(hash_int(hash_order(hash, &task->order), task->quarry), task->barrier_count);
        hash = hash_ages(hash_int(hash, task->keeps_places + task->is_ready), task->lapses,
                         task->tends_until);
    }
    hash = hash_word(hash_int(hash_float(hash, squad->suspicion), squad->modifiers.count),
                     (uint32_t)squad->labour.ends);
    for (int i = 0; i < squad->queued; i++) {
        hash = hash_order(hash, &squad->queue[i]);
    }
    return hash_order(hash_order(hash, &squad->unfinished), &squad->last_move);
}

uint64_t sim_hash(const Sim *sim) {
    uint64_t hash = hash_word(hash_word(HASH_START, sim->clock.tick), (uint32_t)sim->seed);
    for (int i = 0; i < sim->roll.body_top; i++) {
        hash = hash_body(hash, &sim->bodies[i]);
        if (sim->bodies[i].kind == KIND_SOLDIER) {
            hash = hash_walk(hash_soldier(hash, &sim->soldiers[i]), &sim->soldiers[i].walk,
                             &sim->routes[i]);
        }
    }
    for (int i = 0; i < sim->roll.squad_count; i++) {
        hash = hash_squad(hash_int(hash, sim->roll.squad_numbers[i]),
                          sim->squads[sim->roll.squad_numbers[i]]);
    }
    hash = hash_word(queues_hash(sim, hash), (uint32_t)paths_work_done(sim));
    hash = objects_hash(
        sim, doors_hash(sim, grenades_hash(sim, hash_int(hash, sim->terrain.tile_count))));
    hash = hash_word(hash_int(hash, sim->evidence_count), (uint32_t)sim->alarm.raised_until);
    return camps_hash(sim, bullets_hash(sim, hash_int(hash, sim->next_spawn)));
}
