#include "server/sim/charges.h"

#include "server/sim/doors.h"
#include "server/sim/grenades.h"
#include "server/sim/objects/breakables.h"
#include "server/sim/outbox.h"

#define OFF_THE_FACE 0.05f

enum {
    PATIENCE_TICKS = 3 * TICKS_PER_SECOND
}; // with a friend who stays, and whom it cannot hurt

int charges_plant(Sim *sim, int soldier, int gear, const Doorway *way, const Directive *order) {
    Vec2 face = vec2_along(way->centre, way->inward, -way->half_depth - OFF_THE_FACE);
    Grenade *charge = grenades_throw(sim, soldier, gear, face);
    charge->at = face;
    charge->from = way->centre;
    charge->thrown = sim->age - 2;
    charge->lands = sim->age - 1;
    charge->goes_off = sim->age;
    charge->is_armed = true;
    charge->code = (int)order->code;
    charge->ordered = order->given;
    return (int)(charge - sim->grenades->all);
}

static bool has_a_friend_near(const Sim *sim, const Grenade *charge) {
    Nearby near = pointgrid_near(&sim->grids.soldiers, charge->at, CLEAR_OF_A_CHARGE);
    for (int i; nearby_next(&near, &i);) {
        const Body *body = &sim->bodies[i];
        if (body->hp > 0 && body->team == charge->team &&
            vec2_within(body->at, charge->at, CLEAR_OF_A_CHARGE) &&
            raycast_clear(&sim->map, charge->at, body->at)) {
            return true;
        }
    }
    return false;
}

static void fire(Sim *sim, Grenade *charge) {
    int door = doors_in_cell(sim, cell_at(charge->from));
    Doorway way;
    outbox_make_room(sim);
    if (door != NOBODY && box_within(sim->ground->doors[door].box, charge->from, 0)) {
        doors_blow_one(sim, door, charge->is_by_a_player);
    } else if (breakables_find(sim, charge->from, ~0u, &way)) {
        breakables_open(sim, &way);
    }
    Vec2 beyond = vec2_lerp(charge->at, charge->from, 2);
    charge->at = raycast_clear(&sim->map, charge->at, beyond) ? beyond : charge->at;
    charge->from = charge->to = charge->at;
    charge->is_armed = false;
}

void charges_step(Sim *sim) {
    for (Grenade *charge = sim->grenades->all; charge < sim->grenades->all + sim->grenades->top;
         charge++) {
        if (!charge->is_live || !charge->is_armed) {
            continue;
        }
        Age go = charge->code ? sim->go_given[charge->team][charge->code] : charge->ordered;
        if (!charge->is_paid || go < charge->ordered) {
            charge->goes_off = sim->age;
        } else if (sim->age >= charge->goes_off + PATIENCE_TICKS ||
                   !has_a_friend_near(sim, charge)) {
            fire(sim, charge);
        }
    }
}
