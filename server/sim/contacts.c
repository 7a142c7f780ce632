#include "server/sim/contacts.h"

#include <string.h>

#define THROUGH_WALLS 0.5f

enum {
    NOISE_TICKS = 3 * TICKS_PER_SECOND,
    LAST_SEEN_TICKS = 5 * TICKS_PER_SECOND,
};

bool contacts_carries(const Sim *sim, Circle noise, Vec2 ear) {
    return vec2_within(ear, noise.at, THROUGH_WALLS * noise.radius) ||
           (vec2_within(ear, noise.at, noise.radius) && raycast_clear(&sim->map, ear, noise.at));
}

static void forget(Sim *sim, int index) {
    memmove(sim->contacts + index, sim->contacts + index + 1,
            (size_t)(--sim->contact_count - index) * sizeof *sim->contacts);
    sim->contacts_version++;
}

// The same noise in the same place only makes its mark last.
static void give(Sim *sim, GivenContact given) {
    for (GivenContact *old = sim->contacts; old < sim->contacts + sim->contact_count; old++) {
        if (old->side == given.side && old->contact.kind == given.contact.kind &&
            old->last_seen == given.last_seen &&
            vec2_within(old->contact.at, given.contact.at, 0)) {
            old->ends = given.ends;
            return;
        }
    }
    if (sim->contact_count == MAX_MAP_CONTACTS) {
        forget(sim, 0);
    }
    sim->contacts[sim->contact_count++] = given;
    sim->contacts_version++;
}

void contacts_make_noise(Sim *sim, ContactKind kind, Circle noise, Sides among) {
    Sides left = noise.radius > 0 ? among & sim->roll.player_sides : 0;
    if (!left) {
        return;
    }
    Vec2 rough =
        vec2_scale(cell_centre(cell_at(vec2_scale(noise.at, 1.0f / CONTACT_CELL))), CONTACT_CELL);
    Nearby near = pointgrid_near(&sim->grids.soldiers, noise.at, noise.radius);
    for (int i; left && nearby_next(&near, &i);) {
        const Body *body = &sim->bodies[i];
        if (body->hp > 0 && (left >> body->team & 1) && contacts_carries(sim, noise, body->at)) {
            left &= ~(1u << body->team);
            give(sim, (GivenContact){{rough, kind}, body->team, .ends = sim->age + NOISE_TICKS});
        }
    }
}

void contacts_lose_sight(Sim *sim, int soldier, Vec2 at, Sides sides) {
    Vec2 shown = position_from_steps(position_to_steps(at.x), position_to_steps(at.y));
    for (; sides; sides &= sides - 1) {
        give(sim, (GivenContact){{shown, CONTACT_LAST_SEEN},
                                 __builtin_ctz(sides),
                                 body_id(sim, soldier),
                                 sim->age + LAST_SEEN_TICKS});
    }
}

void contacts_step(Sim *sim) {
    for (int i = sim->contact_count - 1; i >= 0; i--) {
        const GivenContact *given = &sim->contacts[i];
        int body = given->last_seen ? body_of_id(sim, given->last_seen) : NOBODY;
        if (sim->age >= given->ends ||
            (body != NOBODY && sim->bodies[body].seen_by >> given->side & 1)) {
            forget(sim, i);
        }
    }
    for (const Event *event = sim->outbox.events;
         event != END_OF(sim->outbox.events, sim->outbox.event_count); event++) {
        if (event->type == EVENT_SHOT) {
            contacts_make_noise(sim, CONTACT_SHOT,
                                (Circle){event->at, sim->armoury.gear[event->gear].noise},
                                event->by_hidden_from);
        }
    }
}
