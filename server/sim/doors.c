#include "server/sim/doors.h"

#include "common/base/hash.h"
#include "server/sim/fog.h"
#include "server/sim/outbox.h"
#include <string.h>

typedef struct Leaf {
    uint8_t state; // OBJECT_READY while it is shut, whether or not it is locked
    uint8_t known[MAX_TEAMS];
    Sides unaware; // of its last swing
} Leaf;

struct Doors {
    Leaf *leaves;
    int *changed, changed_count;
    int *area_scratch, area_room;
};

static const LevelObject *object_of(const Sim *sim, int door) {
    return &sim->level.objects[sim->ground->doors[door].object];
}

static const char *key_of(const Sim *sim, int door) {
    return sim->level.objects[sim->ground->doors[door].object].key;
}

bool doors_is_shut(const Sim *sim, int door) {
    return sim->doors->leaves[door].state == OBJECT_READY;
}

static void draw_shut_doors(Sim *sim, Box box) {
    Nearby near = doors_around(sim, box.low, box.high, 0);
    for (int door; nearby_next(&near, &door);) {
        if (doors_is_shut(sim, door)) {
            tilemap_set_door(&sim->map, &sim->ground->map, sim->ground->doors[door].tiles, true);
        }
    }
    sim->door_swings++;
}

// Two doors may share a tile.
static void set_state(Sim *sim, int door, ObjectState state) {
    sim->doors->leaves[door].state = (uint8_t)state;
    tilemap_set_door(&sim->map, &sim->ground->map, sim->ground->doors[door].tiles, false);
    draw_shut_doors(sim, sim->ground->doors[door].box);
}

void doors_follow_ground(Sim *sim, Box changed) {
    const Ground *ground = sim->ground;
    sim->map = sim->map.has_doors ? sim->map : ground->map;
    for (int size = 0; size < ground->size_count; size++) {
        sim->navs[size] = ground->navs[size];
        sim->navs[size].map = &sim->map;
        if (locks_area_count(&ground->navs[size]) > sim->doors->area_room) {
            sim->doors->area_room = 2 * locks_area_count(&ground->navs[size]);
            RESIZE(sim->doors->area_scratch, 0, sim->doors->area_room);
        }
    }
    draw_shut_doors(sim, changed);
}

void doors_begin(Sim *sim) {
    const Ground *ground = sim->ground;
    TileBox *boxes = ALLOC(TileBox, ground->door_count);
    for (int i = 0; i < ground->door_count; i++) {
        boxes[i] = ground->doors[i].tiles;
    }
    sim->map = ground->door_count > 0 ? tilemap_with_doors(&ground->map, boxes, ground->door_count)
                                      : ground->map;
    struct Doors *doors = sim->doors = ALLOC(struct Doors, 1);
    doors->leaves = ALLOC(Leaf, ground->door_count);
    doors->changed = ALLOC(int, ground->door_count);
    doors_reset(sim);
    doors_follow_ground(sim, (Box){0});
    free(boxes);
}

void doors_unshare(Sim *sim) {
    struct Doors *doors = UNSHARE(sim->doors, 1, 1);
    UNSHARE(doors->leaves, sim->ground->door_count, sim->ground->door_count);
    UNSHARE(doors->changed, doors->changed_count, sim->ground->door_count);
    UNSHARE(doors->area_scratch, 0, doors->area_room);
    if (sim->map.has_doors) {
        tilemap_unshare(&sim->map);
    }
    for (int size = 0; size < sim->ground->size_count; size++) {
        sim->navs[size].map = &sim->map;
    }
}

void doors_end(Sim *sim) {
    if (sim->map.has_doors) {
        tilemap_free(&sim->map);
    }
    FREE_ALL(sim->doors->leaves, sim->doors->changed, sim->doors->area_scratch, sim->doors);
}

ObjectState doors_leaf(const Sim *sim, int door) {
    return (ObjectState)sim->doors->leaves[door].state;
}

void doors_put(Sim *sim, int door, ObjectState leaf) {
    set_state(sim, door, leaf);
    memset(sim->doors->leaves[door].known, (int)leaf, sizeof sim->doors->leaves[door].known);
    sim->doors->leaves[door].unaware = 0;
}

void doors_reset(Sim *sim) {
    for (int i = 0; i < sim->ground->door_count; i++) {
        doors_put(sim, i,
                  level_object_switch(object_of(sim, i), "open", false) ? OBJECT_OPEN
                                                                        : OBJECT_READY);
    }
}

uint64_t doors_hash(const Sim *sim, uint64_t hash) {
    for (int i = 0; i < sim->ground->door_count; i++) {
        hash = hash_int(hash, sim->doors->leaves[i].state);
    }
    return hash;
}

int doors_of_object(const Sim *sim, int object) {
    bool is_baked = sim->level.objects[object].family == FAMILY_DOOR &&
                    object < sim->ground->level.object_count;
    return is_baked ? sim->ground->doors_by_object[object] - 1 : NOBODY;
}

int doors_in_cell(const Sim *sim, Cell cell) {
    Vec2 centre = cell_centre(cell);
    int nearest = NOBODY;
    float least = INFINITY;
    Nearby near = doors_around(sim, centre, centre, 1);
    for (int door; nearby_next(&near, &door);) {
        Box box = sim->ground->doors[door].box;
        Vec2 gap = vec2_sub(box_nearest(box, centre), centre);
        float distance = vec2_distance(box_centre(box), centre);
        if (float_max(fabsf(gap.x), fabsf(gap.y)) < 0.49f && distance < least) {
            nearest = door;
            least = distance;
        }
    }
    return nearest;
}

static ObjectState with_lock(const Sim *sim, int door, const Inventory *inventory, uint8_t state) {
    const Door *frame = &sim->ground->doors[door];
    bool is_locked = state == OBJECT_READY &&
                     (sim->objects.all[frame->object].is_barred ||
                      !condition_holds(sim->flags, inventory, sim->level.name, frame->requires));
    return is_locked ? OBJECT_LOCKED : (ObjectState)state;
}

ObjectState doors_state(const Sim *sim, int door) {
    return with_lock(sim, door, NULL, sim->doors->leaves[door].state);
}

ObjectState doors_lock(const Sim *sim, int door) {
    return with_lock(sim, door, NULL, OBJECT_READY);
}

ObjectState doors_leaf_as_known(const Sim *sim, int door, int side) {
    return (ObjectState)sim->doors->leaves[door].known[side];
}

void doors_be_seen(Sim *sim) {
    struct Doors *doors = sim->doors;
    doors->changed_count = 0;
    for (int i = 0; i < sim->ground->door_count; i++) {
        Leaf *leaf = &doors->leaves[i];
        Sides learners = leaf->unaware & sim->roll.player_sides
                             ? fog_sides_seeing(sim, sim->ground->doors[i].box, leaf->unaware)
                             : 0;
        for (int side = 0; learners >> side; side++) {
            leaf->known[side] = learners >> side & 1 ? leaf->state : leaf->known[side];
        }
        leaf->unaware &= (Sides)~learners;
        if (learners) {
            doors->changed[doors->changed_count++] = sim->ground->doors[i].object;
        }
    }
}

const int *doors_changed(const Sim *sim, int *count) {
    *count = sim->doors->changed_count;
    return sim->doors->changed;
}

bool doors_let_through(const Sim *sim, int door, int squad) {
    const char *needs = sim->ground->doors[door].needs;
    return !doors_is_shut(sim, door) || (with_lock(sim, door, squad_inventory(sim->squads[squad]),
                                                   OBJECT_READY) == OBJECT_READY &&
                                         (!needs || squad_carries(sim->squads[squad], needs) > 0));
}

uint64_t doors_digest_for(const Sim *sim, int squad) {
    uint64_t hash = HASH_START;
    for (int door = 0; door < sim->ground->door_count; door++) {
        hash = hash_int(hash, doors_let_through(sim, door, squad));
    }
    return hash;
}

static bool opens_lock(const Keys *keys, int lock) {
    return doors_let_through(keys->context, lock, keys->owner);
}

Keys doors_keys(const Sim *sim, int squad) {
    return (Keys){opens_lock, sim, squad};
}

bool doors_may_join(const Sim *sim, const Nav *nav, int squad, Node from, Node to) {
    Keys keys = doors_keys(sim, squad);
    return locks_may_join(nav, &keys, from, to, sim->doors->area_scratch);
}

static void swing(Sim *sim, int door, ObjectState state, int soldier) {
    set_state(sim, door, state);
    sim->doors->leaves[door].unaware = ALL_SIDES;
    sim_emit(sim,
             (Event){EVENT_DOOR,
                     .hidden_from =
                         (Sides)~fog_sides_seeing(sim, sim->ground->doors[door].box, ALL_SIDES),
                     .by = soldier == NOBODY ? 0 : body_id(sim, soldier),
                     .squad = soldier == NOBODY ? 0 : (uint32_t)sim->soldiers[soldier].squad,
                     .amount = doors_state(sim, door),
                     .number = (uint32_t)sim->ground->doors[door].object,
                     .at = box_centre(sim->ground->doors[door].box), .subject = key_of(sim, door)});
}

void doors_report_lock(Sim *sim, int door, int squad) {
    if (!squad_is_camp(sim, squad)) {
        sim_request(sim,
                    (Request){REQUEST_LOCKED, squad, .object = sim->ground->doors[door].object});
    }
}

bool doors_open(Sim *sim, int door, int soldier) {
    int squad = sim->soldiers[soldier].squad;
    if (!doors_let_through(sim, door, squad)) {
        doors_report_lock(sim, door, squad);
        return false;
    }
    if (doors_is_shut(sim, door)) {
        swing(sim, door, OBJECT_OPEN, soldier);
    }
    return true;
}

static bool is_in(const Body *body, Box box) {
    return body->kind != KIND_NONE && box_within(box, body->at, body->radius - COLLIDE_GRAZE);
}

// Moves it to the nearest floor beside the door, where it could be revived. False if there is none.
static bool drag_out(Sim *sim, int fallen, Box box) {
    Body *body = &sim->bodies[fallen];
    Vec2 from = body->at;
    float berth = body->radius + 0.05f;
    const Vec2 places[] = {{box.low.x - berth, from.y},
                           {box.high.x + berth, from.y},
                           {from.x, box.low.y - berth},
                           {from.x, box.high.y + berth}};
    float least = INFINITY;
    for (const Vec2 *place = places; place < places + COUNT_OF(places); place++) {
        if (vec2_distance(from, *place) < least &&
            collide_sweep_clear(&sim->map, from, *place, body->radius - COLLIDE_GRAZE)) {
            least = vec2_distance(from, *place);
            body->at = sim->soldiers[fallen].post = *place;
        }
    }
    return least < INFINITY;
}

// The fallen are dragged out of the way, unless someone else is in it. A dead target will return.
static bool clear_the_way(Sim *sim, int door) {
    Box box = sim->ground->doors[door].box;
    bool is_clear = true;
    Nearby near = pointgrid_around(&sim->grids.targets, box.low, box.high, 2);
    for (int i; nearby_next(&near, &i);) {
        is_clear &= !is_in(&sim->bodies[i], box);
    }
    near = pointgrid_around(&sim->grids.soldiers, box.low, box.high, 2);
    for (int i; nearby_next(&near, &i);) {
        is_clear &= !is_in(&sim->bodies[i], box) || !body_is_alive(sim, i);
    }
    near = pointgrid_around(&sim->grids.soldiers, box.low, box.high, 2);
    for (int i; is_clear && nearby_next(&near, &i);) {
        is_clear = !is_in(&sim->bodies[i], box) || drag_out(sim, i, box);
    }
    return is_clear;
}

bool doors_set(Sim *sim, int door, ObjectState state) {
    bool can = state != OBJECT_READY || doors_is_shut(sim, door) || clear_the_way(sim, door);
    if (can && state != sim->doors->leaves[door].state) {
        swing(sim, door, state, NOBODY);
    }
    return can;
}

void doors_shut(Sim *sim, int door, int soldier) {
    if (!clear_the_way(sim, door)) {
        sim_emit_for_squad(sim, EVENT_REFUSED, sim->soldiers[soldier].squad, REFUSAL_IN_THE_WAY);
    } else if (sim->doors->leaves[door].state == OBJECT_OPEN) {
        swing(sim, door, OBJECT_READY, soldier);
    }
}

static bool is_exposed_to(const Sim *sim, const Door *door, Circle blast) {
    Vec2 face = box_nearest(door->box, blast.at);
    return vec2_within(face, blast.at, blast.radius) &&
           raycast_clear(&sim->map, blast.at,
                         vec2_along(face, vec2_direction(face, blast.at), 0.02f));
}

bool doors_takes_a_charge(const Sim *sim, int door) {
    return level_object_switch(object_of(sim, door), "blowable", true);
}

void doors_blow_one(Sim *sim, int door, bool is_saved) {
    if (sim->doors->leaves[door].state == OBJECT_USED) {
        return;
    }
    swing(sim, door, OBJECT_USED, NOBODY);
    if (is_saved) {
        sim_request(sim,
                    (Request){REQUEST_USE_UP, NOBODY, .object = sim->ground->doors[door].object});
    }
}

void doors_blow(Sim *sim, Circle blast, bool is_saved) {
    int blown[MAX_DOORS_BLOWN];
    int count = 0;
    Nearby near = doors_around(sim, blast.at, blast.at, blast.radius);
    for (int i; count < MAX_DOORS_BLOWN && nearby_next(&near, &i);) {
        const Door *door = &sim->ground->doors[i];
        if (sim->doors->leaves[i].state != OBJECT_USED && is_exposed_to(sim, door, blast) &&
            level_object_switch(object_of(sim, i), "blowable", !door->needs && !door->requires)) {
            blown[count++] = i;
        }
    }
    for (int i = 0; i < count; i++) {
        doors_blow_one(sim, blown[i], is_saved);
    }
}
