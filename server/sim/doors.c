#include "server/sim/doors.h"

#include "common/base/hash.h"
#include "server/sim/outbox.h"

static const LevelObject *object_of(const Sim *sim, int door) {
    return &sim->ground->level.objects[sim->ground->doors[door].object];
}

static const char *key_of(const Sim *sim, int door) {
    return sim->ground->object_keys[sim->ground->doors[door].object];
}

bool doors_is_shut(const Sim *sim, int door) {
    return sim->door_states[door] == OBJECT_READY;
}

// Two doors may share a tile.
static void set_state(Sim *sim, int door, ObjectState state) {
    const Door *doors = sim->ground->doors;
    sim->door_states[door] = (uint8_t)state;
    tilemap_set_door(&sim->map, &sim->ground->map, doors[door].tiles, false);
    Nearby near = doors_around(sim, doors[door].box.low, doors[door].box.high, 0);
    for (int other; nearby_next(&near, &other);) {
        if (doors_is_shut(sim, other)) {
            tilemap_set_door(&sim->map, &sim->ground->map, doors[other].tiles, true);
        }
    }
}

void doors_begin(Sim *sim) {
    const Ground *ground = sim->ground;
    TileBox *boxes = ALLOC(TileBox, ground->door_count);
    for (int i = 0; i < ground->door_count; i++) {
        boxes[i] = ground->doors[i].tiles;
    }
    sim->map = ground->door_count > 0 ? tilemap_with_doors(&ground->map, boxes, ground->door_count)
                                      : ground->map;
    sim->door_states = ALLOC(uint8_t, ground->door_count);
    for (int i = 0; i < ground->door_count; i++) {
        if (level_object_switch(object_of(sim, i), "open", false)) {
            sim->door_states[i] = OBJECT_OPEN;
        } else {
            tilemap_set_door(&sim->map, &ground->map, boxes[i], true);
        }
    }
    int areas = 0;
    for (int size = 0; size < ground->size_count; size++) {
        sim->navs[size] = ground->navs[size];
        sim->navs[size].map = &sim->map;
        areas = int_max(areas, locks_area_count(&ground->navs[size]));
    }
    sim->area_scratch = ALLOC(int, areas);
    free(boxes);
}

void doors_end(Sim *sim) {
    if (sim->map.has_doors) {
        tilemap_free(&sim->map);
    }
    FREE_ALL(sim->door_states, sim->area_scratch);
}

void doors_follow_flags(Sim *sim) {
    for (int i = 0; i < sim->ground->door_count; i++) {
        if (flags_has(sim->flags, key_of(sim, i))) {
            set_state(sim, i, OBJECT_USED);
        }
    }
}

uint64_t doors_hash(const Sim *sim, uint64_t hash) {
    for (int i = 0; i < sim->ground->door_count; i++) {
        hash = hash_int(hash, sim->door_states[i]);
    }
    return hash;
}

int doors_of_object(const Sim *sim, int object) {
    Vec2 at = sim->ground->level.objects[object].at;
    Nearby near = doors_around(sim, at, at, MAX_TILE_SIZE);
    for (int door; nearby_next(&near, &door);) {
        if (sim->ground->doors[door].object == object) {
            return door;
        }
    }
    return NOBODY;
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

ObjectState doors_state(const Sim *sim, int door) {
    bool is_locked = doors_is_shut(sim, door) && !flags_meet(sim->flags, sim->ground->level.name,
                                                             sim->ground->doors[door].requires);
    return is_locked ? OBJECT_LOCKED : (ObjectState)sim->door_states[door];
}

bool doors_let_through(const Sim *sim, int door, int squad) {
    const char *needs = sim->ground->doors[door].needs;
    return !doors_is_shut(sim, door) || (doors_state(sim, door) == OBJECT_READY &&
                                         (!needs || squad_carries(sim->squads[squad], needs) > 0));
}

static bool opens_lock(const Keys *keys, int lock) {
    return doors_let_through(keys->context, lock, keys->owner);
}

Keys doors_keys(const Sim *sim, int squad) {
    return (Keys){opens_lock, sim, squad};
}

bool doors_may_join(const Sim *sim, const Nav *nav, int squad, Node from, Node to) {
    Keys keys = doors_keys(sim, squad);
    return locks_may_join(nav, &keys, from, to, sim->area_scratch);
}

static void swing(Sim *sim, int door, ObjectState state, int soldier) {
    set_state(sim, door, state);
    sim_emit(sim,
             (Event){EVENT_DOOR, .by = soldier == NOBODY ? 0 : body_id(sim, soldier),
                     .squad = soldier == NOBODY ? 0 : (uint32_t)sim->soldiers[soldier].squad,
                     .amount = doors_state(sim, door),
                     .number = (uint32_t)sim->ground->doors[door].object,
                     .at = box_centre(sim->ground->doors[door].box), .subject = key_of(sim, door)});
}

void doors_report_lock(Sim *sim, int door, int squad) {
    if (!squad_is_camp(sim, squad)) {
        sim_request(sim,
                    (Request){REQUEST_LOCKED, squad, .number = sim->ground->doors[door].object});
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

// The fallen count, or one could be revived inside it.
static bool is_anyone_in(const Sim *sim, const PointGrid *grid, Box box) {
    Nearby near = pointgrid_around(grid, box.low, box.high, 2);
    for (int i; nearby_next(&near, &i);) {
        const Body *body = &sim->bodies[i];
        if (body->kind != KIND_NONE && box_within(box, body->at, body->radius - COLLIDE_GRAZE)) {
            return true;
        }
    }
    return false;
}

void doors_shut(Sim *sim, int door, int soldier) {
    Box box = sim->ground->doors[door].box;
    if (is_anyone_in(sim, &sim->grids.soldiers, box) ||
        is_anyone_in(sim, &sim->grids.targets, box)) {
        sim_emit_for_squad(sim, EVENT_REFUSED, sim->soldiers[soldier].squad, REFUSAL_IN_THE_WAY);
    } else if (sim->door_states[door] == OBJECT_OPEN) {
        swing(sim, door, OBJECT_READY, soldier);
    }
}

static bool is_exposed_to(const Sim *sim, const Door *door, Circle blast) {
    Vec2 face = box_nearest(door->box, blast.at);
    return vec2_within(face, blast.at, blast.radius) &&
           raycast_clear(&sim->map, blast.at,
                         vec2_along(face, vec2_direction(face, blast.at), 0.02f));
}

void doors_blow(Sim *sim, Circle blast, bool is_saved) {
    int blown[MAX_DOORS_BLOWN];
    int count = 0;
    Nearby near = doors_around(sim, blast.at, blast.at, blast.radius);
    for (int i; count < MAX_DOORS_BLOWN && nearby_next(&near, &i);) {
        const Door *door = &sim->ground->doors[i];
        if (sim->door_states[i] != OBJECT_USED && is_exposed_to(sim, door, blast) &&
            level_object_switch(object_of(sim, i), "blowable", !door->needs && !door->requires)) {
            blown[count++] = i;
        }
    }
    for (int i = 0; i < count; i++) {
        swing(sim, blown[i], OBJECT_USED, NOBODY);
        if (is_saved) {
            sim_request(sim, (Request){REQUEST_USE_UP, NOBODY,
                                       .number = sim->ground->doors[blown[i]].object});
        }
    }
}
