#include "server/formats/world/objectives.h"

#include "common/base/text.h"
#include "server/formats/world/source_fields.h"
#include "server/sim/conditions.h"

enum {
    MAX_OBJECTIVES = 256
};

// Zero if there is a choice of ways to meet it.
static size_t count_parts(const char *condition) {
    Clauses room;
    Bytes rest = condition_terms(condition, &room);
    size_t terms = 0;
    int clauses = 0;
    for (Term term; condition_next(&rest, "", &term); terms++) {
        clauses += term.ends_clause;
    }
    return clauses == 1 ? terms : 0;
}

static bool read_markers(const json_t *item, Objective *objective, Error *error) {
    const json_t *list = json_object_get(item, "at");
    if (!json_is_array(json_array_get(list, 0))) {
        return json_read_point(item, "at", &objective->at, error);
    }
    bool ok = json_array_size(list) == count_parts(objective->done) ||
              FAIL(error, "\"at\" has %zu points, so \"done\" must have as many parts, joined by &",
                   json_array_size(list));
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        json_t *named = json_pack("{sO}", "at", json_array_get(list, i));
        ok = json_read_point(named, "at", APPEND(objective->parts, objective->part_count), error);
        json_decref(named);
    }
    objective->at = ok ? objective->parts[0] : objective->at;
    return ok;
}

static bool read_objective(const json_t *item, Objective *objective, Error *error) {
    return json_check_keys(item, "text done map at", error) && json_require(item, "text", error) &&
           source_read_prose(item, "text", &objective->text, error) &&
           source_read_condition(item, "done", &objective->done, error) &&
           source_read_prose(item, "map", &objective->map, error) &&
           read_markers(item, objective, error);
}

bool objectives_read(Atlas *atlas, const json_t *root, Error *error) {
    const json_t *list = NULL;
    bool ok = json_read_list(root, "objectives", MAX_OBJECTIVES, &list, error);
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        ok = read_objective(json_array_get(list, i),
                            APPEND(atlas->objectives, atlas->objective_count), error) ||
             FAIL_AT(error, "objectives[%zu]", i);
    }
    return ok;
}

// Spreads out from the objective's own map, one portal a round, so each marker is on a shortest
// way.
void objectives_place_markers(const Atlas *atlas, const Level *maps, Objective *objective) {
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
