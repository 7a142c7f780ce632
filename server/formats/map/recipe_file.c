#include "server/formats/map/recipe_file.h"

#include "common/base/guess.h"
#include "common/base/text.h"
#include "protocol/codec/json_read.h"
#include "server/generator/generator.h"

#include <string.h>

#define EXTENSION ".recipe.json"
enum {
    MAX_RECIPE_BYTES = 16384,
    MAX_ROSTER = 64,
    LONGEST_NAME = MAX_ITEM_BYTES - (sizeof ".difficulty" - 1),
};

const char *recipe_extension(const char *name) {
    const char *tail = name + strlen(name) - int_min((int)strlen(name), sizeof EXTENSION - 1);
    return text_equal_folded(tail, EXTENSION) ? tail : NULL;
}

const char *recipe_of(const Level *level) {
    return level->object_count > 0 ? level_object_get(level->objects, RECIPE_PROPERTY) : NULL;
}

static bool read_roster(const json_t *root, const char *key, Buffer *roster, Error *error) {
    const json_t *list = NULL;
    if (!json_read_list(root, key, MAX_ROSTER, &list, error)) {
        return false;
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *units = json_string_value(json_array_get(list, i));
        if (!units || text_trim(text_bytes(units)).size == 0 || strchr(units, ';')) {
            return FAIL(error, "%s[%zu] must be a hostile's units, such as \"rifle:2,blade:1\"",
                        key, i);
        }
        buffer_append(roster, units, strlen(units));
        buffer_append(roster, i + 1 < json_array_size(list) ? ";" : "", 1);
    }
    return !list || roster->size > 0 || FAIL(error, "\"%s\" must have a squad in it", key);
}

static bool follow_choice(const Note *note, const char *const *names, int count, int *choice,
                          Error *error) {
    if (!note->name[0]) {
        return true;
    }
    Guess guess = {.typed = note->text};
    for (int i = 0; i < count; i++) {
        guess_consider(&guess, names[i]);
    }
    *choice = text_find(note->text, names, count);
    return *choice >= 0 || FAIL(error, "the saved value %s cannot be '%.60s'%s", note->name,
                                note->text, guess_hint(&guess).text);
}

static bool read_choices(const json_t *root, const Commission *commission, Recipe *recipe,
                         Error *error) {
    int seed = 1;
    int goal = GOAL_ANY;
    int difficulty = DIFFICULTY_NORMAL;
    bool ok = json_read_int(root, "seed", 0, INT32_MAX, &seed, error) &&
              json_read_choice(root, "goal", GOAL_NAMES, GOAL_COUNT, &goal, error) &&
              json_read_choice(root, "difficulty", DIFFICULTY_NAMES, DIFFICULTY_COUNT, &difficulty,
                               error) &&
              follow_choice(&commission->goal, GOAL_NAMES, GOAL_COUNT, &goal, error) &&
              follow_choice(&commission->difficulty, DIFFICULTY_NAMES, DIFFICULTY_COUNT,
                            &difficulty, error) &&
              ((!commission->seed.text[0] && commission->seed.number >= 0) ||
               FAIL(error, "the saved value %s must be a number, and not below 0",
                    commission->seed.name));
    recipe->seed = (uint32_t)(commission->seed.name[0] ? commission->seed.number : seed);
    recipe->goal = (MissionGoal)goal;
    recipe->difficulty = (Difficulty)difficulty;
    return ok;
}

static bool make(const char *text, const Commission *commission, Level *level, Error *error) {
    json_t *root = json_parse(text_bytes(text), error);
    Recipe recipe = {.most_squads = 1};
    Buffer rosters[DUTY_COUNT] = {0};
    bool ok =
        root &&
        json_check_keys(
            root,
            "seed goal difficulty guards patrols lookouts reserves bosses supplies squads about",
            error) &&
        read_choices(root, commission, &recipe, error) &&
        json_read_text(root, "supplies", &recipe.supplies, error) &&
        json_read_int(root, "squads", 1, MAX_SCALED_SQUADS, &recipe.most_squads, error);
    for (int duty = 0; ok && duty < DUTY_COUNT; duty++) {
        ok = read_roster(root, DUTY_NAMES[duty], &rosters[duty], error);
        recipe.rosters[duty] = (const char *)rosters[duty].bytes;
    }
    ok = ok && mission_make(&recipe, level, error) &&
         level_object_set(level->objects, RECIPE_PROPERTY, text, error);
    for (int duty = 0; duty < DUTY_COUNT; duty++) {
        buffer_free(&rosters[duty]);
    }
    json_decref(root);
    return ok;
}

bool recipe_read_map(Bytes text, Level *level, Error *error) {
    if (text.size > MAX_RECIPE_BYTES) {
        return FAIL(error, "a recipe is over the limit of %d bytes", MAX_RECIPE_BYTES);
    }
    if (strlen(level->name) > LONGEST_NAME) {
        return FAIL(error, "a generated map's name is over the limit of %d bytes", LONGEST_NAME);
    }
    char *copy = alloc_text_from(text);
    bool ok = make(copy, &(Commission){0}, level, error);
    free(copy);
    return ok;
}

bool recipe_carry_out(const Commission *commission, Level *level, Error *error) {
    if (!recipe_of(level) ||
        !(commission->seed.name[0] || commission->goal.name[0] || commission->difficulty.name[0])) {
        return true;
    }
    Level sample = *level;
    *level = (Level){0};
    TEXT_COPY(level->name, sample.name);
    bool ok =
        make(recipe_of(&sample), commission, level, error) || FAIL_AT(error, "%s", sample.name);
    level_free(&sample);
    return ok;
}
