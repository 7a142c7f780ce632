#include "server/sim/grenades.h"

#include "common/base/hash.h"
#include "common/base/text.h"
#include "server/sim/doors.h"
#include "server/sim/fog.h"
#include "server/sim/harm.h"
#include "server/sim/outbox.h"
#include "server/sim/state.h"

#define DAMAGE_AT_THE_EDGE 0.3f // as shares of what it does at the centre
#define STUN_AT_THE_EDGE 0.6f
#define DOORS_BLOWN_WITHIN 0.5f  // of its radius
#define CHARGE_HURTS_WITHIN 0.3f // likewise
#define ARC 0.2f                 // its height, for each unit of its length

enum {
    SPREADING_TICKS = TICKS_PER_SECOND / 2, // of a cloud
    CLEARING_TICKS = 3 * TICKS_PER_SECOND / 2,
};

void grenades_open(Sim *sim) {
    sim->grenades = ALLOC(struct Grenades, 1);
}

void grenades_clear(Sim *sim) {
    for (int i = 0; i < sim->grenades->top; i++) {
        sim->grenades->all[i].is_live = false;
    }
    sim->cloud_count = 0;
}

void grenades_close(Sim *sim) {
    free(sim->grenades);
}

uint64_t grenades_hash(const Sim *sim, uint64_t hash) {
    for (int i = 0; i < sim->grenades->top; i++) {
        const Grenade *grenade = &sim->grenades->all[i];
        hash = hash_int(hash_int(hash_vec2(hash, grenade->to), grenade->gear),
                        grenade->is_paid + 2 * grenade->is_armed);
        hash = hash_word(hash_int(hash, grenade->is_live), (uint32_t)grenade->goes_off);
    }
    return hash;
}

int grenades_in_stock(const Sim *sim, int squad, int gear) {
    int count = squad_carries(sim->squads[squad], sim->armoury.gear[gear].name);
    for (int i = 0; i < sim->grenades->top; i++) {
        const Grenade *grenade = &sim->grenades->all[i];
        count -= grenade->is_live && !grenade->is_paid && grenade->squad == squad &&
                 grenade->gear == gear;
    }
    return count;
}

// MAX_MAP_GRENADES if there is none.
static int free_place(const Sim *sim) {
    int place = 0;
    while (place < sim->grenades->top && sim->grenades->all[place].is_live) {
        place++;
    }
    return place;
}

bool grenades_have_room(const Sim *sim) {
    return free_place(sim) < MAX_MAP_GRENADES;
}

bool grenades_are_pending(const Sim *sim, int squad) {
    for (int i = 0; i < sim->grenades->top; i++) {
        const Grenade *grenade = &sim->grenades->all[i];
        if (grenade->is_live && grenade->squad == squad && !grenade->clears && !grenade->is_armed) {
            return true;
        }
    }
    return false;
}

// Those that no player has keep their own stock, and pay at once.
static void spend_own(Sim *sim, int squad, const char *item) {
    Inventory *carried = (Inventory *)sim->squads[squad]->inventory;
    inventory_set(carried, item, inventory_count(carried, item) - 1);
}

static void tell(Sim *sim, EventType type, const Grenade *grenade) {
    sim_emit(sim,
             (Event){type, .by = grenade->by, .squad = (uint32_t)grenade->squad,
                     .gear = (uint32_t)grenade->gear, .at = grenade->at,
                     .number = (uint32_t)grenade->team, .hidden_from = (Sides)~grenade->seen_by,
                     .subject = sim->armoury.gear[grenade->gear].name});
}

Grenade *grenades_throw(Sim *sim, int soldier, int gear, Vec2 to) {
    const Gear *sort = &sim->armoury.gear[gear];
    int place = free_place(sim);
    int squad = sim->soldiers[soldier].squad;
    Vec2 from = sim->bodies[soldier].at;
    Age lands = sim->age + 1 + ticks_from_seconds(vec2_distance(from, to) / sort->speed);
    Grenade *grenade = &sim->grenades->all[place];
    *grenade = (Grenade){.is_live = true,
                         .is_paid = squad_is_camp(sim, squad),
                         .generation = (uint16_t)((grenade->generation + 1) & MAX_GENERATION),
                         .gear = gear,
                         .squad = squad,
                         .team = sim->bodies[soldier].team,
                         .by = body_id(sim, soldier),
                         .is_by_a_player = !squad_is_camp(sim, squad),
                         .from = from,
                         .to = to,
                         .at = from,
                         .thrown = sim->age,
                         .lands = lands,
                         .goes_off = lands + ticks_from_seconds(sort->fuse)};
    sim->grenades->top = int_max(sim->grenades->top, place + 1);
    sim->grenades->explosives += sort->kind == GEAR_EXPLOSIVE;
    tell(sim, EVENT_THROWN, grenade);
    if (grenade->is_paid) {
        spend_own(sim, squad, sort->name);
    }
    if (!grenade->is_paid) {
        Request request = {REQUEST_THROW, squad,
                           .grenade = grenade->generation * MAX_MAP_GRENADES + place};
        TEXT_COPY(request.item, sort->name);
        sim_request(sim, request);
    }
    return grenade;
}

void grenades_add(Sim *sim, Grenade grenade) {
    int place = free_place(sim);
    grenade.is_live = grenade.is_paid = true;
    grenade.generation = (uint16_t)((sim->grenades->all[place].generation + 1) & MAX_GENERATION);
    sim->grenades->all[place] = grenade;
    sim->grenades->top = int_max(sim->grenades->top, place + 1);
}

void sim_settle_throw(Sim *sim, int number, bool is_paid) {
    Grenade *grenade = &sim->grenades->all[number % MAX_MAP_GRENADES];
    if (grenade->is_live && !grenade->is_paid && grenade->generation == number / MAX_MAP_GRENADES) {
        grenade->is_live = grenade->is_paid = is_paid;
    }
}

bool grenades_would_reach(const Sim *sim, const Gear *gear, Vec2 blast, Vec2 at, float margin) {
    return vec2_within(blast, at, gear->radius + margin) && raycast_clear(&sim->map, blast, at);
}

float grenades_share(const Gear *gear, Vec2 blast, Vec2 at) {
    return 1 - vec2_distance(blast, at) / gear->radius * (1 - DAMAGE_AT_THE_EDGE);
}

static float share_flown(const Sim *sim, const Grenade *grenade) {
    return float_min(1, (float)(sim->age - grenade->thrown) /
                            (float)(grenade->lands - grenade->thrown));
}

float grenades_height(const Sim *sim, const Grenade *grenade) {
    if (grenade->clears) {
        float risen = (float)(sim->age - grenade->goes_off + 1) / (float)SPREADING_TICKS;
        return float_min(
            1, float_min(risen, (float)(grenade->clears - sim->age) / (float)CLEARING_TICKS));
    }
    float flown = share_flown(sim, grenade);
    return 4 * ARC * vec2_distance(grenade->from, grenade->to) * flown * (1 - flown);
}

// A door may have been shut since it was thrown.
static void fly(const Sim *sim, Grenade *grenade) {
    Vec2 next = vec2_lerp(grenade->from, grenade->to, share_flown(sim, grenade));
    if (raycast_clear(&sim->map, grenade->at, next)) {
        grenade->at = next;
    } else {
        grenade->from = grenade->to = grenade->at;
    }
}

static void strike(Sim *sim, const Grenade *grenade, const PointGrid *grid) {
    const Gear *gear = &sim->armoury.gear[grenade->gear];
    Nearby near = pointgrid_near(grid, grenade->at, gear->radius);
    for (int i; nearby_next(&near, &i);) {
        const Body *body = &sim->bodies[i];
        if (body->hp == 0 || body->team == grenade->team || body->kind == KIND_OBJECT ||
            !grenades_would_reach(sim, gear, grenade->at, body->at, 0)) {
            continue;
        }
        float out = vec2_distance(grenade->at, body->at) / gear->radius;
        if (gear->kind != GEAR_EXPLOSIVE && body_is_soldier(sim, i)) {
            harm_stun(sim, i, gear->lasts * (1 - out * (1 - STUN_AT_THE_EDGE)));
        }
        if (gear->kind == GEAR_EXPLOSIVE ||
            (gear->kind == GEAR_CHARGE && out < CHARGE_HURTS_WITHIN)) {
            harm_deal(sim, i,
                      (Event){.by = grenade->by,
                              .squad = (uint32_t)grenade->squad,
                              .gear = (uint32_t)grenade->gear},
                      grenades_share(gear, grenade->at, body->at));
        }
    }
}

static void go_off(Sim *sim, Grenade *grenade) {
    const Gear *gear = &sim->armoury.gear[grenade->gear];
    tell(sim, EVENT_BLAST, grenade);
    if (gear->kind == GEAR_SMOKE) {
        grenade->goes_off = sim->age;
        grenade->clears = sim->age + ticks_from_seconds(gear->lasts);
        return;
    }
    grenade->is_live = false;
    strike(sim, grenade, &sim->grids.soldiers);
    strike(sim, grenade, &sim->grids.targets);
    if (gear->kind == GEAR_EXPLOSIVE) {
        doors_blow(sim, (Circle){grenade->at, DOORS_BLOWN_WITHIN * gear->radius},
                   grenade->is_by_a_player);
    }
}

static void take_stock(Sim *sim) {
    struct Grenades *grenades = sim->grenades;
    int top = 0;
    grenades->explosives = sim->cloud_count = 0;
    for (int i = 0; i < grenades->top; i++) {
        const Grenade *grenade = &grenades->all[i];
        const Gear *gear = &sim->armoury.gear[grenade->gear];
        top = grenade->is_live ? i + 1 : top;
        grenades->explosives += grenade->is_live && gear->kind == GEAR_EXPLOSIVE;
        if (grenade->is_live && grenade->clears) {
            float spread = (float)(sim->age - grenade->goes_off + 1) / (float)SPREADING_TICKS;
            sim->clouds[sim->cloud_count++] =
                (Circle){grenade->at, gear->radius * float_min(spread, 1)};
        }
    }
    grenades->top = top;
}

void grenades_step(Sim *sim) {
    int blasts = 0;
    for (int i = 0; i < sim->grenades->top; i++) {
        Grenade *grenade = &sim->grenades->all[i];
        if (!grenade->is_live) {
            continue;
        }
        if (sim->age <= grenade->lands) {
            fly(sim, grenade);
        }
        Vec2 half = grenade->clears ? vec2(1, 1) : vec2(0, 0);
        Sides own = (Sides)(1 << grenade->team);
        grenade->seen_by =
            own |
            fog_sides_seeing(sim, (Box){vec2_sub(grenade->at, half), vec2_add(grenade->at, half)},
                             (Sides)~own);
        if (grenade->clears) {
            grenade->is_live = sim->age < grenade->clears;
        } else if (grenade->is_paid && !grenade->is_armed && sim->age >= grenade->goes_off &&
                   blasts++ < BLASTS_A_TICK) {
            go_off(sim, grenade);
        }
    }
    take_stock(sim);
}
