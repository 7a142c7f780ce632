#include "server/runner/map_state.h"

#include "common/base/hash.h"
#include "common/base/text.h"
#include "server/runner/sim_parts.h"
#include "server/script/script.h"
#include "server/world/state.h"

#include <stdlib.h>

enum {
    STATE_PARTS = 32
};

static bool has_residents(const Place *place) {
    uint64_t any = 0;
    for (int word = 0; word <= place->last_resident_word; word++) {
        any |= place->residents[word];
    }
    return any;
}

static void save_residents(Parts *parts, const Place *place) {
    for (int word = 0; word <= place->last_resident_word; word++) {
        parts_put(parts,
                  place->residents[word] ? json_integer((json_int_t)place->residents[word]) : NULL,
                  "players/%d", word);
    }
}

static void save_state(Parts *parts, json_t *state) {
    json_t *shares[STATE_PARTS] = {0};
    const char *key;
    json_t *value;
    json_object_foreach(state, key, value) {
        json_t **share = &shares[hash_text(HASH_START, key) % STATE_PARTS];
        *share = *share ? *share : json_object();
        json_object_set(*share, key, value);
    }
    for (int i = 0; i < STATE_PARTS; i++) {
        parts_put(parts, shares[i], "state/%d", i);
    }
}

void map_state_save(void *maps, const World *world, int map) {
    const Place *place = &world->places[map];
    const char *name = world->desc.atlas->maps[map].name;
    if (!place->was_wanted || (place->board && !place->board->script)) {
        return; // nothing has happened on it yet
    }
    int64_t time = 0;
    bool is_kept = has_residents(place) || flags_has(&world->desc.atlas->lasting, name);
    json_t *state = is_kept && place->board ? script_state(place->board->script, &time) : NULL;
    if (!is_kept || (place->board && !state)) {
        saved_maps_forget(maps, name);
        return;
    }
    Parts parts = {maps, name, .is_whole = !saved_maps_find(maps, name)};
    json_t *head = sim_parts_save(&parts, place->sim);
    save_residents(&parts, place);
    if (state) {
        save_state(&parts, state);
        json_object_update_new(
            head, json_pack("{sI sb}", "time", (json_int_t)time, "ended", place->board->has_ended));
    }
    if (state || parts.has_changed ||
        parts.is_whole) { // or it would be written for its clock alone
        parts_put(&parts, json_incref(head), "head");
    }
    json_decref(head);
    json_decref(state);
}

bool map_state_is_owed(const World *world, int map) {
    return place_has_claims(world, &world->places[map]);
}

bool map_state_restore(Sim *sim, const json_t *parts) {
    json_t *head = parts_get(parts, "head");
    bool is_restored = head && sim_parts_restore(sim, head, parts);
    json_decref(head);
    return is_restored;
}

void map_state_resume(World *world, int map, const json_t *parts) {
    Place *place = &world->places[map];
    for (int word = 0; word < RESIDENT_WORDS; word++) {
        json_t *bits = parts_get(parts, "players/%d", word);
        place->residents[word] = (uint64_t)json_integer_value(bits);
        place->last_resident_word = bits ? word : place->last_resident_word;
        json_decref(bits);
    }
    if (!place->board) {
        return;
    }
    json_t *state = json_object();
    for (int i = 0; i < STATE_PARTS; i++) {
        json_object_update_new(state, parts_get(parts, "state/%d", i));
    }
    json_t *head = parts_get(parts, "head");
    json_int_t time = json_integer_value(json_object_get(head, "time"));
    place->board->saved_state =
        json_object_get(head, "time") ? json_dumps(state, JSON_COMPACT | JSON_SORT_KEYS) : NULL;
    place->board->saved_age = time > 0 && time < OLDEST_MAP ? time : 0;
    place->board->has_ended = json_is_true(json_object_get(head, "ended"));
    json_decref(head);
    json_decref(state);
}
