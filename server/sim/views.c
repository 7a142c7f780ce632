#include "server/sim/views.h"

#include "common/base/alloc.h"
#include "server/sim/ai/walk.h"
#include "server/sim/fog.h"
#include "server/sim/grenades.h"
#include "server/sim/hostiles/alarm.h"
#include "server/sim/orders/orders.h"
#include "server/sim/state.h"

#include <string.h>

#define SHARED_CIRCLE 5.0f // soldiers this close together are covered by one, slightly larger
#define DRAW_IN 0.85f

// The first side may have only spectators.
static Sides sides_shown(const Sim *sim) {
    return sim->roll.player_sides | 1 << PLAYERS_TEAM;
}

static void keep_up_with_the_roll(Viewer *viewer) {
    int bodies = viewer->sim->roll.body_capacity + MAX_MAP_GRENADES;
    if (!viewer->places || bodies > viewer->capacity) {
        viewer->capacity = bodies;
        RESIZE(viewer->everything.entities, 0, bodies);
        RESIZE(viewer->slots, 0, bodies);
        RESIZE(viewer->places, 0, bodies);
        pointgrid_reserve(&viewer->grid, bodies);
        for (int side = 0; side < MAX_TEAMS; side++) {
            free(viewer->seen[side]);
            viewer->seen[side] = NULL;
        }
    }
    for (int side = 0; side < MAX_TEAMS; side++) {
        if (!viewer->seen[side] && (sides_shown(viewer->sim) >> side & 1)) {
            viewer->seen[side] = ALLOC(uint64_t, viewer->capacity / 64 + 1);
        }
    }
}

Viewer viewer_make(const Sim *sim) {
    Viewer viewer = {sim, .grid = pointgrid_make(tilemap_extent(&sim->map), VIEW_RADIUS / 4.0f, 0)};
    keep_up_with_the_roll(&viewer);
    return viewer;
}

void viewer_free(Viewer *viewer) {
    FREE_ALL(viewer->everything.entities, viewer->slots, viewer->places);
    free_all((void *const *)viewer->seen, MAX_TEAMS);
    pointgrid_free(&viewer->grid);
    *viewer = (Viewer){0};
}

static uint8_t marks_of(const Sim *sim, int index) {
    const Squad *squad = squad_of(sim, index);
    const Soldier *soldier = &sim->soldiers[index];
    int code = soldier->task != NO_TASK || squad->queued > 0 ? orders_awaited_code(sim, index) : 0;
    return (uint8_t)(MARK_STUNNED * soldier_is_stunned(sim, index) +
                     MARK_PINNED * soldier_is_pinned(sim, index) +
                     MARK_RELOADING * (sim->age < soldier->weapon.reloads_until) +
                     MARK_UNAWARE * squad->is_off_guard + MARK_GO_CODE * code);
}

static void add_condition(const Sim *sim, int index, ViewEntity *entity) {
    const Soldier *soldier = &sim->soldiers[index];
    entity->stance = sim->bodies[index].stance;
    if (sim->bodies[index].hp == 0) {
        int left = squad_of(sim, index)->is_revived && sim->rules.bleed_out > 0
                       ? ticks_from_seconds(sim->rules.bleed_out) - soldier->bled_ticks
                       : 0;
        entity->stance |= soldier_is_dead(sim, index) ? STANCE_DEAD : 0;
        entity->bleeding = (uint16_t)int_max((left + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND, 0);
    } else if (sim->rules.alarm_lasts > 0 && sim->age < soldier->calls_until) {
        entity->stance |= STANCE_CALLING;
        entity->suspicion = (uint8_t)(100 * (sim->age - soldier->call_began) /
                                      int_max(1, ticks_from_seconds(sim->rules.alarm_time)));
    } else {
        entity->suspicion = (uint8_t)(100 * squad_of(sim, index)->suspicion);
    }
}

static void add_private_fields(const Sim *sim, ViewEntity *entity) {
    int index = (int)entity->slot - 1;
    const Weapon *weapon = &sim->soldiers[index].weapon;
    int magazine = (int)weapon_of(sim, index)->magazine;
    entity->state = (uint8_t)soldier_state(sim, index);
    entity->holding = (uint8_t)weapon->holding;
    entity->rounds = (uint8_t)(magazine == 0                      ? sim->age >= weapon->ready
                               : sim->age < weapon->reloads_until ? 0
                                                                  : magazine - weapon->fired);
}

static ViewEntity public_entity(const Sim *sim, int index) {
    const Body *body = &sim->bodies[index];
    ViewEntity entity = {.slot = (uint32_t)index + 1,
                         .tick = sim->clock.tick,
                         .x = int_clamp(position_to_steps(body->at.x), 0, MAX_POSITION),
                         .y = int_clamp(position_to_steps(body->at.y), 0, MAX_POSITION),
                         .hp = (uint16_t)body->hp,
                         .jumps = body->jumps,
                         .kind = body->kind,
                         .generation = body->generation};
    if (body_is_soldier(sim, index)) {
        entity.facing = vec2_to_angle256(sim->soldiers[index].facing);
        entity.team = (uint8_t)squad_of(sim, index)->team;
        entity.sort = body->unit;
        entity.marks = body->hp > 0 ? marks_of(sim, index) : 0;
        entity.squad = (uint16_t)sim->soldiers[index].squad;
        add_condition(sim, index, &entity);
        int first = squad_of(sim, index)->soldiers[0];
        int leader = body_is_alive(sim, first) ? first : squad_leader(sim, squad_of(sim, index));
        entity.marks |= leader == index ? MARK_LEADER : 0;
    }
    return entity;
}

ViewEntity sim_entity_of(const Sim *sim, EntityId id) {
    ViewEntity entity = public_entity(sim, body_of_id(sim, id));
    if (entity.kind == KIND_SOLDIER) {
        add_private_fields(sim, &entity);
    }
    return entity;
}

// Their slots come after any body's.
bool sim_next_grenade(const Sim *sim, int *cursor, ViewEntity *entity) {
    while (*cursor < sim->grenades->top && !sim->grenades->all[*cursor].is_live) {
        ++*cursor;
    }
    if (*cursor == sim->grenades->top) {
        return false;
    }
    const Grenade *grenade = &sim->grenades->all[(*cursor)++];
    *entity = (ViewEntity){
        .slot = (uint32_t)(MAX_MAP_ENTITIES + *cursor),
        .tick = sim->clock.tick,
        .x = int_clamp(position_to_steps(grenade->at.x), 0, MAX_POSITION),
        .y = int_clamp(position_to_steps(grenade->at.y), 0, MAX_POSITION),
        .height = (uint8_t)int_min(round_to_int(HEIGHT_STEPS * grenades_height(sim, grenade)), 255),
        .kind = grenade->clears ? KIND_CLOUD : KIND_GRENADE,
        .team = (uint8_t)grenade->team,
        .generation = grenade->generation,
        .sort = (uint8_t)grenade->gear};
    return true;
}

static void publish(Viewer *viewer, const ViewEntity *entity, Vec2 at, Sides seen_by) {
    int place = viewer->everything.count;
    unsigned sides = seen_by & sides_shown(viewer->sim);
    if (sides) {
        pointgrid_add(&viewer->grid, at, place);
    }
    for (; sides; sides &= sides - 1) {
        viewer->seen[__builtin_ctz(sides)][place / 64] |= UINT64_C(1) << place % 64;
    }
    viewer->slots[place] = entity->slot;
    viewer->everything.entities[viewer->everything.count++] = *entity;
}

void viewer_refresh(Viewer *viewer) {
    const Sim *sim = viewer->sim;
    keep_up_with_the_roll(viewer);
    viewer->everything.tick = sim->clock.tick;
    viewer->everything.count = 0;
    pointgrid_clear(&viewer->grid);
    for (int side = 0; side < MAX_TEAMS; side++) {
        if (viewer->seen[side]) {
            memset(viewer->seen[side], 0, (size_t)(viewer->capacity / 64 + 1) * sizeof(uint64_t));
        }
    }
    for (int i = 0; i < sim->roll.body_top; i++) {
        if (sim->bodies[i].kind != KIND_NONE && sim->bodies[i].kind != KIND_OBJECT) {
            ViewEntity entity = public_entity(sim, i);
            viewer->places[i] = viewer->everything.count;
            publish(viewer, &entity, sim->bodies[i].at, sim->bodies[i].seen_by);
        }
    }
    ViewEntity grenade;
    for (int cursor = 0; sim_next_grenade(sim, &cursor, &grenade);) {
        publish(viewer, &grenade, view_entity_position(&grenade),
                sim->grenades->all[cursor - 1].seen_by);
    }
    pointgrid_sort(&viewer->grid);
}

// Covers the first of those, and any near it. Returns the rest.
static Members cover_some(const Sim *sim, const Squad *squad, Members left, Circle *circle) {
    Cluster cluster = cluster_among(sim, squad, left, SHARED_CIRCLE);
    circle->at = box_centre(cluster.box);
    float farthest = 0;
    for (Members each = cluster.members; each; each &= each - 1) {
        Vec2 at = sim->bodies[squad->soldiers[__builtin_ctz(each)]].at;
        farthest = float_max(farthest, vec2_distance_squared(circle->at, at));
    }
    circle->radius = VIEW_RADIUS + sqrtf(farthest);
    return left & ~cluster.members;
}

Sight sight_of_squad(const Sim *sim, uint32_t number) {
    const Squad *squad = sim->squads[number];
    Sight sight = {number, .side = squad->count > 0 ? squad_team(sim, (int)number) : PLAYERS_TEAM};
    for (Members left = (1u << squad->count) - 1; left;) {
        left = cover_some(sim, squad, left, &sight.circles[sight.count++]);
    }
    return sight;
}

void sight_fetch_ahead(const Sim *sim, uint32_t number, bool is_next) {
    const Squad *squad = sim->squads[number];
    fetch_lines(squad, offsetof(Squad, tasks));
    for (int i = 0; is_next && i < squad->count; i++) {
        __builtin_prefetch(&sim->bodies[squad->soldiers[i]]);
        fetch_lines(&sim->soldiers[squad->soldiers[i]], offsetof(Soldier, bled_ticks));
    }
}

bool sight_covers(const Sight *sight, Vec2 point) {
    for (int i = 0; i < sight->count; i++) {
        if (vec2_within(sight->circles[i].at, point, sight->circles[i].radius)) {
            return true;
        }
    }
    return false;
}

bool sight_shows_event(const Sight *sight, const Event *event) {
    return event_is_private(event) ? event->squad == sight->squad
                                   : event->type == EVENT_GO || event->type == EVENT_ALERT ||
                                         sight_covers(sight, event->at);
}

uint32_t sim_contacts_version(const Sim *sim) {
    return sim->contacts_version + 1;
}

// The newest, if there are too many.
void sight_list_contacts(const Sim *sim, const Sight *sight, Contacts *contacts) {
    contacts->alarm = sim_alarm_to_show(sim);
    contacts->count = 0;
    for (int i = sim->contact_count - 1; i >= 0 && contacts->count < MAX_CONTACTS; i--) {
        if (sim->contacts[i].side == sight->side &&
            sight_covers(sight, sim->contacts[i].contact.at)) {
            contacts->all[contacts->count++] = sim->contacts[i].contact;
        }
    }
}

bool event_pass_through_fog(Event *event, int side) {
    if (event->by_hidden_from >> side & 1) {
        event->by = 0;
        event->squad = event->type == EVENT_RESPAWNED ? event->squad : EVERYONE;
    }
    return !(event->hidden_from >> side & 1);
}

int sight_mark(const Sight *sight, float scale, const PointGrid *grid, uint64_t *marks, int count) {
    memset(marks, 0, (size_t)(count / 64 + 1) * sizeof *marks);
    int marked = 0;
    for (int i = 0; i < sight->count && scale > 0.01f; i++) {
        marked += pointgrid_mark(
            grid, (Circle){sight->circles[i].at, sight->circles[i].radius * scale + 0.01f}, marks);
    }
    return marked;
}

// False if they are too many for a view.
static bool mark_in_sight(const Viewer *viewer, const Sight *sight, float scale, uint64_t *marks) {
    const Squad *squad = viewer->sim->squads[sight->squad];
    int at_most =
        squad->count + sight_mark(sight, scale, &viewer->grid, marks, viewer->everything.count);
    const uint64_t *seen = viewer->seen[sight->side];
    bool has_others = !seen || sides_shown(viewer->sim) != 1u << sight->side;
    for (int word = 0; has_others && word <= viewer->everything.count / 64; word++) {
        marks[word] &= seen ? seen[word] : 0;
    }
    for (int i = 0; i < squad->count; i++) {
        int place = viewer->places[squad->soldiers[i]];
        marks[place / 64] |= UINT64_C(1) << place % 64;
    }
    int count = 0;
    for (int word = 0; at_most > MAX_VIEW_ENTITIES && word <= viewer->everything.count / 64;
         word++) {
        count += __builtin_popcountll(marks[word]);
    }
    return count <= MAX_VIEW_ENTITIES;
}

typedef uint64_t Marks[(MAX_MAP_ENTITIES + MAX_MAP_GRENADES) / 64 + 1]; // most go untouched

static Marked mark_what_fits(const Viewer *viewer, const Sight *sight, Marks marks) {
    float scale = 1;
    while (!mark_in_sight(viewer, sight, scale, marks)) {
        scale *= DRAW_IN;
    }
    return marked_begin(marks, viewer->everything.count);
}

int viewer_list(const Viewer *viewer, const Sight *sight, uint32_t slots[MAX_VIEW_ENTITIES]) {
    Marks marks;
    Marked marked = mark_what_fits(viewer, sight, marks);
    int count = 0;
    for (int place; marked_next(&marked, &place);) {
        slots[count++] = viewer->slots[place];
    }
    return count;
}

int viewer_list_own(const Viewer *viewer, const Sight *sight, ViewEntity own[MAX_SQUAD_SOLDIERS]) {
    const Squad *squad = viewer->sim->squads[sight->squad];
    for (int i = 0; i < squad->count; i++) {
        own[i] = viewer->everything.entities[viewer->places[squad->soldiers[i]]];
        add_private_fields(viewer->sim, &own[i]);
    }
    return squad->count;
}

void viewer_look(const Viewer *viewer, const Sight *sight, View *view) {
    Marks marks;
    Marked marked = mark_what_fits(viewer, sight, marks);
    ViewEntity *entity = view->entities;
    for (int place; marked_next(&marked, &place); entity++) {
        *entity = viewer->everything.entities[place];
        if (entity->squad == sight->squad && entity->kind == KIND_SOLDIER) {
            add_private_fields(viewer->sim, entity);
        }
    }
    *view = (View){viewer->sim->clock.tick, (int)(entity - view->entities), view->entities};
}

static SoldierPlan plan_of(const Sim *sim, int index) {
    const Soldier *soldier = &sim->soldiers[index];
    const Route *route = &sim->routes[index];
    SoldierPlan plan = {.id = body_id(sim, index),
                        .slot = soldier->walk.motion == MOTION_REST ? soldier->post
                                                                    : soldier->walk.goal};
    if (body_is_alive(sim, soldier->weapon.foe)) {
        plan.foe = body_id(sim, soldier->weapon.foe);
    }
    for (int leg = soldier->walk.leg;
         soldier->walk.has_route && leg < route->count && plan.point_count < MAX_PLAN_POINTS;
         leg++) {
        plan.points[plan.point_count++] = route->points[leg].at;
    }
    return plan;
}

int sim_squad_plans(const Sim *sim, uint32_t number, SoldierPlan plans[MAX_SQUAD_SOLDIERS]) {
    const Squad *squad = sim->squads[number];
    Party party = party_of(squad, squad_standing(sim, squad));
    for (int i = 0; i < party.count; i++) {
        plans[i] = plan_of(sim, party.soldiers[i]);
    }
    return party.count;
}
