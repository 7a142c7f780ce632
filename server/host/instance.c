#include "server/host/instance.h"

#include "server/runner/changes.h"

static void make_room(Knowledge *knowledge, int objects) {
    if (objects > knowledge->capacity || !knowledge->states) {
        RESIZE(knowledge->states, knowledge->capacity, objects + objects / 2 + 1);
        knowledge->capacity = objects + objects / 2 + 1;
        RESIZE(knowledge->changes, 0, 2 * knowledge->capacity);
    }
}

void instance_open(Instance *instance) {
    const Atlas *atlas = instance->world->atlas;
    instance->viewer = viewer_make(instance->sim);
    for (int team = 0; team < int_max(1, atlas->team_count); team++) {
        Audience **audience = &instance->audiences[atlas->sides[team]];
        if (!*audience) {
            *audience = ALLOC(Audience, 1);
            (*audience)->gunfire = gunfire_make(tilemap_extent(sim_nav(instance->sim)->map));
        }
    }
}

void instance_close(Instance *instance) {
    viewer_free(&instance->viewer);
    past_free(&instance->past);
    for (int side = 0; side < MAX_TEAMS; side++) {
        Audience *audience = instance->audiences[side];
        if (audience) {
            gunfire_free(&audience->gunfire);
            FREE_ALL(audience->knowledge.states, audience->knowledge.changes, audience);
        }
    }
    FREE_ALL(instance->events, instance->truth.states, instance->truth.changes,
             instance->trail.view);
}

Ints instance_list_states(const Instance *instance, const Knowledge *knowledge, int *cursor,
                          int32_t *numbers, int capacity) {
    Ints list = {.values = numbers};
    for (; *cursor < sim_level(instance->sim)->object_count && list.count + 2 <= capacity;
         ++*cursor) {
        if (knowledge->states[*cursor] != OBJECT_READY) {
            numbers[list.count++] = *cursor;
            numbers[list.count++] = knowledge->states[*cursor];
        }
    }
    return list;
}

static void add_events(Instance *instance, const Event *events, int count) {
    if (instance->event_count + count > instance->event_capacity) {
        instance->event_capacity = 2 * (instance->event_count + count);
        RESIZE(instance->events, instance->event_count, instance->event_capacity);
    }
    for (int i = 0; i < count; i++) {
        if (!event_is_effect(&events[i])) {
            instance->events[instance->event_count++] = events[i];
        }
    }
}

// Effects wait for each player's next snapshot.
static void follow_gunfire(const Sim *sim, Gunfire *gunfire, int side, int snapshot_rate) {
    int count;
    const Event *events = sim_events(sim, &count);
    gunfire_forget_before(gunfire, sim_tick(sim) - (Tick)((TICKS_PER_SECOND - 1) / snapshot_rate));
    for (int i = 0; i < count; i++) {
        Event event = events[i];
        if (event_is_effect(&event) && event_pass_through_fog(&event, side)) {
            gunfire_add(gunfire, &event);
        }
    }
    gunfire_pack(gunfire, sim_tick(sim));
}

static void look_at_object(const Sim *sim, Knowledge *knowledge, int side, int object) {
    ObjectState state = side == ALL_SEEING ? sim_object_state(sim, object)
                        : sim_object_view(sim, object, side).id
                            ? sim_object_state_as_known(sim, object, side)
                            : OBJECT_READY;
    if (state != knowledge->states[object]) {
        knowledge->states[object] = (uint8_t)state;
        knowledge->changes[knowledge->change_count++] = object;
        knowledge->changes[knowledge->change_count++] = (int32_t)state;
    }
}

static void follow_objects(const Instance *instance, Knowledge *knowledge, int side, bool all) {
    knowledge->change_count = 0;
    make_room(knowledge, sim_level(instance->sim)->object_count);
    MapUpdate update;
    for (int cursor = 0; changes_next_new(instance->sim, side, &cursor, &update);) {
        if (update.kind == UPDATE_OBJECT) {
            look_at_object(instance->sim, knowledge, side, update.index);
        }
    }
    for (int i = 0; all && i < sim_level(instance->sim)->object_count; i++) {
        look_at_object(instance->sim, knowledge, side, i);
    }
    int count;
    const int *news = sim_changed_objects(instance->sim, &count);
    for (int i = 0; i < count; i++) {
        look_at_object(instance->sim, knowledge, side, news[i]);
    }
    for (int i = 0; i < instance->event_count; i++) {
        if (instance->events[i].type == EVENT_DOOR) {
            look_at_object(instance->sim, knowledge, side, (int)instance->events[i].number);
        }
    }
}

void instance_refresh(Instance *instance, const World *world, int snapshot_rate) {
    viewer_refresh(&instance->viewer);
    past_add(&instance->past, &instance->viewer.everything);
    instance->event_count = 0;
    int count;
    const Event *events = sim_events(instance->sim, &count);
    add_events(instance, events, count);
    events = world_announcements(world, instance->map, &count);
    add_events(instance, events, count);

    bool all = instance->objects_digest != sim_objects_digest(instance->sim);
    instance->objects_digest = sim_objects_digest(instance->sim);
    follow_objects(instance, &instance->truth, ALL_SEEING, all);
    for (int side = 0; side < MAX_TEAMS; side++) {
        if (instance->audiences[side]) {
            follow_gunfire(instance->sim, &instance->audiences[side]->gunfire, side, snapshot_rate);
            follow_objects(instance, &instance->audiences[side]->knowledge, side, all);
        }
    }
}
