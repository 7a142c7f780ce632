#include "server/loader/references.h"

#include "common/base/guess.h"
#include "common/base/text.h"
#include "server/formats/world/slips.h"
#include "server/loader/keys.h"
#include "server/sim/objects/traits.h"
#include "server/sim/sim.h"

#include <stdio.h>
#include <string.h>

typedef struct Review {
    Atlas *atlas;
    const Level *maps;
    Findings *findings;
    const Armoury *armoury;
    int map;
    const LevelObject *object;
    ObjectKey key;
} Review;

typedef void ObjectReviewer(const Review *review);

enum {
    MAX_HINTS = 100 // each looks through every name of its kind
};

static bool wants_hint(const Review *review) {
    return review->findings && review->findings->total < MAX_HINTS;
}

static Hint hint_flag(const Review *review, const char *typed) {
    Guess guess =
        wants_hint(review) ? guess_among(&review->atlas->settable, typed) : (Guess){.typed = typed};
    return guess_hint(&guess);
}

static Hint hint_map(const Review *review, const char *typed) {
    Guess guess = {.typed = typed};
    for (int map = 0; wants_hint(review) && map < review->atlas->map_count; map++) {
        guess_consider(&guess, review->maps[map].name);
    }
    return guess_hint(&guess);
}

static Hint hint_object(const Review *review, int map, FamilyId family, const char *typed) {
    const Level *level = &review->maps[map];
    Guess guess = {.typed = typed};
    for (int i = 0; wants_hint(review) && i < level->object_count; i++) {
        if (level->objects[i].family == family) {
            guess_consider(&guess, level->objects[i].name);
        }
    }
    return guess_hint(&guess);
}

static Hint hint_dialogue(const Review *review, const char *typed) {
    Guess guess = {.typed = typed};
    for (int i = 0; wants_hint(review) && i < review->atlas->dialogue_count; i++) {
        guess_consider(&guess, review->atlas->dialogues[i].name);
    }
    return guess_hint(&guess);
}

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
    if (review->object->family == FAMILY_HOSTILE || level_object_text(review->object, "sight")) {
        note_settable(review, level_object_text(review->object, "alarm"));
    }
    if (level_object_is_consumed(review->object) || review->object->family == FAMILY_DOOR) {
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
    Clauses room;
    Bytes rest = condition_terms(condition, &room);
    for (Term term; condition_next(&rest, map, &term);) {
        if (term.key.text[0] && !flags_has(&review->atlas->settable, term.key.text) &&
            !atlas_script_sets(review->atlas, term.key.text)) {
            error_format(&error, "it requires the flag '%s', which nothing sets%s", term.key.text,
                         hint_flag(review, term.key.text).text);
            report(review, &error);
        }
    }
}

static void review_dialogue(const Review *review) {
    const char *name = level_object_text(review->object, "dialogue");
    const Dialogue *dialogue = dialogue_of(review);
    if (name && !dialogue) {
        findings_add(review->findings, "%s: there is no dialogue/%s.json%s", review->key.text, name,
                     hint_dialogue(review, name).text);
    }
    for (int i = -1; dialogue && i < dialogue->node_count; i++) {
        const DialogueNode *node = i < 0 ? &dialogue->start : &dialogue->nodes[i];
        for (int answer = 0; answer < node->answer_count; answer++) {
            const char *map = review->maps[review->map].name;
            review_condition(review, map, node->answers[answer].requires);
            if (node->answers[answer].does && !atlas_find_script(review->atlas, map)) {
                findings_add(review->findings, "%s: an answer does '%s', but there is no %s.lua",
                             review->key.text, node->answers[answer].does, map);
            }
        }
    }
}

static bool check_portal(const Review *review, Error *error) {
    const char *name = level_object_text(review->object, "map");
    const char *arrival = level_object_text(review->object, "arrival");
    int map = atlas_portal_target(review->atlas, review->map, review->object);
    if (map == NO_MAP) {
        return name ? FAIL(error, "there is no map '%s'%s", name, hint_map(review, name).text)
                    : FAIL(error, "it names neither a map nor an arrival");
    }
    return !arrival || level_find_object(&review->maps[map], FAMILY_SPAWN, arrival) ||
           FAIL(error, "the map '%s' has no spawn '%s' to arrive at%s", review->maps[map].name,
                arrival, hint_object(review, map, FAMILY_SPAWN, arrival).text);
}

static bool check_prose(const Review *review, const char *property, Error *error) {
    const char *text = level_object_text(review->object, property);
    return !text || strlen(text) <= MAX_PROSE_BYTES ||
           FAIL(error, "its %s is over the limit of %d bytes, and will be cut short", property,
                MAX_PROSE_BYTES);
}

// Hostiles may carry a key too, so only a near miss is a fault.
static bool check_thrown(const Armoury *armoury, const Goods *carried, Error *error) {
    for (const Stock *stock = carried->stocks; stock < carried->stocks + carried->count; stock++) {
        Guess guess = {.typed = stock->item};
        for (int i = 0; i < armoury->gear_count; i++) {
            guess_consider(&guess, armoury->gear[i].name);
        }
        if (guess_is_close(&guess) && armoury_find_gear(armoury, stock->item, ~0u) == NO_GEAR) {
            return FAIL(error, "it carries '%s', which it cannot use%s", stock->item,
                        guess_hint(&guess).text);
        }
    }
    return true;
}

static bool check_door(const Review *review, Error *error) {
    const char *needs = level_object_text(review->object, "needs");
    Vec2 low;
    Vec2 high;
    outline_bounds(&review->object->outline, &low, &high);
    return level_object_check_switches(review->object,
                                       (const char *const[]){"open", "blowable", NULL}, error) &&
           (!needs || item_name_check(needs, error)) &&
           (float_max(high.x - low.x, high.y - low.y) <= MAX_DOOR_SIDE ||
            FAIL(error, "it is over the limit of %g units a side, and is cut down to that",
                 MAX_DOOR_SIDE));
}

static bool check_hostile(const Review *review, Error *error) {
    const char *route = level_object_text(review->object, "route");
    Muster muster;
    return muster_read(review->object, review->armoury, &muster, error) &&
           check_thrown(review->armoury, &muster.carries, error) &&
           flag_name_check(level_object_text(review->object, "alarm"), error) &&
           (!route || level_find_object(&review->maps[review->map], FAMILY_ROUTE, route) ||
            FAIL(error, "there is no route '%s'%s", route,
                 hint_object(review, review->map, FAMILY_ROUTE, route).text));
}

static bool check_chest(const Review *review, Error *error) {
    Goods goods;
    return atlas_roll_loot(review->atlas, level_object_text(review->object, "loot"), (Rng){0},
                           &goods, error);
}

static bool check_objective(const Review *review, Error *error) {
    review_condition(review, review->maps[review->map].name,
                     level_object_text(review->object, "done"));
    return level_object_text(review->object, "text") ||
           FAIL(error, "it has no text, so it is never shown");
}

static bool check_npc(const Review *review, Error *error) {
    review_dialogue(review);
    return !level_object_switch(review->object, "leaves", false) ||
           level_object_is_consumed(review->object) ||
           FAIL(error, "one who has a dialogue cannot leave; give it \"text\" instead");
}

static bool check_breakable(const Review *review, Error *error) {
    const char *by = level_object_text(review->object, "by");
    return tile_read(level_object_text(review->object, "becomes"), &(Tile){TILE_EMPTY}, error) &&
           level_object_check_switches(review->object, (const char *const[]){"spare", NULL},
                                       error) &&
           (!by || text_find(by, BROKEN_BY_NAMES, BROKEN_BY_COUNT) >= 0 ||
            FAIL(error, "it is broken by blast, charge or hand, and not by '%.40s'", by));
}

static bool check_traits(const Review *review, Error *error) {
    const char *teams[MAX_TEAMS] = {0};
    for (int team = 0; team < review->atlas->team_count; team++) {
        teams[team] = review->atlas->teams[team].name;
    }
    return traits_check(review->object, review->armoury, teams, error);
}

// One that was drawn for another game may have a `facing` or a `team` that means something there.
static bool has_a_part_to_play(const LevelObject *object) {
    const Family *family = family_row(object->family);
    return level_object_use(object) != USE_NONE || family->is_secret ||
           object->family == FAMILY_BREAKABLE || object->family == FAMILY_PROP ||
           level_object_acts(object);
}

static void review_object(const Review *review) {
    static bool (*const CHECKS[FAMILY_COUNT])(const Review *review, Error *error) = {
        [FAMILY_PORTAL] = check_portal,       [FAMILY_HOSTILE] = check_hostile,
        [FAMILY_DOOR] = check_door,           [FAMILY_CHEST] = check_chest,
        [FAMILY_OBJECTIVE] = check_objective, [FAMILY_NPC] = check_npc,
        [FAMILY_PICKUP] = check_chest,        [FAMILY_NEUTRAL] = check_hostile,
        [FAMILY_BREAKABLE] = check_breakable,
    };
    const LevelObject *object = review->object;
    Error error;
    if (!flag_name_check(level_object_text(object, "sets"), &error) ||
        !check_traits(review, &error) || !check_prose(review, "text", &error) ||
        !check_prose(review, "locked", &error)) {
        report(review, &error);
    }
    if (CHECKS[object->family] && !CHECKS[object->family](review, &error)) {
        report(review, &error);
    }
    review_condition(review, review->maps[review->map].name, level_object_text(object, "requires"));
}

static void each_object(Review review, ObjectReviewer *visit) {
    for (review.map = 0; review.map < review.atlas->map_count; review.map++) {
        const Level *level = &review.maps[review.map];
        for (int i = 0; i < level->object_count; i++) {
            review.object = &level->objects[i];
            if (has_a_part_to_play(review.object)) {
                review.key = level_object_key(level, review.object);
                visit(&review);
            }
        }
    }
}

static void review_name(const Atlas *atlas, const Level *maps, const Team *team, bool is_spawn,
                        Findings *findings) {
    Guess guess = {.typed = is_spawn ? team->spawn : team->goal};
    for (int map = 0; guess.typed && map < atlas->map_count; map++) {
        for (int i = 0; i < maps[map].object_count; i++) {
            const LevelObject *object = &maps[map].objects[i];
            if (is_spawn && object->family != FAMILY_SPAWN) {
                continue;
            }
            if (text_equal_folded(object->name, guess.typed)) {
                return;
            }
            guess_consider(&guess, object->name);
        }
    }
    if (guess.typed) {
        findings_add(findings, "world.json: team '%s': no map has the %s '%s'%s", team->name,
                     is_spawn ? "spawn" : "object", guess.typed, guess_hint(&guess).text);
    }
}

static void review_teams(const Atlas *atlas, const Level *maps, Findings *findings) {
    for (int team = 0; team < atlas->team_count; team++) {
        review_name(atlas, maps, &atlas->teams[team], true, findings);
        review_name(atlas, maps, &atlas->teams[team], false, findings);
    }
}

// Spreads out from the objective's own map, one portal a round, so each marker is on a shortest
// way.
static void place_markers(const Atlas *atlas, const Level *maps, Objective *objective) {
    int goal = objective->map ? atlas_find_map(atlas, objective->map) : NO_MAP;
    objective->markers = ALLOC(Vec2, atlas->map_count);
    int *rounds = ALLOC(int, atlas->map_count); // in which each map got its marker
    if (goal != NO_MAP) {
        objective->markers[goal] = objective->at;
        rounds[goal] = 1;
    }
    for (int round = 1, grew = goal != NO_MAP; grew; round++) {
        grew = false;
        for (int map = 0; map < atlas->map_count; map++) {
            for (int i = 0; !rounds[map] && i < maps[map].object_count; i++) {
                const LevelObject *object = &maps[map].objects[i];
                int target = object->family == FAMILY_PORTAL
                                 ? atlas_portal_target(atlas, map, object)
                                 : NO_MAP;
                if (target != NO_MAP && rounds[target] == round) {
                    objective->markers[map] = object->at;
                    rounds[map] = round + 1;
                    grew = true;
                }
            }
        }
    }
    free(rounds);
}

static void review_objective(Review review, Objective *objective) {
    snprintf(review.key.text, sizeof review.key.text, "objective %d",
             (int)(objective - review.atlas->objectives) + 1);
    int map = objective->map ? atlas_find_map(review.atlas, objective->map) : NO_MAP;
    if (objective->map && map == NO_MAP) {
        findings_add(review.findings, "%s: there is no map '%s'%s", review.key.text, objective->map,
                     hint_map(&review, objective->map).text);
    }
    review_condition(&review, objective->map ? objective->map : "", objective->done);
    place_markers(review.atlas, review.maps, objective);
}

static void check_count(const Level *level, FamilyId family, int most, Findings *findings) {
    int count = 0;
    for (int i = 0; i < level->object_count; i++) {
        count += level->objects[i].family == family;
    }
    if (count > most) {
        findings_add(findings, "%s: %ss past the limit of %d are left out", level->name,
                     family_row(family)->type, most);
    }
}

static void review_units(const Review *review) {
    const Armoury *armoury = review->armoury;
    for (const Gear *gear = armoury->gear; gear < armoury->gear + armoury->gear_count; gear++) {
        if (gear->kind == GEAR_EXPLOSIVE &&
            gear->range <= gear->radius + THROWING_SAFETY + THROWING_STEP) {
            findings_add(
                review->findings,
                "units.json: items.%s: nobody will throw it, since they would be in the blast: its "
                "\"range\" must be over %g, which is its \"radius\" and %g more",
                gear->name, gear->radius + THROWING_SAFETY + THROWING_STEP,
                THROWING_SAFETY + THROWING_STEP);
        }
    }
    for (const Unit *unit = armoury->units; unit < armoury->units + armoury->unit_count; unit++) {
        Goods goods;
        Error error;
        if (unit->drops[0] &&
            !atlas_roll_loot(review->atlas, unit->drops, (Rng){0}, &goods, &error)) {
            findings_add(review->findings, "units.json: units.%s: \"drops\": %s", unit->name,
                         error.text);
        }
    }
}

void atlas_review(Atlas *atlas, const Level *maps, Findings *findings) {
    Armoury armoury;
    Rules rules = rules_default();
    atlas_settle(atlas, &rules, &armoury);
    Review review = {atlas, maps, findings, .armoury = &armoury};
    review_units(&review);
    review_teams(atlas, maps, findings);
    const char *name;
    for (size_t cursor = 0; (name = flags_next_known(&atlas->lasting, &cursor));) {
        if (atlas_find_map_exactly(atlas, name) == NO_MAP) {
            findings_add(findings, "world.json: \"lasting\": there is no map '%.60s'%s", name,
                         hint_map(&review, name).text);
        }
    }
    keys_find(atlas, maps);
    each_object(review, collect_flags);
    each_object(review, review_object);
    for (int map = 0; map < atlas->map_count; map++) {
        check_count(&maps[map], FAMILY_HOSTILE, MAX_MAP_CAMPS, findings);
        check_count(&maps[map], FAMILY_DOOR, MAX_MAP_DOORS, findings);
    }
    for (int i = 0; i < atlas->objective_count; i++) {
        review_objective(review, &atlas->objectives[i]);
    }
}
