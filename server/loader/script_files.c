#include "server/loader/script_files.h"

#include <stdio.h>
#include <string.h>

#include "common/base/guess.h"
#include "common/base/text.h"
#include "server/formats/map/recipe_file.h"
#include "server/formats/world/atlas_source.h"
#include "server/formats/world/slips.h"
#include "server/script/script.h"

#define EXTENSION ".lua"

bool script_file_is_one(const char *file_name) {
    const char *extension = strrchr(file_name, '.');
    return extension && text_equal_folded(extension, EXTENSION);
}

static Path stem_of(const char *file_name) {
    Path stem;
    snprintf(stem.text, sizeof stem.text, "%.*s", (int)(strlen(file_name) - strlen(EXTENSION)),
             file_name);
    return stem;
}

static bool add(Atlas *atlas, Vfs *vfs, const char *folder, const char *file_name,
                Findings *findings, Error *error) {
    Path path;
    Buffer text = {0};
    bool ok = path_format(&path, error, "%s/%s", folder, file_name) &&
              vfs_peek(vfs, path.text, MAX_SCRIPT_BYTES + 1, &text, error) &&
              (atlas_add_source(atlas, SOURCE_SCRIPT, stem_of(file_name).text, buffer_bytes(&text),
                                findings, error) ||
               FAIL_AT(error, "%s", path.text));
    if (text.bytes) {
        vfs_keep(vfs, path.text);
    }
    buffer_free(&text);
    return ok;
}

static bool is_a_maps(const Atlas *atlas, const char *name) {
    int map = atlas_find_map(atlas, name);
    return map != NO_MAP && strcmp(atlas->maps[map].name, name) == 0;
}

static void report_unread(Atlas *atlas, const char *file_name) {
    Path stem = stem_of(file_name);
    Guess guess = {.typed = stem.text};
    for (int map = 0; map < atlas->map_count; map++) {
        guess_consider(&guess, atlas->maps[map].name);
    }
    slips_add(atlas, file_name, guess_is_close(&guess) ? guess.best : NULL,
              "it never runs: no map has its name, and no script requires it");
}

// Only what lies inside the world's folder.
static bool add_from_subfolders(Atlas *atlas, Vfs *vfs, int script, const char *folder,
                                Findings *findings, Error *error) {
    bool ok = true;
    const char *quote;
    for (size_t cursor = 0;
         ok && (quote = flags_next_known(&atlas->scripts[script].quotes, &cursor));) {
        FlagKey name = atlas_module_path(quote);
        Path file;
        Path whole;
        if (strchr(name.text, '/') && name.text[0] != '/' && !strstr(name.text, "//") &&
            !strpbrk(name.text, ":\\") && !atlas_find_module(atlas, quote) &&
            path_format(&file, error, "%s" EXTENSION, name.text) &&
            path_format(&whole, error, "%s/%s", folder, file.text) && vfs_has(vfs, whole.text)) {
            ok = add(atlas, vfs, folder, file.text, findings, error);
        }
    }
    return ok;
}

static void report_missing(const Atlas *atlas, const ScriptFile *script, const Folder *files,
                           Findings *findings) {
    const char *name;
    for (size_t cursor = 0; (name = flags_next_known(&script->required, &cursor));) {
        if (!atlas_find_module(atlas, name)) {
            Path file;
            snprintf(file.text, sizeof file.text, "%s" EXTENSION, atlas_module_path(name).text);
            Guess guess = {.typed = file.text};
            for (int i = 0; i < files->count; i++) {
                guess_consider(&guess, files->names[i]);
            }
            findings_add(findings, "%s.lua: it requires %s, which is not in the world's folder%s",
                         script->name, file.text, guess_hint(&guess).text);
        }
    }
}

// A generated map needs the library, and a script of its own for that to run in. So may any script.
static bool add_missions(Atlas *atlas, Vfs *vfs, const char *folder, Findings *findings,
                         Error *error) {
    bool ok = true;
    bool is_needed = false;
    for (int i = 0; i < atlas->script_count; i++) {
        is_needed |= script_mentions(&atlas->scripts[i], "missions.play");
    }
    for (const SourceFile *map = atlas->maps; ok && map < atlas->maps + atlas->map_count; map++) {
        is_needed |= map->is_generated;
        ok = !map->is_generated || atlas_find_script(atlas, map->name) ||
             atlas_add_source(atlas, SOURCE_SCRIPT, map->name, text_bytes(""), findings, error);
    }
    return ok && (!is_needed || mission_library_add(atlas, vfs, folder, findings, error));
}

// Round 0 takes the maps' own, and each later one those that one script names.
bool script_files_add(Atlas *atlas, Vfs *vfs, const char *folder, bool is_whole_world,
                      Findings *findings, Error *error) {
    Folder files = {0};
    bool ok = vfs_list(vfs, folder, &files, error) || !is_whole_world;
    bool *waits = ALLOC(bool, files.count);
    for (int i = 0; i < files.count; i++) {
        waits[i] = script_file_is_one(files.names[i]);
        if (is_whole_world && strstr(files.names[i], EXTENSION ".txt")) {
            slips_add(atlas, files.names[i], NULL,
                      "it is not read: its name must end in " EXTENSION);
        }
    }
    for (int round = 0; ok && round <= atlas->script_count; round++) {
        ok = round == 0 || add_from_subfolders(atlas, vfs, round - 1, folder, findings, error);
        for (int i = 0; ok && i < files.count; i++) {
            if (waits[i] && (round == 0 ? is_a_maps(atlas, stem_of(files.names[i]).text)
                                        : script_mentions(&atlas->scripts[round - 1],
                                                          stem_of(files.names[i]).text))) {
                waits[i] = false;
                ok = add(atlas, vfs, folder, files.names[i], findings, error);
            }
        }
    }
    ok = ok && add_missions(atlas, vfs, folder, findings, error);
    for (int i = 0; ok && is_whole_world && i < files.count; i++) {
        if (waits[i]) {
            report_unread(atlas, files.names[i]);
        }
    }
    for (int i = 0; ok && i < atlas->script_count; i++) {
        report_missing(atlas, &atlas->scripts[i], &files, findings);
    }
    free(waits);
    folder_free(&files);
    return ok;
}
