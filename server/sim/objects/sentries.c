#include "server/sim/objects/sentries.h"

#include "common/base/hash.h"
#include "common/base/text.h"
#include "server/sim/ai/lanes.h"
#include "server/sim/bullets.h"
#include "server/sim/grenades.h"
#include "server/sim/hostiles/alarm.h"
#include "server/sim/hostiles/senses.h"
#include "server/sim/objects/breakables.h"
#include "server/sim/objects/objects.h"
#include "server/sim/objects/sightings.h"
#include "server/sim/objects/waking.h"
#include "server/sim/outbox.h"
#include "server/sim/state.h"
#include "server/sim/terrain.h"

enum {
    LOOK_TICKS = TICKS_PER_SECOND / 6,
    WATCH_TICKS = 2
};

// It falls where its carrier has fallen, or has left the map.
static bool go_with_carrier(Sim *sim, int index) {
    LiveObject *live = &sim->objects.all[index];
    LevelObject *object = &sim->level.objects[index];
    int body = body_of_id(sim, live->view.carrier);
    if (body_is_alive(sim, body)) {
        level_object_move(object, live->view.at = sim->bodies[body].at);
        sightings_look(sim, index);
        if (sim_is_turn(sim, index,
                        TICKS_PER_SECOND)) { // for those who have not the carrier in view
            objects_note_carried(sim, index);
        }
    } else if (live->view.carrier) {
        sim_carry_object(sim, index, 0, &(Error){0});
        outbox_make_room(sim);
        sim_emit(sim, (Event){EVENT_DROPPED, .on = live->view.id, .at = object->at,
                              .subject = object->name,
                              .hidden_from = sightings_hidden_from(sim, index)});
    }
    return live->is_carried = live->view.carrier;
}

static bool has_line_to(const Sim *sim, const Party *party, Vec2 at) {
    Box outline = sightings_outline(sim, at);
    for (int i = 0; i < party->count; i++) {
        Vec2 from = sim->bodies[party->soldiers[i]].at;
        Vec2 face = box_nearest(outline, from);
        if (vec2_within(from, face, VIEW_RADIUS) &&
            raycast_clear(&sim->map, from, vec2_along(face, vec2_direction(face, from), 0.02f))) {
            return true;
        }
    }
    return false;
}

// A squad that has not moved, among things that have not, sees nothing new.
static void look_round(Sim *sim, int number) {
    Squad *squad = sim->squads[number];
    int side = squad_team(sim, number);
    Party party = party_of(squad, squad_standing(sim, squad));
    uint64_t outlook = hash_word(hash_word(HASH_START, sim->objects.version), sim->door_swings);
    Box spread = {{INFINITY, INFINITY}, {0, 0}};
    for (int i = 0; i < party.count; i++) {
        Vec2 at = sim->bodies[party.soldiers[i]].at;
        outlook = hash_int(hash_vec2(outlook, at),
                           sim->bodies[party.soldiers[i]].stance & STANCE_PEEKING);
        spread = box_with(spread, at);
    }
    if (party.count == 0 || outlook == squad->outlook) {
        return;
    }
    squad->outlook = outlook;
    Nearby near = pointgrid_around(&sim->objects.notable, spread.low, spread.high, VIEW_RADIUS);
    for (int i; nearby_next(&near, &i);) {
        const LiveObject *live = &sim->objects.all[i];
        if (live->unaware >> side & 1) {
            sightings_look(sim, i);
        }
        if (!live->is_awake && live->view.id && live->traits.side != NOBODY &&
            sides_are_enemies(side, live->traits.side) && has_line_to(sim, &party, live->view.at)) {
            waking_wake(sim, i);
        }
    }
}

void sentries_look(Sim *sim) {
    IndexList *carried = &sim->objects.carried;
    for (int i = carried->count - 1; i >= 0; i--) {
        if (!go_with_carrier(sim, carried->all[i])) {
            carried->all[i] = carried->all[--carried->count];
        }
    }
    objects_index(sim);
    for (int i = 0; sim->objects.notable.count > 0 && i < sim->roll.squad_count; i++) {
        int number = sim->roll.squad_numbers[i];
        Sides own = 1u << squad_team(sim, number);
        if ((sim->age <= 1 || sim_is_turn(sim, number, LOOK_TICKS)) &&
            ((own & sim->roll.player_sides) || (sim->objects.owners & ~own))) {
            look_round(sim, number);
        }
    }
    waking_step(sim);
}

static int nearest_in_sight(const Sim *sim, const LiveObject *live) {
    const Traits *traits = &live->traits;
    Vec2 facing = vec2_is_zero(traits->facing) ? vec2(1, 0) : traits->facing;
    float least_cosine =
        traits->field_of_view < 360 ? vec2_from_degrees(traits->field_of_view / 2).x : -2;
    float least = traits->sight;
    int nearest = NOBODY;
    Nearby near = pointgrid_near(&sim->grids.soldiers, live->view.at, traits->sight);
    for (int i; nearby_next(&near, &i);) {
        const Body *body = &sim->bodies[i];
        float distance = vec2_distance(live->view.at, body->at);
        if (body->hp > 0 && sides_are_enemies(body->team, traits->side) && distance <= least &&
            (distance <= sim->rules.dark_sight || !(body->stance & STANCE_IN_DARK)) &&
            vec2_dot(facing, vec2_sub(body->at, live->view.at)) >= least_cosine * distance &&
            sight_is_clear(sim, sightings_face(sim, live->view.at, body->at), body->at)) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

static void spot(Sim *sim, int index, int enemy) {
    LiveObject *live = &sim->objects.all[index];
    const LevelObject *object = &sim->level.objects[index];
    Event event = {EVENT_SPOTTED,
                   .by = live->view.id,
                   .on = body_id(sim, enemy),
                   .squad = (uint32_t)sim->soldiers[enemy].squad,
                   .at = object->at,
                   .subject = object->name,
                   .by_hidden_from = sightings_hidden_from(sim, index)};
    Age aimed = sim->age + ticks_from_seconds(sim->rules.hostile_reaction);
    live->ready = aimed > live->ready ? aimed : live->ready;
    outbox_make_room(sim);
    sim_emit(sim, event);
    if (level_object_text(object, "alarm")) {
        sim_emit(sim, (Event){EVENT_ALARM, .by = event.by, .squad = EVERYONE, .at = event.at,
                              .by_hidden_from = event.by_hidden_from});
        senses_make_noise(sim, (Circle){object->at, sim->rules.alarm_range}, sim->bodies[enemy].at);
        sim_set_alarm(sim, true);
    }
    if (level_object_text(object, "alarm") && !squad_of(sim, enemy)->is_guest) {
        sim_request(sim, (Request){REQUEST_ALARM, NOBODY, .object = index});
    }
}

static void fire(Sim *sim, int index, int enemy) {
    LiveObject *live = &sim->objects.all[index];
    const Gear *gun = &sim->armoury.gear[live->traits.weapon];
    const Body *foe = &sim->bodies[enemy];
    Body muzzle = {sightings_face(sim, live->view.at, foe->at), .team = (uint8_t)live->traits.side};
    Vec2 aim = vec2_along(foe->at, foe->velocity, vec2_distance(muzzle.at, foe->at) / gun->speed);
    if (sim->age >= live->ready && bullets_have_room(sim) &&
        lane_check_from(sim, &muzzle, gun, aim) == HOLD_NONE) {
        live->ready = sim->age + ticks_from_seconds(gun->reload);
        outbox_make_room(sim);
        bullets_fire(sim,
                     &(Shooter){live->view.id, EVERYONE, muzzle.team, live->traits.weapon,
                                muzzle.at, vec2_direction(muzzle.at, aim),
                                sightings_hidden_from(sim, index)},
                     enemy, aim);
    }
}

static void go_off(Sim *sim, int index, int enemy) {
    const LiveObject *live = &sim->objects.all[index];
    Vec2 at = sightings_face(sim, live->view.at, sim->bodies[enemy].at);
    if (grenades_have_room(sim)) {
        grenades_add(sim, (Grenade){.gear = live->traits.weapon,
                                    .squad = EVERYONE,
                                    .team = live->traits.side,
                                    .by = live->view.id,
                                    .from = at,
                                    .to = at,
                                    .at = at,
                                    .thrown = sim->age - 1,
                                    .lands = sim->age,
                                    .goes_off = sim->age});
        objects_wound(sim, index, (Event){.squad = EVERYONE, .amount = UINT32_MAX});
    }
}

void sentries_fight(Sim *sim) {
    for (int i = 0; i < sim->objects.awake.count; i++) {
        int index = sim->objects.awake.all[i];
        LiveObject *live = &sim->objects.all[index];
        if (live->view.sight == 0 || !(live->sees_enemy || sim_is_turn(sim, index, WATCH_TICKS))) {
            continue;
        }
        int enemy = nearest_in_sight(sim, live);
        if (enemy != NOBODY && !live->sees_enemy) {
            spot(sim, index, enemy);
        }
        live->sees_enemy = enemy != NOBODY;
        if (enemy != NOBODY && live->traits.weapon != NO_GEAR) {
            (sim->armoury.gear[live->traits.weapon].kind == GEAR_GUN ? fire : go_off)(sim, index,
                                                                                      enemy);
        }
    }
}

static void feel_blast(Sim *sim, Event blast) {
    const Gear *gear = &sim->armoury.gear[blast.gear];
    Nearby near = pointgrid_near(&sim->objects.notable, blast.at, gear->radius + MAX_DOOR_SIDE / 2);
    for (int i; gear->kind == GEAR_EXPLOSIVE && nearby_next(&near, &i);) {
        LiveObject *live = &sim->objects.all[i];
        Vec2 at = sightings_face(sim, live->view.at, blast.at);
        if (sim->level.objects[i].family == FAMILY_BREAKABLE) {
            breakables_feel_blast(sim, i, (Circle){blast.at, gear->radius});
        } else if (live->view.hp > 0 && !live->traits.is_hidden &&
                   live->traits.side != (int)blast.number && nearby_is_at(&near, live->view.at) &&
                   grenades_would_reach(sim, gear, blast.at, at, 0)) {
            outbox_make_room(sim);
            sim_emit(
                sim,
                (Event){EVENT_HIT, .by = blast.by, .on = live->view.id, .squad = blast.squad,
                        .amount = (uint32_t)int_max(
                            1, round_to_int(gear->damage * grenades_share(gear, blast.at, at))),
                        .gear = blast.gear, .at = live->view.at,
                        .hidden_from = sightings_hidden_from(sim, i)});
        }
    }
}

// A blast adds its hits to the list that is being gone through.
void sentries_feel(Sim *sim) {
    for (int i = 0; sim->objects.notable.count > 0 && i < sim->outbox.event_count; i++) {
        Event event = sim->outbox.events[i];
        if (event.type == EVENT_BLAST) {
            feel_blast(sim, event);
        } else if (event.type == EVENT_HIT && object_of_id(sim, event.on) != NOBODY) {
            objects_wound(sim, object_of_id(sim, event.on), event);
        }
    }
}

void sentries_follow_terrain(Sim *sim) {
    objects_index(sim);
    for (int i = 0; sim->objects.pickup_count > 0 && i < sim->outbox.update_count; i++) {
        MapUpdate update = sim->outbox.updates[i];
        const ChangedTile *changed =
            update.kind == UPDATE_TILE ? &sim->terrain.tiles[update.index] : NULL;
        Nearby near = changed ? pointgrid_near(&sim->objects.usable,
                                               tilemap_centre(&sim->map, changed->x, changed->y),
                                               sim->map.tile_size)
                              : (Nearby){.last_row = -1};
        for (int index; nearby_next(&near, &index);) {
            const LevelObject *object = &sim->level.objects[index];
            Vec2 floor;
            if (object->family == FAMILY_PICKUP &&
                !tile_is_floor(tilemap_at(&sim->ground->map, object->at)) &&
                nav_snap(sim->ground->navs, object->at, &floor)) {
                LevelObject moved = level_object_copy(object);
                level_object_move(&moved, floor);
                sim_change_object(sim, index, moved, &(Error){0});
            }
        }
    }
}
