#include "server/formats/map/recipe_file.h"

#include "common/base/guess.h"
#include "common/base/text.h"
#include "common/os/folder.h"
#include "protocol/codec/json_form.h"
#include "protocol/codec/json_read.h"
#include "server/formats/json_fields.h"
#include "server/generator/generator.h"
#include "server/script/script.h"

#include <string.h>

#define EXTENSION ".recipe.json"
enum {
    MAX_RECIPE_BYTES = 16384,
    MAX_ROSTER = 64,
    MAX_ATTEMPTS = 32,
    LONGEST_NAME = MAX_ITEM_BYTES - (sizeof ".difficulty" - 1),
};

const char *recipe_extension(const char *name) {
    const char *tail = name + strlen(name) - int_min((int)strlen(name), sizeof EXTENSION - 1);
    return text_equal_folded(tail, EXTENSION) ? tail : NULL;
}

const char *recipe_of(const Level *level) {
    return level->object_count > 0 ? level_object_get(level->objects, RECIPE_PROPERTY) : NULL;
}

static bool add_script(Atlas *atlas, const char *name, Bytes text, Findings *findings,
                       Error *error) {
    if (atlas_find_script(atlas, name)) {
        return true;
    }
    SourceFile *file = APPEND(atlas->files, atlas->file_count);
    *file = (SourceFile){SOURCE_SCRIPT, .name = alloc_text(name)};
    buffer_append(&file->contents, text.data, text.size);
    return script_add(atlas, file, findings, error) || FAIL_AT(error, "%s.lua", name);
}

static bool add_own_scripts(Atlas *atlas, Vfs *vfs, const char *folder, const char *inner,
                            Findings *findings, Error *error) {
    Path path;
    Folder files = {0};
    bool ok = path_format(&path, error, "%s/%s", folder, inner);
    vfs_list(vfs, path.text, &files, &(Error){0}); // most worlds have no such folder
    for (int i = 0; ok && i < files.count; i++) {
        const char *name = files.names[i];
        const char *ending = strrchr(name, '.');
        Buffer text = {0};
        ok = !ending || !text_equal_folded(ending, ".lua") ||
             (path_format(&path, error, "%s/%s/%s", folder, inner, name) &&
              vfs_read(vfs, path.text, MAX_SCRIPT_BYTES, &text, error) &&
              path_format(&path, error, "%s/%.*s", inner, (int)(ending - name), name) &&
              add_script(atlas, path.text, buffer_bytes(&text), findings, error));
        buffer_free(&text);
    }
    folder_free(&files);
    return ok;
}

bool mission_library_add(Atlas *atlas, Vfs *vfs, const char *folder, Findings *findings,
                         Error *error) {
    static const char *const FOLDERS[] = {"missions", MISSIONS_FOLDER "goals",
                                          MISSIONS_FOLDER "sites"};
    bool ok = true;
    for (int i = 0; ok && folder && i < COUNT_OF(FOLDERS); i++) {
        ok = add_own_scripts(atlas, vfs, folder, FOLDERS[i], findings, error);
    }
    for (int i = 0; ok && generator_file(i); i++) {
        ok = add_script(atlas, generator_file(i)->name, generator_file(i)->text, findings, error);
    }
    return ok;
}

// Gives the terms a list of the library's goals or sites, under `all`, and checks their choice.
static bool offer(const Atlas *library, json_t *terms, const char *key, const char *all,
                  Error *error) {
    Path start;
    path_format(&start, error, MISSIONS_FOLDER "%s/", all);
    Guess guess = {.typed = "any"};
    bool ok = json_read_text(terms, key, &guess.typed, error);
    json_t *names = json_array();
    for (int i = 0; i < library->script_count; i++) {
        const char *name = library->scripts[i].name;
        if (strncmp(name, start.text, strlen(start.text)) == 0) {
            json_array_append_new(names, json_string(name + strlen(start.text)));
            guess_consider(&guess, name + strlen(start.text));
        }
    }
    json_object_set_new(terms, all, names);
    const char *name = text_equal_folded(guess.typed, "any") ? "any" : guess.best;
    return ok && (text_equal_folded(guess.typed, name)
                      ? json_object_set_new(terms, key, json_string(name)) == 0
                      : FAIL(error, "%s is '%.40s', and there is no such file in %s%s", key,
                             guess.typed, start.text, guess_hint(&guess).text));
}

static bool check_roster(const json_t *terms, const char *key, Error *error) {
    const json_t *list = NULL;
    bool ok = json_read_list(terms, key, MAX_ROSTER, &list, error);
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        const char *units = json_string_value(json_array_get(list, i));
        ok = (units && text_trim(text_bytes(units)).size > 0 && !strchr(units, ';')) ||
             FAIL(error, "%s[%zu] must be a hostile's units, such as \"rifle:2,blade:1\"", key, i);
    }
    return ok && (!list || json_array_size(list) > 0 ||
                  FAIL(error, "\"%s\" must have a squad in it", key));
}

static bool check_terms(const Atlas *library, json_t *terms, Error *error) {
    static const char *const ROSTERS[] = {"guards", "patrols", "lookouts", "reserves",
                                          "bosses", "targets", "hostages", "armoured"};
    static const char *const SWITCHES[] = {"night",   "intel",      "blackout",
                                           "cut_off", "unarmoured", "expected"};
    static const char *const TEXTS[] = {"supplies", "captive", "captive_unit"};
    static const char *const DIFFICULTIES[] = {"easy", "normal", "hard"};
    int seed = 1;
    int difficulty = 1;
    bool ok =
        json_check_keys(terms,
                        "seed goal site night difficulty strength squads guards patrols lookouts "
                        "reserves bosses targets hostages armoured supplies intel blackout "
                        "cut_off unarmoured expected captive captive_unit run about",
                        error) &&
        json_read_int(terms, "seed", 0, INT32_MAX, &seed, error) &&
        json_read_int(terms, "strength", 0, 10, &(int){0}, error) &&
        json_read_int(terms, "squads", 1, 8, &(int){0}, error) &&
        json_read_choice(terms, "difficulty", DIFFICULTIES, COUNT_OF(DIFFICULTIES), &difficulty,
                         error) &&
        offer(library, terms, "goal", "goals", error) &&
        offer(library, terms, "site", "sites", error);
    for (int i = 0; ok && i < COUNT_OF(ROSTERS); i++) {
        ok = check_roster(terms, ROSTERS[i], error);
    }
    for (int i = 0; ok && i < COUNT_OF(SWITCHES); i++) {
        ok = json_read_bool(terms, SWITCHES[i], &(bool){false}, error);
    }
    for (int i = 0; ok && i < COUNT_OF(TEXTS); i++) {
        ok = json_read_text(terms, TEXTS[i], &(const char *){NULL}, error);
    }
    json_object_update_new(
        terms, json_pack("{si ss}", "seed", seed, "difficulty", DIFFICULTIES[difficulty]));
    return ok;
}

static bool make(const Atlas *library, json_t *terms, Level *level, Error *error) {
    Error why = {.text = "its houses lack the room, or the doors, that its goal needs"};
    bool ok = check_terms(library, terms, error);
    for (int attempt = 0; ok && attempt < MAX_ATTEMPTS; attempt++) {
        Level made = {0};
        TEXT_COPY(made.name, level->name);
        json_object_set_new(terms, "attempt", json_integer(attempt));
        json_t *result = generator_lay(library, terms, &made, error);
        ok =
            result && (json_is_false(result) || json_read_objects(result, "objects", &made, error));
        if (ok && made.tiles && generator_proves(&made, &why)) {
            json_object_update_existing(terms, result);
            json_object_set(terms, "night", json_object_get(result, "night"));
            json_decref(result);
            *level = made;
            return true;
        }
        json_decref(result);
        level_free(&made);
    }
    return ok &&
           FAIL(error, "none of %d attempts at the seed %d passed the proof: %s", MAX_ATTEMPTS,
                (int)json_integer_value(json_object_get(terms, "seed")), why.text);
}

bool mission_make(Vfs *vfs, const char *folder, json_t *terms, Level *level, Error *error) {
    Atlas library = {0};
    Findings findings = {0};
    bool ok = mission_library_add(&library, vfs, folder, &findings, error) &&
              (findings.count == 0 || FAIL(error, "%s", findings.lines[0].text)) &&
              make(&library, terms, level, error);
    findings_free(&findings);
    atlas_free(&library);
    return ok;
}

// With no word on it, seeds take the four goals that need nothing of a map's script.
static void choose_goal(json_t *terms) {
    static const char *const PLAIN[] = {"clear", "rescue", "seize", "hold"};
    const json_t *goal = json_object_get(terms, "goal");
    const json_t *seed = json_object_get(terms, "seed");
    if (!goal || (json_is_string(goal) && text_equal_folded(json_string_value(goal), "any"))) {
        uint64_t turn = seed ? (uint64_t)json_integer_value(seed) : 1;
        json_object_set_new(terms, "goal", json_string(PLAIN[turn % COUNT_OF(PLAIN)]));
    }
}

bool recipe_read_map(Vfs *vfs, Bytes text, const char *path, Level *level, Error *error) {
    if (text.size > MAX_RECIPE_BYTES) {
        return FAIL(error, "a recipe is over the limit of %d bytes", MAX_RECIPE_BYTES);
    }
    if (strlen(level->name) > LONGEST_NAME) {
        return FAIL(error, "a generated map's name is over the limit of %d bytes", LONGEST_NAME);
    }
    Path folder;
    json_t *terms = json_parse(text, error);
    char *copy = alloc_text_from(text);
    choose_goal(terms);
    bool ok = terms && path_beside(&folder, path, ".", error) &&
              mission_make(vfs, folder.text, terms, level, error) &&
              level_object_set(level->objects, RECIPE_PROPERTY, copy, error);
    free(copy);
    json_decref(terms);
    return ok;
}

static void follow_note(json_t *terms, const char *key, const Note *note) {
    if (note->name[0]) {
        json_object_set_new(terms, key,
                            note->text[0] ? json_string(note->text) : json_integer(note->number));
    }
}

bool recipe_carry_out(const Atlas *atlas, const Commission *commission, Level *level,
                      Error *error) {
    if (!recipe_of(level) || !(commission->seed.name[0] || commission->goal.name[0] ||
                               commission->difficulty.name[0] || commission->terms[0])) {
        return true;
    }
    if (!atlas_find_script(atlas, MISSIONS_FOLDER "make")) {
        return FAIL(error, "%s was generated by an earlier release", level->name);
    }
    Level sample = *level;
    *level = (Level){0};
    TEXT_COPY(level->name, sample.name);
    json_t *terms = json_parse(text_bytes(recipe_of(&sample)), error);
    bool ok = !commission->terms[0] ||
              json_object_update_new(terms, json_loads(commission->terms, 0, NULL)) == 0 ||
              FAIL(error, "the terms must be a table of under %zu bytes", sizeof commission->terms);
    follow_note(terms, "seed", &commission->seed);
    follow_note(terms, "goal", &commission->goal);
    follow_note(terms, "difficulty", &commission->difficulty);
    choose_goal(terms);
    ok = (ok && make(atlas, terms, level, error) &&
          level_object_set(level->objects, RECIPE_PROPERTY, recipe_of(&sample), error)) ||
         FAIL_AT(error, "the saved values of %s", sample.name);
    json_decref(terms);
    level_free(&sample);
    return ok;
}
