#include "server/host/site.h"

enum {
    NO_SIDE = -1 // which knows all
};

static Knowledge knowledge_make(int objects) {
    return (Knowledge){ALLOC(uint8_t, objects), .changes = ALLOC(int32_t, 2 * objects)};
}

void site_open(Site *site) {
    const Atlas *atlas = site->world->atlas;
    int objects = sim_level(site->sim)->object_count;
    site->viewer = viewer_make(site->sim);
    site->truth = knowledge_make(objects);
    for (int team = 0; team < int_max(1, atlas->team_count); team++) {
        Audience **audience = &site->audiences[atlas->sides[team]];
        if (!*audience) {
            *audience = ALLOC(Audience, 1);
            **audience = (Audience){gunfire_make(tilemap_extent(sim_nav(site->sim)->map)),
                                    knowledge_make(objects)};
        }
    }
}

void site_close(Site *site) {
    viewer_free(&site->viewer);
    past_free(&site->past);
    for (int side = 0; side < MAX_TEAMS; side++) {
        Audience *audience = site->audiences[side];
        if (audience) {
            gunfire_free(&audience->gunfire);
            FREE_ALL(audience->knowledge.states, audience->knowledge.changes, audience);
        }
    }
    FREE_ALL(site->notices, site->truth.states, site->truth.changes, site->trail.view);
}

Ints site_list_states(const Site *site, const Knowledge *knowledge, int *cursor, int32_t *numbers,
                      int capacity) {
    Ints list = {.values = numbers};
    for (; *cursor < sim_level(site->sim)->object_count && list.count + 2 <= capacity; ++*cursor) {
        if (knowledge->states[*cursor] != OBJECT_READY) {
            numbers[list.count++] = *cursor;
            numbers[list.count++] = knowledge->states[*cursor];
        }
    }
    return list;
}

static void add_notices(Site *site, const Event *events, int count) {
    if (site->notice_count + count > site->notice_capacity) {
        site->notice_capacity = 2 * (site->notice_count + count);
        RESIZE(site->notices, site->notice_count, site->notice_capacity);
    }
    for (int i = 0; i < count; i++) {
        if (!event_is_effect(&events[i])) {
            site->notices[site->notice_count++] = events[i];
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
    ObjectState state = side == NO_SIDE ? sim_object_state(sim, object)
                                        : sim_object_state_as_known(sim, object, side);
    if (state != knowledge->states[object]) {
        knowledge->states[object] = (uint8_t)state;
        knowledge->changes[knowledge->change_count++] = object;
        knowledge->changes[knowledge->change_count++] = (int32_t)state;
    }
}

static void follow_objects(const Site *site, Knowledge *knowledge, int side, bool all) {
    knowledge->change_count = 0;
    for (int i = 0; all && i < sim_level(site->sim)->object_count; i++) {
        look_at_object(site->sim, knowledge, side, i);
    }
    int count;
    const int *news = sim_object_news(site->sim, &count);
    for (int i = 0; i < count; i++) {
        look_at_object(site->sim, knowledge, side, news[i]);
    }
    for (int i = 0; i < site->notice_count; i++) {
        if (site->notices[i].type == EVENT_DOOR) {
            look_at_object(site->sim, knowledge, side, (int)site->notices[i].number);
        }
    }
}

void site_refresh(Site *site, const World *world, int snapshot_rate) {
    viewer_refresh(&site->viewer);
    past_add(&site->past, &site->viewer.everything);
    site->notice_count = 0;
    int count;
    const Event *events = sim_events(site->sim, &count);
    add_notices(site, events, count);
    events = world_news(world, site->map, &count);
    add_notices(site, events, count);

    bool all = site->objects_digest != sim_objects_digest(site->sim);
    site->objects_digest = sim_objects_digest(site->sim);
    follow_objects(site, &site->truth, NO_SIDE, all);
    for (int side = 0; side < MAX_TEAMS; side++) {
        if (site->audiences[side]) {
            follow_gunfire(site->sim, &site->audiences[side]->gunfire, side, snapshot_rate);
            follow_objects(site, &site->audiences[side]->knowledge, side, all);
        }
    }
}
