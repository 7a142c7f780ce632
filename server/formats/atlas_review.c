// Finding what in a world refers to something that it does not have.
#include "common/base/text.h"
#include "server/formats/atlas_file.h"

#include "server/sim/sim.h"

#include <string.h>

typedef struct Review {
    Atlas *atlas;
    const Level *maps;
    Findings *findings;
    int map;
    const LevelObject *object;
    ObjectKey key;
} Review;

typedef void ObjectReviewer(const Review *review);

static void report(const Review *review, const Error *error) {
    findings_add(review->findings, "%s: %s", review->key.text, error->text);
}

static const Dialogue *dialogue_of(const Review *review) {
    bool talks = review->object->family == FAMILY_NPC;
    return atlas_find_dialogue(review->atlas,
                               talks ? level_object_text(review->object, "dialogue") : NULL);
}

static void note_settable(const Review *review, const char *name) {
    if (name) {
        flags_set(&review->atlas->settable, flag_key(review->maps[review->map].name, name).text);
    }
}

static void collect_flags(const Review *review) {
    if (level_object_is_consumed(review->object)) {
        flags_set(&review->atlas->settable, review->key.text);
    }
    if (review->object->family != FAMILY_PORTAL) {
        note_settable(review, level_object_text(review->object, "sets"));
    }
    const Dialogue *dialogue = dialogue_of(review);
    for (int node = 0; dialogue && node < dialogue->node_count; node++) {
        for (int i = 0; i < dialogue->nodes[node].answer_count; i++) {
            note_settable(review, dialogue->nodes[node].answers[i].sets);
        }
    }
}

static void review_condition(const Review *review, const char *map, const char *condition) {
    Error error;
    if (!condition_check(condition, &error)) {
        report(review, &error);
        return;
    }
    Bytes rest = text_bytes(condition ? condition : "");
    for (Term term; condition_next(&rest, map, &term);) {
        if (!flags_has(&review->atlas->settable, term.key.text)) {
            error_format(&error, "it requires the flag '%s', which nothing sets", term.key.text);
            report(review, &error);
        }
    }
}

static void review_dialogue(const Review *review) {
    const char *name = level_object_text(review->object, "dialogue");
    const Dialogue *dialogue = dialogue_of(review);
    if (name && !dialogue) {
        findings_add(review->findings, "%s: there is no dialogue/%s.json", review->key.text, name);
    }
    for (int i = -1; dialogue && i < dialogue->node_count; i++) {
        const DialogueNode *node = i < 0 ? &dialogue->start : &dialogue->nodes[i];
        for (int answer = 0; answer < node->answer_count; answer++) {
            review_condition(review, review->maps[review->map].name,
                             node->answers[answer].requires);
        }
    }
}

static bool check_portal(const Review *review, Error *error) {
    const char *name = level_object_text(review->object, "map");
    const char *arrival = level_object_text(review->object, "arrival");
    int map = atlas_portal_target(review->atlas, review->map, review->object);
    if (map == NO_MAP) {
        return name ? FAIL(error, "there is no map '%s'", name)
                    : FAIL(error, "it names neither a map nor an arrival");
    }
    return !arrival || level_find_object(&review->maps[map], FAMILY_SPAWN, arrival) ||
           FAIL(error, "the map '%s' has no spawn '%s' to arrive at", review->maps[map].name,
                arrival);
}

static bool check_prose(const Review *review, const char *property, Error *error) {
    const char *text = level_object_text(review->object, property);
    return !text || strlen(text) <= MAX_PROSE_BYTES ||
           FAIL(error, "its %s is over the limit of %d bytes, and will be cut short", property,
                MAX_PROSE_BYTES);
}

static bool check_hostile(const Review *review, Error *error) {
    const char *route = level_object_text(review->object, "route");
    int count = 0;
    return ((camp_read_count(review->object, "size", 1, &count) &&
             camp_read_count(review->object, "blades", 0, &count)) ||
            FAIL(error, "its size and its blades must be whole numbers, up to %d",
                 MAX_SQUAD_SOLDIERS)) &&
           (!route || level_find_object(&review->maps[review->map], FAMILY_ROUTE, route) ||
            FAIL(error, "there is no route '%s'", route));
}

static void review_object(const Review *review) {
    const LevelObject *object = review->object;
    Goods goods;
    Error error;
    if (!flag_name_check(level_object_text(object, "sets"), &error) ||
        !check_prose(review, "text", &error) || !check_prose(review, "locked", &error) ||
        (object->family == FAMILY_PORTAL && !check_portal(review, &error)) ||
        (object->family == FAMILY_HOSTILE && !check_hostile(review, &error)) ||
        (object->family == FAMILY_CHEST &&
         !atlas_roll_loot(review->atlas, level_object_text(object, "loot"), (Rng){0}, &goods,
                          &error))) {
        report(review, &error);
    }
    review_condition(review, review->maps[review->map].name, level_object_text(object, "requires"));
    if (object->family == FAMILY_NPC) {
        review_dialogue(review);
    }
}

static void each_object(Review review, ObjectReviewer *visit) {
    for (review.map = 0; review.map < review.atlas->map_count; review.map++) {
        const Level *level = &review.maps[review.map];
        for (int i = 0; i < level->object_count; i++) {
            review.object = &level->objects[i];
            if (family_row(review.object->family)->use != USE_NONE ||
                review.object->family == FAMILY_HOSTILE) {
                review.key = level_object_key(level, review.object);
                visit(&review);
            }
        }
    }
}

static void review_objective(Review review, Objective *objective) {
    snprintf(review.key.text, sizeof review.key.text, "objective %d",
             (int)(objective - review.atlas->objectives) + 1);
    int map = objective->map ? atlas_find_map(review.atlas, objective->map) : NO_MAP;
    if (objective->map && map == NO_MAP) {
        findings_add(review.findings, "%s: there is no map '%s'", review.key.text, objective->map);
    }
    review_condition(&review, objective->map ? objective->map : "", objective->done);
    objectives_place_markers(review.atlas, review.maps, objective);
}

static void count_camps(const Level *level, Findings *findings) {
    int count = 0;
    for (int i = 0; i < level->object_count; i++) {
        count += level->objects[i].family == FAMILY_HOSTILE;
    }
    if (count > MAX_MAP_CAMPS) {
        findings_add(findings, "%s: hostiles past the limit of %d are left out", level->name,
                     MAX_MAP_CAMPS);
    }
}

void atlas_review(Atlas *atlas, const Level *maps, Findings *findings) {
    Review review = {atlas, maps, .findings = findings};
    each_object(review, collect_flags);
    each_object(review, review_object);
    for (int map = 0; map < atlas->map_count; map++) {
        count_camps(&maps[map], findings);
    }
    for (int i = 0; i < atlas->objective_count; i++) {
        review_objective(review, &atlas->objectives[i]);
    }
}
