#include "server/formats/script_files.h"

#include <stdio.h>
#include <string.h>

#include "common/base/guess.h"
#include "common/base/text.h"
#include "common/os/file.h"
#include "server/formats/atlas_source.h"
#include "server/formats/slips.h"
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

static bool add(Atlas *atlas, const char *folder, const char *file_name, Findings *findings,
                Error *error) {
    Path path;
    Buffer text = {0};
    bool ok = path_format(&path, error, "%s/%s", folder, file_name) &&
              file_read_start(path.text, MAX_SCRIPT_BYTES + 1, &text, error) &&
              (atlas_add_source(atlas, SOURCE_SCRIPT, stem_of(file_name).text, buffer_bytes(&text),
                                findings, error) ||
               FAIL_AT(error, "%s", path.text));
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

// Round 0 takes the maps' own, and each later one those that one script names.
bool script_files_add(Atlas *atlas, const char *folder, bool is_whole_world, Findings *findings,
                      Error *error) {
    Folder files = {0};
    bool ok = folder_list(folder, &files, error) || !is_whole_world;
    bool *waits = ALLOC(bool, files.count);
    for (int i = 0; i < files.count; i++) {
        waits[i] = script_file_is_one(files.names[i]);
        if (is_whole_world && strstr(files.names[i], EXTENSION ".txt")) {
            slips_add(atlas, files.names[i], NULL,
                      "it is not read: its name must end in " EXTENSION);
        }
    }
    for (int round = 0; ok && round <= atlas->script_count; round++) {
        for (int i = 0; ok && i < files.count; i++) {
            if (waits[i] && (round == 0 ? is_a_maps(atlas, stem_of(files.names[i]).text)
                                        : script_mentions(&atlas->scripts[round - 1],
                                                          stem_of(files.names[i]).text))) {
                waits[i] = false;
                ok = add(atlas, folder, files.names[i], findings, error);
            }
        }
    }
    for (int i = 0; ok && is_whole_world && i < files.count; i++) {
        if (waits[i]) {
            report_unread(atlas, files.names[i]);
        }
    }
    free(waits);
    folder_free(&files);
    return ok;
}
