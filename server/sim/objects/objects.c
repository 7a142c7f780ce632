#include "server/sim/objects/objects.h"

#include "common/base/hash.h"
#include "common/base/text.h"
#include "server/sim/evidence.h"
#include "server/sim/grids.h"
#include "server/sim/hostiles/camp.h"
#include "server/sim/objects/sightings.h"
#include "server/sim/objects/traits.h"
#include "server/sim/outbox.h"
#include "server/sim/reach.h"
#include "server/sim/terrain.h"

#include <stdio.h>

#define GRID_CELL 4.0f

static uint32_t marks_of(const Sim *sim, int index) {
    const LevelObject *object = &sim->level.objects[index];
    const LiveObject *live = &sim->objects.all[index];
    const Family *family = family_row(object->family);
    int weapon = live->traits.weapon;
    uint32_t marks = live->is_made ? OBJECT_IS_MADE : 0;
    marks |=
        family->has_traits && level_object_switch(object, "cover", false) ? OBJECT_IS_COVER : 0;
    marks |= live->traits.use && !family->use ? OBJECT_IS_USABLE : 0;
    return marks | (weapon == NO_GEAR                            ? 0
                    : sim->armoury.gear[weapon].kind == GEAR_GUN ? OBJECT_HAS_GUN
                                                                 : OBJECT_HAS_CHARGE);
}

// Its wounds stay, as far as it can bear them.
static ObjectView view_of(const Sim *sim, int index) {
    const LevelObject *object = &sim->level.objects[index];
    const LiveObject *live = &sim->objects.all[index];
    const Traits *traits = &live->traits;
    int wounds = (int)(live->view.full_hp - live->view.hp);
    return object->is_gone
               ? (ObjectView){0}
               : (ObjectView){entity_id((uint32_t)(FIRST_OBJECT_SLOT + index), live->generation),
                              object->at,
                              object->radius,
                              vec2_is_zero(traits->facing) ? 0 : vec2_to_angle256(traits->facing),
                              traits->team,
                              (uint32_t)(traits->hp > 0 ? int_max(1, traits->hp - wounds) : 0),
                              (uint32_t)traits->hp,
                              live->view.carrier,
                              traits->sight,
                              traits->field_of_view,
                              marks_of(sim, index),
                              traits->light,
                              traits->is_lit};
}

static bool read_traits(const Sim *sim, const LevelObject *object, Traits *traits, Error *error) {
    bool ok = traits_read(object, &sim->armoury, sim->team_names, traits, error);
    traits->side = traits->team == NOBODY ? NOBODY : sim->sides[traits->team];
    return ok;
}

// The map that players are sent says nothing of what an object's properties make of it.
static bool has_more_to_tell(const ObjectView *view) {
    return view->facing || view->team != NOBODY || view->hp || view->marks || view->light > 0;
}

void objects_open(Sim *sim, int side_count) {
    Vec2 extent = tilemap_extent(&sim->map);
    sim->objects = (Objects){.side_count = side_count,
                             pointgrid_make(extent, GRID_CELL, 0),
                             pointgrid_make(extent, GRID_CELL, 0),
                             pointgrid_make(extent, GRID_CELL, 0),
                             .are_moved = true};
    for (int i = 0, count = 0; i < sim->level.object_count; i++) {
        const LevelObject *object = &sim->level.objects[i];
        LiveObject *live = APPEND(sim->objects.all, count);
        live->body = NOBODY;
        read_traits(sim, object, &live->traits, &(Error){0}); // the author was told at loading
        live->view = view_of(sim, i);
        bool is_secret = family_row(object->family)->has_traits && level_object_is_secret(object);
        if (is_secret || has_more_to_tell(&live->view)) {
            sightings_note(sim, i, is_secret ? &(ObjectView){0} : &live->view);
        }
    }
    objects_index(sim);
}

void objects_unshare(Sim *sim) {
    Objects *objects = &sim->objects;
    sim->level = level_copy_objects(&sim->level);
    UNSHARE(objects->all, sim->level.object_count, 2 * sim->level.object_count);
    for (int i = 0; i < sim->level.object_count; i++) {
        LiveObject *live = &objects->all[i];
        UNSHARE(live->known, objects->side_count, objects->side_count);
        if (UNSHARE(live->drawn, 1, 1)) {
            *live->drawn = level_object_copy(live->drawn);
        }
    }
    pointgrid_unshare(&objects->usable);
    pointgrid_unshare(&objects->notable);
    pointgrid_unshare(&objects->lamps);
    flags_unshare(&objects->keys);
    IndexList *lists[] = {&objects->awake, &objects->carried, &objects->gone, &objects->unsaved,
                          &objects->darks};
    for (int i = 0; i < COUNT_OF(lists); i++) {
        UNSHARE(lists[i]->all, lists[i]->count, lists[i]->capacity);
    }
}

void objects_close(Sim *sim) {
    Objects *objects = &sim->objects;
    for (int i = 0; i < sim->level.object_count; i++) {
        if (objects->all[i].drawn) {
            level_object_free(objects->all[i].drawn);
        }
        FREE_ALL(objects->all[i].known, objects->all[i].drawn);
    }
    pointgrid_free(&objects->usable);
    pointgrid_free(&objects->notable);
    pointgrid_free(&objects->lamps);
    flags_free(&objects->keys);
    FREE_ALL(objects->all, objects->awake.all, objects->carried.all, objects->gone.all,
             objects->unsaved.all, objects->darks.all);
}

static void add_point(PointGrid *grid, Vec2 at, int index) {
    pointgrid_reserve(grid, grid->count < grid->capacity ? 0 : 2 * grid->count + 16);
    pointgrid_add(grid, at, index);
}

static Listing listing_of(const Sim *sim, int index) {
    const LevelObject *object = &sim->level.objects[index];
    const LiveObject *live = &sim->objects.all[index];
    bool can_fight = live->view.hp > 0 || live->view.sight > 0;
    bool is_usable = object_use(sim, index) != USE_NONE;
    return (Listing){object->at,
                     live->view.id,
                     object->family,
                     is_usable ? reach_of(object) : 0,
                     live->view.light,
                     can_fight && live->traits.side != NOBODY ? 1u << live->traits.side : 0,
                     is_usable,
                     live->view.id &&
                         (can_fight || live->unaware || object->family == FAMILY_BREAKABLE)};
}

static bool is_same_listing(Listing a, Listing b) {
    return vec2_within(a.at, b.at, 0) && a.id == b.id && a.family == b.family &&
           a.reach == b.reach && a.light == b.light && a.owner == b.owner &&
           a.is_usable == b.is_usable && a.is_notable == b.is_notable;
}

static void index_one(Sim *sim, int index) {
    Objects *objects = &sim->objects;
    const LevelObject *object = &sim->level.objects[index];
    LiveObject *live = &objects->all[index];
    Listing listing = live->listing = listing_of(sim, index);
    if (listing.is_usable) {
        add_point(&objects->usable, listing.at, index);
        objects->pickup_count += listing.family == FAMILY_PICKUP;
    }
    if (listing.is_notable) {
        add_point(&objects->notable, listing.at, index);
    }
    if (listing.id && listing.light > 0) {
        add_point(&objects->lamps, listing.at, index);
    }
    if (listing.family == FAMILY_DARK) {
        list_add(&objects->darks, index);
    }
    objects->has_portals |= listing.family == FAMILY_PORTAL;
    objects->longest_reach = float_max(objects->longest_reach, listing.reach);
    objects->longest_light = float_max(objects->longest_light, listing.light);
    objects->owners |= listing.owner;
    for (int side = 0; live->unaware >> side; side++) {
        if ((live->unaware >> side & 1) && live->known[side].id &&
            !(live->view.id && vec2_within(live->known[side].at, object->at, 0))) {
            add_point(&objects->notable, live->known[side].at, index);
        }
    }
}

void objects_index(Sim *sim) {
    Objects *objects = &sim->objects;
    if (!objects->are_moved) {
        return;
    }
    objects->are_moved = false;
    objects->version++;
    objects->pickup_count = objects->darks.count = 0;
    objects->owners = 0;
    pointgrid_clear(&objects->usable);
    pointgrid_clear(&objects->notable);
    pointgrid_clear(&objects->lamps);
    for (int i = 0; i < sim->level.object_count; i++) {
        index_one(sim, i);
    }
    pointgrid_sort(&objects->usable);
    pointgrid_sort(&objects->notable);
    pointgrid_sort(&objects->lamps);
}

// Changes are folded in as they are made, since there may be tens of thousands of objects.
uint64_t objects_hash(const Sim *sim, uint64_t hash) {
    return hash_int(hash + sim->objects.digest, sim->objects.awake.count);
}

static void list_as_unsaved(Sim *sim, int index) {
    if (!sim->objects.all[index].is_unsaved) {
        sim->objects.all[index].is_unsaved = true;
        list_add(&sim->objects.unsaved, index);
    }
}

// For just before it changes.
static void mark_unsaved(Sim *sim, int index) {
    LiveObject *live = &sim->objects.all[index];
    if (!live->is_made && !live->drawn) {
        live->drawn = ALLOC(LevelObject, 1);
        *live->drawn = level_object_copy(&sim->level.objects[index]);
    }
    list_as_unsaved(sim, index);
}

void sim_bar_object(Sim *sim, int index, bool is_barred) {
    if (sim->objects.all[index].is_barred != is_barred) {
        sim->objects.all[index].is_barred = is_barred;
        sim->locks_moved++;
        list_as_unsaved(sim, index);
    }
}

static void show(Sim *sim, int index, ObjectView view) {
    LiveObject *live = &sim->objects.all[index];
    ObjectView before = live->view;
    live->view = view;
    sim->objects.digest =
        hash_word(hash_vec2(hash_word(sim->objects.digest, view.id), view.at), view.hp);
    grids_index_newcomers(sim);
    sightings_note(sim, index, &before);
    sim->objects.version++;
    // A camera that turns must not have ten thousand others indexed again.
    sim->objects.are_moved |= !is_same_listing(live->listing, listing_of(sim, index));
}

// These are baked into the ground, and cannot be patched.
static bool is_part_of_the_ground(const LevelObject *object) {
    return object->family == FAMILY_DOOR || (object->family == FAMILY_SPAWN && !object->name[0]);
}

#define SWAP(a, b)        \
    do {                  \
        char *held = (a); \
        (a) = (b);        \
        (b) = held;       \
    } while (0)

// Events may point to the old one's name and key, so with `keeps_texts` those stay where they are.
static void put(Sim *sim, int index, LevelObject object, bool keeps_texts) {
    LevelObject *place = &sim->level.objects[index];
    LiveObject *live = &sim->objects.all[index];
    mark_unsaved(sim, index);
    LevelObject old = *place;
    if (keeps_texts) {
        SWAP(old.name, object.name);
        SWAP(old.key, object.key);
    }
    *place = object;
    if (!object.is_gone) { // its side must still hear that it has gone
        read_traits(sim, place, &live->traits, &(Error){0});
    } else if (!old.is_gone && live->is_made) {
        live->ready = sim->age + TICKS_PER_SECOND;
        list_add(&sim->objects.gone, index);
    }
    place->radius = live->view.carrier || object.is_gone ? 0 : place->radius;
    if (is_part_of_the_ground(&old) || is_part_of_the_ground(place)) {
        terrain_bake_again(sim, &(Error){0});
    } else {
        terrain_follow_object(sim, index, reach_body_of(&old, index));
    }
    level_object_free(&old);
    sim->locks_moved += object_use(sim, index) != USE_NONE || object.is_gone;
    show(sim, index, view_of(sim, index));
}

static bool check_changeable(const LevelObject *object, Error *error) {
    return !(family_row(object->family)->is_squad || object->family == FAMILY_TARGET ||
             object->family == FAMILY_ROUTE) ||
           FAIL(error, "a %s cannot be changed or destroyed", object->type);
}

static bool check(const Sim *sim, LevelObject *object, Error *error) {
    Traits traits;
    return level_object_settle(object, error) && read_traits(sim, object, &traits, error) &&
           (object->family != FAMILY_TARGET ||
            FAIL(error, "a target cannot be made; give an object of your own some hp")) &&
           (object->family != FAMILY_DOOR || sim->ground->door_count < MAX_MAP_DOORS ||
            FAIL(error, "the map has its limit of %d doors", MAX_MAP_DOORS));
}

static int add_place(Sim *sim) {
    int count = sim->level.object_count;
    *APPEND(sim->level.objects, sim->level.object_count) =
        (LevelObject){.type = alloc_text(""), .name = alloc_text(""), .is_gone = true};
    *APPEND(sim->objects.all, count) =
        (LiveObject){.traits.side = NOBODY, .body = NOBODY, .is_made = true};
    return count - 1;
}

// A number is used again once nobody believes in its last object, or else when there is no other.
static int take_place(Sim *sim) {
    IndexList *gone = &sim->objects.gone;
    bool is_full = sim->level.object_count == MAX_MAP_OBJECTS;
    for (int tries = 0; tries < (is_full ? gone->count : int_min(gone->count, 8)); tries++) {
        int *entry = &gone->all[(sim->age + tries) % gone->count];
        int index = *entry;
        LiveObject *live = &sim->objects.all[index];
        if (sim->age >= live->ready && !live->is_awake &&
            (is_full || !sightings_is_believed_in(sim, index))) {
            *entry = gone->all[--gone->count];
            sightings_tell(sim, index, ~0u);
            *live = (LiveObject){.known = live->known,
                                 .generation = (uint16_t)((live->generation + 1) & MAX_GENERATION),
                                 .is_made = true,
                                 .is_unsaved = live->is_unsaved,
                                 .body = NOBODY};
            return index;
        }
    }
    return is_full ? NOBODY : add_place(sim);
}

// A second chest in one cell needs a flag of its own. A script that starts afresh makes the same
// keys again, and so pays nothing twice.
static char *make_key(Sim *sim, const LevelObject *object) {
    ObjectKey first = level_object_key(&sim->level, object);
    ObjectKey key = first;
    bool has_flag = object->family == FAMILY_DOOR ||
                    (level_object_is_consumed(object) && object->family != FAMILY_PICKUP);
    Flags *keys = &sim->objects.keys;
    for (int i = 0, count = has_flag && keys->used == 0 ? sim->level.object_count : 0; i < count;
         i++) {
        flags_set(keys, level_object_key(&sim->level, &sim->level.objects[i]).text);
    }
    for (int n = 2; has_flag && (!flags_set(keys, key.text) ||
                                 (sim->is_resumed && flags_has(sim->flags, key.text)));
         n++) {
        snprintf(key.text, sizeof key.text, "%.500s#%d", first.text, n);
    }
    return alloc_text(key.text);
}

int sim_make_object(Sim *sim, LevelObject object, Error *error) {
    bool ok = check(sim, &object, error);
    int index = ok ? take_place(sim) : NOBODY;
    if (index == NOBODY) {
        level_object_free(&object);
        if (ok) {
            error_format(error, "the map has its limit of %d objects", MAX_MAP_OBJECTS);
        }
        return NOBODY;
    }
    object.key = make_key(sim, &object);
    put(sim, index, object, false);
    return index;
}

bool sim_change_object(Sim *sim, int index, LevelObject object, Error *error) {
    if (!check_changeable(&object, error) || !check(sim, &object, error)) {
        level_object_free(&object);
        return false;
    }
    put(sim, index, object, true);
    return true;
}

static void destroy(Sim *sim, int index) {
    LevelObject remains = level_object_copy(&sim->level.objects[index]);
    remains.is_gone = true;
    remains.family = FAMILY_UNKNOWN;
    sim->objects.all[index].is_key = false;
    put(sim, index, remains, true);
}

bool sim_destroy_object(Sim *sim, int index, Error *error) {
    bool ok = check_changeable(&sim->level.objects[index], error);
    if (ok) {
        destroy(sim, index);
    }
    return ok;
}

bool sim_carry_object(Sim *sim, int index, EntityId carrier, Error *error) {
    LiveObject *live = &sim->objects.all[index];
    int body = body_of_id(sim, carrier);
    if (carrier && !(body_is_soldier(sim, body) && body_is_alive(sim, body))) {
        return FAIL(error, "no soldier who is standing has the id %u", carrier);
    }
    if (carrier && !live->is_carried) {
        live->is_carried = true;
        list_add(&sim->objects.carried, index);
    }
    LevelObject object = level_object_copy(&sim->level.objects[index]);
    level_object_move(&object, carrier ? sim->bodies[body].at : object.at);
    level_object_settle(&object, error);
    if (!live->known) { // or the carrier would seem to be no news
        sightings_note(sim, index, &live->view);
    }
    live->view.carrier = carrier;
    put(sim, index, object, true);
    return true;
}

void objects_note_carried(Sim *sim, int index) {
    mark_unsaved(sim, index);
    sim->objects.are_moved |=
        sim->objects.all[index].view.hp > 0 || sim->objects.all[index].view.light > 0;
    outbox_update(sim, (MapUpdate){UPDATE_OBJECT, index, ~sim->objects.all[index].unaware});
}

static void set_hp(Sim *sim, int index, int hp) {
    ObjectView view = sim->objects.all[index].view;
    view.hp = (uint32_t)int_clamp(hp, view.full_hp > 0, (int)view.full_hp);
    mark_unsaved(sim, index);
    show(sim, index, view);
}

void sim_mend_object(Sim *sim, int index) {
    set_hp(sim, index, UINT16_MAX);
}

void objects_wound(Sim *sim, int index, Event hit) {
    const LiveObject *live = &sim->objects.all[index];
    if (hit.amount < live->view.hp) {
        set_hp(sim, index, (int)(live->view.hp - hit.amount));
        return;
    }
    outbox_make_room(sim);
    sim_emit(sim, (Event){EVENT_DESTROYED, .by = hit.by, .on = live->view.id, .squad = hit.squad,
                          .at = live->view.at, .subject = sim->level.objects[index].name,
                          .hidden_from = sightings_hidden_from(sim, index)});
    if (live->view.is_lit) {
        evidence_leave(sim, (Evidence){EVIDENCE_LAMP, (int)live->view.id, live->view.at});
    }
    destroy(sim, index);
}

void objects_reset(Sim *sim) {
    for (int i = 0; i < sim->level.object_count; i++) {
        LiveObject *live = &sim->objects.all[i];
        sim_bar_object(sim, i, false);
        if (live->is_made && !sim->level.objects[i].is_gone) {
            destroy(sim, i);
        } else if (live->drawn) {
            live->view.carrier = live->view.full_hp = live->view.hp = 0;
            put(sim, i, level_object_copy(live->drawn), true);
        }
        sightings_tell(sim, i, live->drawn && level_object_is_secret(live->drawn) ? 0 : ~0u);
    }
    sim->locks_moved++;
}

void objects_restore(Sim *sim, LevelObject object, const SavedObject *saved) {
    int index = (int)entity_slot(saved->id) - FIRST_OBJECT_SLOT;
    while (index >= sim->level.object_count) {
        list_add(&sim->objects.gone, add_place(sim));
    }
    if (index < 0 ||
        (!sim->objects.all[index].is_made &&
         !check_changeable(&sim->level.objects[index], &(Error){0})) ||
        object.family == FAMILY_TARGET) {
        level_object_free(&object);
        return;
    }
    IndexList *gone = &sim->objects.gone;
    for (int i = gone->count - 1; !object.is_gone && i >= 0; i--) {
        if (gone->all[i] == index) {
            gone->all[i] = gone->all[--gone->count];
            break;
        }
    }
    LiveObject *live = &sim->objects.all[index];
    live->generation = (uint16_t)(saved->id >> ENTITY_SLOT_BITS & MAX_GENERATION);
    live->view.carrier = object.is_gone ? 0 : saved->carrier;
    if (live->view.carrier) {
        live->is_carried = true;
        list_add(&sim->objects.carried, index);
    }
    object.family = object.is_gone ? FAMILY_UNKNOWN : object.family;
    put(sim, index, object, false);
    if (!object.is_gone) {
        set_hp(sim, index, (int)saved->hp);
    }
    sightings_tell(sim, index, saved->aware);
}

bool sim_object_needs_no_flag(const Sim *sim, int index) {
    return sim->objects.all[index].is_made && sim->level.objects[index].family == FAMILY_PICKUP;
}

// Whoever killed its dropper, a player now has something by that.
void sim_take_pickup(Sim *sim, int index) {
    LiveObject *live = &sim->objects.all[index];
    live->is_taken = true;
    mark_unsaved(sim, index);
    if (live->dropper) {
        Camp *camp = &sim->camps->all[live->dropper - 1];
        camp->has_earned_its_flag = true;
    }
}

void sim_settle_pickup(Sim *sim, EntityId id, bool is_saved) {
    int index = object_of_id(sim, id);
    if (index != NOBODY) {
        sim->objects.all[index].is_taken = false;
        (is_saved ? destroy : mark_unsaved)(sim, index);
    }
}

void sim_mark_drop(Sim *sim, int index, int camp_squad, bool is_key) {
    sim->objects.all[index].dropper = camp_squad - sim->roll.max_squads + 1;
    sim->objects.all[index].is_key = is_key;
}

ObjectView sim_object_truth(const Sim *sim, int index) {
    return sim->objects.all[index].view;
}

int sim_find_object(const Sim *sim, EntityId id) {
    return object_of_id(sim, id);
}
