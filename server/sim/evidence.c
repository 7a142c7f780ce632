#include "server/sim/evidence.h"

#include <string.h>

void evidence_forget(Sim *sim, int index) {
    memmove(sim->evidence + index, sim->evidence + index + 1,
            (size_t)(--sim->evidence_count - index) * sizeof *sim->evidence);
}

void evidence_leave(Sim *sim, Evidence evidence) {
    if (sim->rules.clue_range == 0) {
        return;
    }
    for (int i = sim->evidence_count - 1; i >= 0; i--) {
        if (sim->evidence[i].subject == evidence.subject ||
            (i == 0 && sim->evidence_count == MAX_EVIDENCE)) {
            evidence_forget(sim, i);
        }
    }
    sim->evidence[sim->evidence_count++] = evidence;
}

static bool is_still_amiss(const Sim *sim, Evidence *evidence) {
    EntityId id = (EntityId)evidence->subject;
    if (evidence->kind == EVIDENCE_DOOR) {
        return tilemap_at(&sim->map, evidence->at) != TILE_WALL;
    }
    if (evidence->kind == EVIDENCE_LAMP) {
        return object_of_id(sim, id) == NOBODY ||
               !sim->objects.all[object_of_id(sim, id)].view.is_lit;
    }
    int body = body_of_id(sim, id);
    evidence->at = body == NOBODY ? evidence->at : sim->bodies[body].at;
    return body != NOBODY && !body_is_alive(sim, body);
}

void evidence_review(Sim *sim) {
    for (int i = sim->evidence_count - 1; i >= 0; i--) {
        if (!is_still_amiss(sim, &sim->evidence[i])) {
            evidence_forget(sim, i);
        }
    }
}
