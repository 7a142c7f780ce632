#include "server/solvability/clues.h"

#include "common/base/text.h"
#include "server/sim/hostiles/muster.h"
#include "server/solvability/parcels.h"
#include "server/solvability/talks.h"

#include <stdio.h>
#include <string.h>

typedef struct MapReading {
    Puzzle *puzzle;
    int map;
    const Level *level;
    Parcels parcels;
} MapReading;

static int subject_of(const MapReading *reading, const LevelObject *object) {
    return puzzle_subject(reading->puzzle, "%s", level_object_key(reading->level, object).text);
}

static int fact_of(const MapReading *reading, const LevelObject *object) {
    return names_add(&reading->puzzle->facts, level_object_key(reading->level, object).text);
}

static void add_use(const MapReading *reading, const LevelObject *object, Move move,
                    const Extras *extras) {
    puzzle_add_moves(reading->puzzle, move, reading->level->name,
                     level_object_text(object, "requires"), extras);
}

// A door that is blown has its own key for a flag.
static void add_blowing(const MapReading *reading, const LevelObject *door, int from) {
    Puzzle *puzzle = reading->puzzle;
    for (const Gear *gear = puzzle->armoury.gear;
         gear < puzzle->armoury.gear + puzzle->armoury.gear_count; gear++) {
        if (gear_is(gear, level_object_broken_by(door) == BROKEN_BY_CHARGE
                              ? CHARGES
                              : EXPLOSIVES | CHARGES)) {
            int subject = puzzle_subject(puzzle, "blowing %s with '%s'",
                                         level_object_key(reading->level, door).text, gear->name);
            Move move = move_of(subject, from, NOTHING);
            int known = puzzle->facts.count;
            move.raises[0] = names_add(&puzzle->facts, puzzle->subjects.all[subject]);
            move.raises[1] = fact_of(reading, door);
            Goods price = {0};
            goods_add(&price, gear->name, move.raises[0] == known ? -1 : 0);
            puzzle_add_goods(puzzle, move.raises[0], &price);
            Need need = puzzle_need_item(puzzle, gear->name, 1);
            puzzle_add_move(puzzle, move, &need, 1);
        }
    }
}

static bool script_opens(const MapReading *reading, const LevelObject *door) {
    const ScriptFile *script = atlas_find_script(reading->puzzle->atlas, reading->level->name);
    Bytes rest = text_bytes(script && script->opens ? script->opens : "");
    bool opens = false;
    for (Bytes field; text_next_field(&rest, ',', &field);) {
        char *name = alloc_text_from(field);
        opens |= name[0] && (text_equal_folded(name, door->name) ||
                             strcmp(flag_key(reading->level->name, name).text,
                                    level_object_key(reading->level, door).text) == 0);
        free(name);
    }
    return opens;
}

static void add_step(const MapReading *reading, int from, int to) {
    const Parcels *parcels = &reading->parcels;
    int lock = parcels->survey.patches[to].room;
    const LevelObject *door =
        lock == NO_ROOM ? NULL : &reading->level->objects[parcels->doors[lock]];
    Move move =
        move_of(door ? subject_of(reading, door) : puzzle_subject(reading->puzzle, "a step"),
                parcels->first_place + from, parcels->first_place + to);
    if (!door || script_opens(reading, door) ||
        (door->family == FAMILY_BREAKABLE && level_object_broken_by(door) == BROKEN_BY_HAND)) {
        puzzle_add_move(reading->puzzle, move, NULL, 0);
        return;
    }
    const char *item = level_object_text(door, "needs");
    Extras extras = {.count = item != NULL};
    extras.needs[0] = item ? puzzle_need_item(reading->puzzle, item, 1) : (Need){0};
    if (door->family == FAMILY_DOOR) {
        add_use(reading, door, move, &extras);
    }
    if (door->family == FAMILY_BREAKABLE || level_object_switch(door, "blowable", false)) {
        puzzle_add_move(reading->puzzle, move, &(Need){.what = fact_of(reading, door)}, 1);
        add_blowing(reading, door, move.from);
    }
}

// Only what is sure to be in it counts, whatever the save's seed.
static void add_sure_loot(const Atlas *atlas, const char *loot, Goods *goods) {
    const LootTable *table = atlas_find_table(atlas, loot);
    goods_add_list(goods, table ? table->always : loot ? loot : USUAL_LOOT, 1, &(Error){0});
    int least = table && table->entry_count > 0 ? MAX_ITEM_COUNT / table->rolls : 0;
    for (int i = 0; least > 0 && i < table->entry_count; i++) {
        const LootEntry *entry = &table->entries[i];
        least = entry->item && strcmp(entry->item, table->entries[0].item) == 0
                    ? int_min(least, entry->least)
                    : 0;
    }
    if (least > 0) {
        goods_add(goods, table->entries[0].item, least * table->rolls);
    }
}

// One that raises no flag is back whenever the map is built, and so is what it drops.
static Goods drops_of(const MapReading *reading, const LevelObject *hostile) {
    const Armoury *armoury = &reading->puzzle->armoury;
    Muster muster;
    Goods goods = {0};
    muster_read(hostile, armoury, &muster, &(Error){0});
    for (int i = 0; i < muster.size; i++) {
        if (armoury->units[muster.units[i]].drops[0]) {
            add_sure_loot(reading->puzzle->atlas, armoury->units[muster.units[i]].drops, &goods);
        }
    }
    for (int i = 0; !level_object_text(hostile, "sets") && i < goods.count; i++) {
        goods.stocks[i].count = PLENTY;
    }
    return goods;
}

static int downfall_of(const MapReading *reading, int index) {
    char name[sizeof DOWNFALL + sizeof(ObjectKey) + 32];
    snprintf(name, sizeof name, DOWNFALL "%s (object %d)",
             level_object_key(reading->level, &reading->level->objects[index]).text, index + 1);
    return names_add(&reading->puzzle->facts, name);
}

// Its flag waits for all that share it and are always there.
static void add_victory(const MapReading *reading, int index, int flag) {
    const Level *level = reading->level;
    Need *needs = ALLOC(Need, level->object_count);
    int count = 0;
    for (int i = 0; i < level->object_count; i++) {
        const LevelObject *other = &level->objects[i];
        if (i == index ||
            (other->family == FAMILY_HOSTILE && !level_object_text(other, "requires") &&
             puzzle_flag(reading->puzzle, level->name, level_object_text(other, "sets")) == flag)) {
            needs[count++].what = downfall_of(reading, i);
        }
    }
    Move move = move_of(subject_of(reading, &level->objects[index]), NOTHING, NOTHING);
    move.raises[0] = flag;
    puzzle_add_move(reading->puzzle, move, needs, count);
    free(needs);
}

static void add_hostile(const MapReading *reading, int index, const Vantages *vantages) {
    const LevelObject *hostile = &reading->level->objects[index];
    const char *map = reading->level->name;
    int raises[] = {downfall_of(reading, index),
                    puzzle_flag(reading->puzzle, map, level_object_text(hostile, "alarm"))};
    Goods drops = drops_of(reading, hostile);
    puzzle_add_goods(reading->puzzle, raises[0], &drops);
    for (int i = 0; i < vantages->count * 2; i++) {
        Move move = move_of(subject_of(reading, hostile), vantages->places[i / 2], NOTHING);
        move.raises[0] = raises[i % 2];
        if (move.raises[0] != NOTHING) {
            add_use(reading, hostile, move, NULL);
        }
    }
    int flag = puzzle_flag(reading->puzzle, map, level_object_text(hostile, "sets"));
    if (flag != NOTHING) {
        add_victory(reading, index, flag);
    }
}

static void add_portal(const MapReading *reading, const LevelObject *portal,
                       const Vantages *vantages) {
    int target = atlas_portal_target(reading->puzzle->atlas, reading->map, portal);
    for (int i = 0; target != NO_MAP && i < vantages->count; i++) {
        Move move = move_of(subject_of(reading, portal), vantages->places[i], NOTHING);
        move.going = target == reading->map ? GOING_BY_PORTAL : GOING_TO_ANOTHER_MAP;
        move.arrival =
            puzzle_arrival(reading->puzzle, target, level_object_text(portal, "arrival"));
        add_use(reading, portal, move, NULL);
    }
}

static void add_thing(const MapReading *reading, const LevelObject *object,
                      const Vantages *vantages) {
    Puzzle *puzzle = reading->puzzle;
    ObjectKey key = level_object_key(reading->level, object);
    Move move = move_of(subject_of(reading, object), NOTHING, NOTHING);
    move.raises[0] = puzzle_flag(puzzle, reading->level->name, level_object_text(object, "sets"));
    move.raises[1] = level_object_is_consumed(object) ? fact_of(reading, object) : NOTHING;
    if (family_row(object->family)->is_consumed) {
        Goods goods = {0};
        add_sure_loot(puzzle->atlas, level_object_text(object, "loot"), &goods);
        puzzle_add_goods(puzzle, move.raises[1], &goods);
    }
    const Dialogue *dialogue = atlas_find_dialogue(
        puzzle->atlas, object->family == FAMILY_NPC ? level_object_text(object, "dialogue") : NULL);
    for (int i = 0; i < vantages->count; i++) {
        move.from = vantages->places[i];
        move.to =
            dialogue
                ? talks_add(puzzle, &(Speaker){dialogue, reading->level->name, key.text, move.from})
                : NOTHING;
        add_use(reading, object, move, NULL);
    }
}

static void add_object(const MapReading *reading, int index) {
    const LevelObject *object = &reading->level->objects[index];
    bool has_use = level_object_use(object) != USE_NONE && object->family != FAMILY_DOOR;
    if (level_object_text(object, "sight") && level_object_text(object, "alarm")) {
        Move move = move_of(subject_of(reading, object),
                            parcels_place_near(&reading->parcels, object->at), NOTHING);
        move.raises[0] =
            puzzle_flag(reading->puzzle, reading->level->name, level_object_text(object, "alarm"));
        puzzle_add_move(reading->puzzle, move, NULL, 0);
    }
    if (!has_use && object->family != FAMILY_HOSTILE) {
        return;
    }
    Vantages vantages = parcels_vantages(&reading->parcels, object,
                                         reading->puzzle->armoury.gear[USUAL_GUNNER].range);
    if (object->family == FAMILY_HOSTILE) {
        add_hostile(reading, index, &vantages);
    } else if (object->family == FAMILY_PORTAL) {
        add_portal(reading, object, &vantages);
    } else {
        add_thing(reading, object, &vantages);
    }
}

static void note_arrival(const MapReading *reading, const char *name, int place) {
    int arrival = puzzle_arrival(reading->puzzle, reading->map, name);
    int *own = &reading->puzzle->arrival_places[arrival];
    *own = *own == NOTHING ? place : *own;
}

// The usual one is the first with no name, or else the first of all.
static void add_spawns(const MapReading *reading) {
    const Level *level = reading->level;
    int first = NOTHING;
    for (const LevelObject *spawn = level->objects;
         spawn != END_OF(level->objects, level->object_count); spawn++) {
        if (spawn->family == FAMILY_SPAWN) {
            int place = parcels_place_near(&reading->parcels, spawn->at);
            const char *label = level_object_get(spawn, LABEL_PROPERTY);
            note_arrival(reading, spawn->name, place);
            note_arrival(reading, label ? label : spawn->name, place);
            first = first == NOTHING ? place : first;
        }
    }
    note_arrival(reading, NULL, first);
    note_arrival(reading, NULL,
                 vec2_is_zero(level->start) ? NOTHING
                                            : parcels_place_near(&reading->parcels, level->start));
    int largest = survey_largest_region(&reading->parcels.survey);
    note_arrival(reading, NULL,
                 largest == NO_PATCH ? NOTHING : reading->parcels.first_place + largest);
}

// A script runs while anyone is on its map.
static void add_scripted(Puzzle *puzzle, int map, int fact) {
    Stretch places = puzzle->map_places[map];
    Move move =
        move_of(puzzle_subject(puzzle, "%s.lua", puzzle->atlas->maps[map].name), NOTHING, NOTHING);
    move.raises[0] = fact;
    for (move.from = places.first; move.from < places.first + places.count; move.from++) {
        puzzle_add_move(puzzle, move, NULL, 0);
    }
}

static void add_sendings(Puzzle *puzzle, int map) {
    const char *name = puzzle->atlas->maps[map].name;
    Stretch places = puzzle->map_places[map];
    for (int target = 0; target < puzzle->atlas->map_count; target++) {
        if (atlas_script_sends(puzzle->atlas, map, target)) {
            sentences_add(&puzzle->trusted, "%s.lua sends squads to %s", name,
                          puzzle->atlas->maps[target].name);
            Move move = move_of(puzzle_subject(puzzle, "%s.lua", name), NOTHING, NOTHING);
            move.going = GOING_TO_ANOTHER_MAP;
            move.arrival = puzzle_arrival(puzzle, target, NULL);
            for (move.from = places.first; move.from < places.first + places.count; move.from++) {
                puzzle_add_move(puzzle, move, NULL, 0);
            }
        }
    }
}

static void add_script(const MapReading *reading) {
    Puzzle *puzzle = reading->puzzle;
    const char *name = reading->level->name;
    const ScriptFile *script = atlas_find_script(puzzle->atlas, name);
    if (!script) {
        return;
    }
    const char *lists[][2] = {
        {"sets", script->sets}, {"gives", script->gives}, {"opens", script->opens}};
    for (int i = 0; i < COUNT_OF(lists); i++) {
        if (lists[i][1]) {
            sentences_add(&puzzle->trusted, "%s.lua %s %s", name, lists[i][0], lists[i][1]);
        }
    }
    Bytes field;
    for (Bytes rest = text_bytes(script->sets ? script->sets : "");
         text_next_field(&rest, ',', &field);) {
        char *flag = alloc_text_from(field);
        *APPEND(puzzle->promises, puzzle->promise_count) =
            (Promise){reading->map, alloc_text(flag_key(name, flag).text)};
        free(flag);
    }
    add_sendings(puzzle, reading->map);
    int gifts = puzzle_flag(puzzle, name, "the gifts of its script");
    add_scripted(puzzle, reading->map, gifts);
    for (Bytes rest = text_bytes(script->gives ? script->gives : "");
         text_next_field(&rest, ',', &field);) {
        Goods goods = {.count = 1, .stocks[0].count = PLENTY};
        snprintf(goods.stocks[0].item, sizeof goods.stocks[0].item, "%.*s", (int)field.size,
                 field.data);
        puzzle_add_goods(puzzle, gifts, &goods);
    }
}

int clues_add_map(Puzzle *puzzle, int map, const Level *level, const Vec2 *from) {
    MapReading reading = {puzzle, map, .level = level};
    parcels_open(&reading.parcels, puzzle, level);
    const Survey *survey = &reading.parcels.survey;
    puzzle->map_places[map] = (Stretch){reading.parcels.first_place, survey->patch_count};
    for (const RoomLink *link = survey->links; link != END_OF(survey->links, survey->link_count);
         link++) {
        add_step(&reading, link->a, link->b);
        add_step(&reading, link->b, link->a);
    }
    add_spawns(&reading);
    for (int i = 0; i < level->object_count; i++) {
        add_object(&reading, i);
    }
    add_script(&reading);
    int usual = puzzle_arrival(puzzle, map, NULL);
    int start = from ? parcels_place_near(&reading.parcels, *from) : puzzle->arrival_places[usual];
    parcels_close(&reading.parcels);
    return start;
}

void clues_keep_promises(Puzzle *puzzle) {
    puzzle->is_trusted = ALLOC(bool, puzzle->facts.count);
    for (const Promise *promise = puzzle->promises;
         promise != END_OF(puzzle->promises, puzzle->promise_count); promise++) {

        for (int fact = 0; fact < puzzle->facts.count; fact++) {
            if (flag_matches(promise->pattern, puzzle->facts.all[fact])) {
                puzzle->is_trusted[fact] = true;
                add_scripted(puzzle, promise->map, fact);
            }
        }
    }
}
