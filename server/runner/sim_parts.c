#include "server/runner/sim_parts.h"

#include "common/base/hash.h"
#include "protocol/codec/json_form.h"
#include "protocol/codec/json_read.h"
#include "protocol/codec/json_squad.h"
#include "server/sim/doors.h"
#include "server/sim/hostiles/camp.h"
#include "server/sim/state.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    DOORS_A_PART = 64,
    LONGEST_NAME = 32,
};

void parts_put(Parts *parts, json_t *value, const char *format, ...) {
    char name[LONGEST_NAME];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    char *text = value ? json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY) : NULL;
    parts->has_changed |=
        saved_maps_put(parts->maps, parts->map, name, text_bytes(text ? text : ""));
    free(text);
    json_decref(value);
}

json_t *parts_get(const json_t *parts, const char *format, ...) {
    char name[LONGEST_NAME];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    const char *text = json_string_value(json_object_get(parts, name));
    return text ? json_loads(text, JSON_DECODE_ANY, NULL) : NULL;
}

static int64_t read_whole(const json_t *number, int64_t least, int64_t most) {
    json_int_t value = json_integer_value(number);
    return value >= least && value <= most ? value : 0;
}

static int read_int(const json_t *row, const char *key, int most) {
    return (int)read_whole(json_object_get(row, key), 0, most);
}

static const char *read_text(const json_t *row, const char *key) {
    const char *text = json_string_value(json_object_get(row, key));
    return text ? text : "";
}

static Vec2 read_point(const json_t *row, const char *key) {
    Vec2 point;
    return json_object_get(row, key) && json_read_point(row, key, &point, &(Error){0}) ? point
                                                                                       : vec2(0, 0);
}

// The members of a struct that are saved as they are, under their own names.
typedef struct Column {
    const char *name;
    size_t offset, size;
    char type; // b for a bool, i for an int, a for an Age and p for a point
    int least, most;
} Column;

#define COLUMN(Type, member, ...) \
    { #member, offsetof(Type, member), sizeof((Type *)0)->member, __VA_ARGS__ }

static const Column CAMP[] = {
    COLUMN(Camp, team, 'i', 0, NEUTRAL_TEAM),
    COLUMN(Camp, waypoint, 'i', 0, MAX_SHAPE_POINTS),
    COLUMN(Camp, direction, 'i', -1, 1),
    COLUMN(Camp, facing, .type = 'p'),
    COLUMN(Camp, post, .type = 'p'),
    COLUMN(Camp, clue, .type = 'p'),
    COLUMN(Camp, is_led, .type = 'b'),
    COLUMN(Camp, has_goal, .type = 'b'),
    COLUMN(Camp, seeks_leader, .type = 'b'),
    COLUMN(Camp, has_heard, .type = 'b'),
    COLUMN(Camp, has_strayed, .type = 'b'),
    COLUMN(Camp, has_earned_its_flag, .type = 'b'),
    COLUMN(Camp, has_raised_alarm, .type = 'b'),
    COLUMN(Camp, must_call, .type = 'b'),
    COLUMN(Camp, plan.has_fallen_back, .type = 'b'),
    COLUMN(Camp, mood_since, .type = 'a'),
    COLUMN(Camp, saw_enemy, .type = 'a'),
    COLUMN(Camp, plan.may_throw, .type = 'a'),
    COLUMN(Camp, plan.may_flank, .type = 'a'),
    {0},
};

static const Column GRENADE[] = {
    COLUMN(Grenade, team, 'i', 0, NEUTRAL_TEAM),
    COLUMN(Grenade, is_by_a_player, .type = 'b'),
    COLUMN(Grenade, from, .type = 'p'),
    COLUMN(Grenade, to, .type = 'p'),
    COLUMN(Grenade, at, .type = 'p'),
    COLUMN(Grenade, thrown, .type = 'a'),
    COLUMN(Grenade, lands, .type = 'a'),
    COLUMN(Grenade, goes_off, .type = 'a'),
    COLUMN(Grenade, clears, .type = 'a'),
    COLUMN(Grenade, is_armed, .type = 'b'),
    COLUMN(Grenade, code, 'i', 0, GO_CODES),
    COLUMN(Grenade, ordered, .type = 'a'),
    {0},
};

static const Column EVIDENCE[] = {
    COLUMN(Evidence, kind, 'i', 0, EVIDENCE_LAMP),
    COLUMN(Evidence, subject, 'i', 0, INT32_MAX),
    COLUMN(Evidence, at, .type = 'p'),
    {0},
};

static const Column OBJECT[] = {
    COLUMN(LiveObject, dropper, 'i', 0, MAX_MAP_CAMPS + MAX_LEVIES),
    COLUMN(LiveObject, is_key, .type = 'b'),
    COLUMN(LiveObject, is_barred, .type = 'b'),
    {0},
};

// Those that are zero are left out.
static json_t *write_columns(json_t *row, const Column *column, const void *owner) {
    for (; column->name; column++) {
        const void *value = (const char *)owner + column->offset;
        if (memcmp(value, &(int64_t){0}, column->size) != 0) {
            json_object_set_new(row, column->name,
                                column->type == 'b' ? json_true()
                                : column->type == 'p'
                                    ? json_from_point(*(const Vec2 *)value)
                                    : json_integer(column->type == 'a' ? *(const Age *)value
                                                                       : *(const int *)value));
        }
    }
    return row;
}

static void read_columns(const json_t *row, const Column *column, void *owner) {
    for (; column->name; column++) {
        void *value = (char *)owner + column->offset;
        const json_t *given = json_object_get(row, column->name);
        if (column->type == 'b') {
            *(bool *)value = json_is_true(given);
        } else if (column->type == 'p') {
            *(Vec2 *)value = read_point(row, column->name);
        } else if (column->type == 'a') {
            *(Age *)value = read_whole(given, 0, OLDEST_MAP);
        } else {
            *(int *)value = (int)read_whole(given, column->least, column->most);
        }
    }
}

// Most camps stand still, and this is far cheaper than writing one out to find that.
static uint64_t digest_camp(const Sim *sim, const Camp *camp) {
    const Squad *squad = sim->squads[camp->squad];
    uint64_t hash = hash_int(hash_int(hash_int(HASH_START, (int)camp->mood), camp->leader),
                             squad->queued + 32 * squad->modifiers.count);
    for (const Column *column = CAMP; column->name; column++) {
        uint64_t bits = 0;
        memcpy(&bits, (const char *)camp + column->offset, column->size);
        hash = hash_word(hash_word(hash, (uint32_t)bits), (uint32_t)(bits >> 32));
    }
    for (int i = 0; i < squad->count; i++) {
        const Body *body = &sim->bodies[squad->soldiers[i]];
        hash = hash_int(hash_vec2(hash, body->at),
                        body->hp << 9 | body->unit << 1 |
                            sim->soldiers[squad->soldiers[i]].weapon.forbidden);
    }
    for (int i = 0; i < squad->modifiers.count; i++) {
        hash = hash_int(hash, squad->modifiers.all[i].ticks_left);
    }
    return hash;
}

static void list_move(json_t *moves, const Directive *order) {
    if (order->members && (order->kind == ORDER_MOVE || order->kind == ORDER_ATTACK_MOVE)) {
        json_array_append_new(moves, json_pack("{ss so}", "order", order_form(order->kind)->name,
                                               "to", json_from_point(order->point)));
    }
}

// A player's squad will have another number by then, so one that follows a player looks for one.
static json_t *write_camp(const Sim *sim, const Camp *camp) {
    const Squad *squad = sim->squads[camp->squad];
    SavedSquad saved = {.desc = sim_describe_squad(sim, camp->squad)};
    json_t *moves = json_array();
    for (int i = 0; i < squad->count; i++) {
        saved.desc.soldiers[i].id = body_id(sim, squad->soldiers[i]);
    }
    list_move(moves, &squad->tasks[0].order);
    for (int i = 0; i < squad->queued; i++) {
        list_move(moves, &squad->queue[i]);
    }
    Camp own = *camp;
    bool follows_a_camp = camp->leader != NOBODY && squad_is_camp(sim, camp->leader);
    own.seeks_leader |= camp->leader != NOBODY && !follows_a_camp;
    json_t *row =
        json_pack("{ss si si sb so so}", "mood", MOOD_NAMES[camp->mood], "object", camp->object + 1,
                  "leader", follows_a_camp ? camp->leader - sim->roll.max_squads + 1 : 0, "returns",
                  squad->returns, "moves", moves, "carries", json_from_inventory(&camp->carries));
    json_object_set_new(row, "squad", json_from_squad(&saved));
    return write_columns(row, CAMP, &own);
}

static void save_camps(Parts *parts, Sim *sim) {
    for (int i = 0; i < sim->camps->count; i++) {
        Camp *camp = &sim->camps->all[i];
        bool is_there = camp->mood != MOOD_ABSENT && camp->mood != MOOD_GONE && !camp->is_stand_in;
        uint64_t digest = is_there ? digest_camp(sim, camp) : 1 + camp->mood;
        if (digest != camp->saved_digest || parts->is_whole) {
            camp->saved_digest = digest;
            parts_put(parts,
                      is_there                                            ? write_camp(sim, camp)
                      : camp->mood == MOOD_GONE && i < sim->camps->listed ? json_object()
                                                                          : NULL,
                      "camp/%d", i);
        }
    }
}

static void restore_mind(Sim *sim, Camp *camp, const json_t *row) {
    read_columns(row, CAMP, camp);
    for (Mood mood = MOOD_CALM; mood <= MOOD_CLEARED; mood++) {
        camp->mood = strcmp(MOOD_NAMES[mood], read_text(row, "mood")) == 0 ? mood : camp->mood;
    }
    int leader = read_int(row, "leader", sim->roll.camp_count);
    camp->leader = leader ? sim->roll.max_squads + leader - 1 : NOBODY;
    camp->route = camp->has_goal || camp->seeks_leader ? NOBODY : camp->route;
    camp->waypoint %= camp->route == NOBODY ? 1 : sim->level.objects[camp->route].outline.count;
    camp->direction = camp->direction < 0 && camp->waypoint > 0 ? -1 : 1;
    camp->hunted = camp->squad; // so that it does not take its enemy for beaten
    camp->busy_until = sim->age;
    Squad *squad = sim->squads[camp->squad];
    squad->returns = json_is_true(json_object_get(row, "returns"));
    squad->is_revived |= squad->returns;
    squad->is_off_guard &= !camp->is_led && camp->mood != MOOD_FIGHTING;
    const json_t *moves = json_object_get(row, "moves");
    for (size_t i = 0; i < json_array_size(moves) && i <= MAX_SQUAD_ORDERS; i++) {
        Message message;
        outbox_make_room(sim);
        if (json_read_order(json_array_get(moves, i), "", &message, &(Error){0}) &&
            message.type == MESSAGE_ORDER) {
            message.order.queue = i > 0;
            camp_order(sim, camp, ~0u, message.order);
        }
    }
}

static void restore_camp(Sim *sim, int index, const json_t *row) {
    Buffer text = json_to_buffer(json_incref(json_object_get(row, "squad")));
    SquadDesc desc = json_read_squad(buffer_bytes(&text)).desc;
    buffer_free(&text);
    desc.team = read_int(row, "team", NEUTRAL_TEAM);
    Camp *camp =
        camps_put_back(sim, index, read_int(row, "object", sim->level.object_count) - 1, &desc);
    const char *item;
    json_t *count;
    json_object_foreach(camp ? json_object_get(row, "carries") : NULL, item, count) {
        inventory_set(&camp->carries, item, (int32_t)read_whole(count, 0, MAX_ITEM_COUNT));
    }
    if (camp) {
        restore_mind(sim, camp, row);
    }
}

// One that is being picked up is saved as gone, since that goes with the claim that pays for it.
static json_t *write_object(const Sim *sim, int index) {
    const LevelObject *object = &sim->level.objects[index];
    const LiveObject *live = &sim->objects.all[index];
    if (!live->is_made && !live->drawn) {
        return live->is_barred ? write_columns(json_object(), OBJECT, live) : NULL;
    }
    json_t *row = json_pack("{si ss ss ss* si}", "id",
                            (int)entity_id((uint32_t)(FIRST_OBJECT_SLOT + index), live->generation),
                            "type", object->type, "name", object->name, "key", object->key,
                            "unaware", (int)live->unaware);
    if (object->is_gone || live->is_taken) {
        return row;
    }
    json_t *properties = json_object();
    json_t *points = json_array();
    for (int i = 0; i < object->property_count; i++) {
        json_object_set_new(properties, object->properties[i].name,
                            json_string(object->properties[i].value));
    }
    for (int i = 0; i < object->outline.count; i++) {
        json_array_append_new(points,
                              json_pack("{so}", "at", json_from_point(object->outline.points[i])));
    }
    int carrier = body_of_id(sim, live->view.carrier);
    bool is_with_a_camp = carrier != NOBODY && squad_is_camp(sim, sim->soldiers[carrier].squad);
    json_object_update_new(row, json_pack("{so si si so so si}", "at", json_from_point(object->at),
                                          "hp", (int)live->view.hp, "carrier",
                                          is_with_a_camp       ? (int)live->view.carrier
                                          : live->view.carrier ? MAX_ENTITY_SLOT
                                                               : 0,
                                          "properties", properties, "points", points, "corners",
                                          object->outline.corners));
    return write_columns(row, OBJECT, live);
}

static void read_outline(const json_t *row, LevelObject *object) {
    const json_t *points = json_object_get(row, "points");
    Outline outline = {ALLOC(Vec2, json_array_size(points)),
                       .corners = read_int(row, "corners", MAX_SHAPE_POINTS)};
    for (; (size_t)outline.count < json_array_size(points); outline.count++) {
        outline.points[outline.count] =
            read_point(json_array_get(points, (size_t)outline.count), "at");
    }
    level_object_shape(object, outline, &(Error){0});
    free(outline.points);
}

// One that a player carried has a carrier who is nobody, and so is dropped in the first step.
static void restore_object(Sim *sim, int index, const json_t *row) {
    LevelObject object;
    Error ignored;
    EntityId id = (EntityId)read_int(row, "id", INT32_MAX);
    if (entity_slot(id) == (uint32_t)(FIRST_OBJECT_SLOT + index) &&
        level_object_make(&object, read_text(row, "type"), read_text(row, "name"),
                          read_point(row, "at"), &ignored)) {
        const char *name;
        json_t *value;
        json_object_foreach(json_object_get(row, "properties"), name, value) {
            level_object_set(&object, name, json_is_string(value) ? json_string_value(value) : "",
                             &ignored);
        }
        read_outline(row, &object);
        level_object_settle(&object, &ignored);
        object.key = alloc_text(read_text(row, "key"));
        object.is_gone = !json_object_get(row, "at");
        objects_restore(sim, object,
                        &(SavedObject){id, (uint32_t)read_int(row, "hp", UINT16_MAX),
                                       ~(Sides)read_int(row, "unaware", INT32_MAX),
                                       (EntityId)read_int(row, "carrier", INT32_MAX)});
    }
    if (index < sim->level.object_count) {
        LiveObject *live = &sim->objects.all[index];
        read_columns(row, OBJECT, live);
        live->dropper = live->dropper <= sim->roll.camp_count ? live->dropper : 0;
        live->is_key &= live->dropper > 0;
    }
}

static void save_objects_and_tiles(Parts *parts, Sim *sim) {
    IndexList *unsaved = &sim->objects.unsaved;
    for (int i = 0; i < (parts->is_whole ? sim->level.object_count : unsaved->count); i++) {
        int index = parts->is_whole ? i : unsaved->all[i];
        sim->objects.all[index].is_unsaved = false;
        parts_put(parts, write_object(sim, index), "object/%d", index);
    }
    unsaved->count = 0;
    unsaved = &sim->terrain.unsaved;
    for (int i = 0; i < (parts->is_whole ? sim->terrain.tile_count : unsaved->count); i++) {
        int index = parts->is_whole ? i : unsaved->all[i];
        KnownTile tile = sim_changed_tile(sim, index, ALL_SEEING);
        sim->terrain.tiles[index].is_unsaved = false;
        parts_put(parts, tile.now == tile.drawn ? NULL : json_integer(tile.now), "tile/%d,%d",
                  tile.x, tile.y);
    }
    unsaved->count = 0;
}

static int compare_places(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

// In order, since a store gives its rows in any.
static void restore_tiles(Sim *sim, const json_t *parts) {
    int *places = NULL;
    int count = 0;
    const char *name;
    json_t *text;
    json_object_foreach((json_t *)parts, name, text) {
        char *end = NULL;
        long x = strncmp(name, "tile/", 5) == 0 ? strtol(name + 5, &end, 10) : -1;
        long y = end && *end ? strtol(end + 1, NULL, 10) : -1;
        if (x >= 0 && y >= 0 && x < sim->map.width && y < sim->map.height) {
            *APPEND(places, count) = (int)(y * sim->map.width + x);
        }
    }
    if (count > 0) {
        qsort(places, (size_t)count, sizeof *places, compare_places);
    }
    for (int i = 0; i < count; i++) {
        int x = places[i] % sim->map.width;
        int y = places[i] / sim->map.width;
        json_t *tile = parts_get(parts, "tile/%d,%d", x, y);
        sim_set_tile(sim, x, y, (Tile)read_whole(tile, TILE_EMPTY, TILE_STAIRS), &(Error){0});
        json_decref(tile);
    }
    free(places);
}

// Each is its object's number, and then its state. Most maps have only one part of them.
static void save_doors(Parts *parts, const Sim *sim) {
    for (int first = 0; first <= sim->ground->door_count; first += DOORS_A_PART) {
        json_t *list = json_array();
        for (int door = first; door < int_min(first + DOORS_A_PART, sim->ground->door_count);
             door++) {
            json_array_append_new(list, json_integer(sim->ground->doors[door].object));
            json_array_append_new(list, json_integer(doors_leaf(sim, door)));
        }
        parts_put(parts, list, "doors/%d", first / DOORS_A_PART);
    }
}

static void restore_doors(Sim *sim, const json_t *parts) {
    for (int part = 0; part <= sim->ground->door_count / DOORS_A_PART; part++) {
        json_t *list = parts_get(parts, "doors/%d", part);
        for (size_t i = 0; i < json_array_size(list) && sim->level.object_count > 0; i += 2) {
            int door = doors_of_object(
                sim, (int)read_whole(json_array_get(list, i), 0, sim->level.object_count - 1));
            ObjectState leaf = (ObjectState)read_whole(json_array_get(list, i + 1), 0, OBJECT_OPEN);
            if (door != NOBODY && leaf != OBJECT_LOCKED) {
                doors_put(sim, door, leaf);
            }
        }
        json_decref(list);
    }
}

// A grenade that waits to be paid for is saved with its price.
static void save_grenades_and_layers(Parts *parts, const Sim *sim) {
    json_t *grenades = json_array();
    for (const Grenade *one = sim->grenades->all; one < sim->grenades->all + sim->grenades->top;
         one++) {
        if (one->is_live) {
            json_array_append_new(
                grenades,
                write_columns(json_pack("{ss}", "item", sim->armoury.gear[one->gear].name), GRENADE,
                              one));
        }
    }
    parts_put(parts, grenades, "grenades");
    json_t *layers = json_object();
    for (int i = 0; i < sim->terrain.layer_count; i++) {
        json_object_set_new(layers, sim->terrain.layers[i].name,
                            json_boolean(sim->terrain.layers[i].is_shown));
    }
    parts_put(parts, layers, "layers");
}

static void restore_grenades_and_layers(Sim *sim, const json_t *parts) {
    json_t *grenades = parts_get(parts, "grenades");
    for (size_t i = 0; i < json_array_size(grenades) && grenades_have_room(sim); i++) {
        const json_t *row = json_array_get(grenades, i);
        Grenade grenade = {
            .gear = armoury_find_gear(&sim->armoury, read_text(row, "item"), THROWABLES | CHARGES),
            .squad = EVERYONE};
        read_columns(row, GRENADE, &grenade);
        if (grenade.gear != NO_GEAR && grenade.thrown < grenade.lands) {
            grenades_add(sim, grenade);
        }
    }
    json_t *layers = parts_get(parts, "layers");
    const char *name;
    json_t *is_shown;
    json_object_foreach(layers, name, is_shown) {
        sim_show_layer(sim, name, json_is_true(is_shown));
    }
    json_decref(grenades);
    json_decref(layers);
}

static void save_alarm(Parts *parts, const Sim *sim) {
    json_t *list = json_array();
    for (int i = 0; i < sim->evidence_count; i++) {
        json_array_append_new(list, write_columns(json_object(), EVIDENCE, &sim->evidence[i]));
    }
    json_t *row =
        json_pack("{sI so}", "raised_until", (json_int_t)sim->alarm.raised_until, "evidence", list);
    parts_put(parts, sim->alarm.raised_until || sim->evidence_count ? json_incref(row) : NULL,
              "alarm");
    json_decref(row);
}

static void restore_alarm(Sim *sim, const json_t *parts) {
    json_t *row = parts_get(parts, "alarm");
    const json_t *list = json_object_get(row, "evidence");
    sim->alarm.raised_until = read_whole(json_object_get(row, "raised_until"), 0, OLDEST_MAP);
    sim->alarm.stage = sim->age < sim->alarm.raised_until ? ALARM_RAISED : ALARM_NONE;
    for (size_t i = 0; i < json_array_size(list) && i < MAX_EVIDENCE; i++) {
        read_columns(json_array_get(list, i), EVIDENCE, &sim->evidence[sim->evidence_count++]);
    }
    json_decref(row);
}

json_t *sim_parts_save(Parts *parts, Sim *sim) {
    save_camps(parts, sim);
    save_objects_and_tiles(parts, sim);
    save_doors(parts, sim);
    save_grenades_and_layers(parts, sim);
    save_alarm(parts, sim);
    return json_pack("{sI sI si si}", "digest", (json_int_t)(sim->drawn_digest >> 1), "age",
                     (json_int_t)sim->age, "objects", sim->level.object_count, "next_levy",
                     sim->camps->next_levy);
}

static void restore_each(Sim *sim, const json_t *parts, const char *kind, int count,
                         void (*restore)(Sim *, int, const json_t *)) {
    for (int i = 0; i < count; i++) {
        json_t *row = parts_get(parts, "%s/%d", kind, i);
        if (row) {
            restore(sim, i, row);
        }
        json_decref(row);
    }
}

bool sim_parts_restore(Sim *sim, const json_t *head, const json_t *parts) {
    if (json_integer_value(json_object_get(head, "digest")) !=
        (json_int_t)(sim->drawn_digest >> 1)) {
        return false;
    }
    sim->is_resumed = true;
    sim->age = read_whole(json_object_get(head, "age"), 0, OLDEST_MAP);
    sim->camps->next_levy = read_int(head, "next_levy", MAX_LEVIES - 1);
    restore_tiles(sim, parts);
    restore_each(sim, parts, "object", read_int(head, "objects", MAX_MAP_OBJECTS), restore_object);
    restore_doors(sim, parts);
    restore_each(sim, parts, "camp", sim->roll.camp_count, restore_camp);
    restore_grenades_and_layers(sim, parts);
    restore_alarm(sim, parts);
    return true;
}
