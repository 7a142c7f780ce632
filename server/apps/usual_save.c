#include "server/apps/usual_save.h"

#include <stdio.h>
#include <string.h>

#include "common/base/hash.h"
#include "common/base/text.h"
#include "common/os/os.h"
#include "server/host/cluster/cluster.h"

#define LABEL_ENDING ".world"

enum {
    HASH_DIGITS = 12
};

// A line each.
typedef struct Label {
    Path files, start, place;
} Label;

// How well a save fits a world, from worst to best.
typedef enum Fit {
    FIT_NONE,
    FIT_UNKNOWN, // its world may have been this one: the name is the same, or the start
    FIT_MOVED,
    FIT_EXACT,
} Fit;

static bool read_label(const char *save, Label *label) {
    Path path;
    Buffer text = {0};
    bool ok = path_format(&path, &(Error){0}, "%s" LABEL_ENDING, save) &&
              file_read(path.text, sizeof *label, &text, &(Error){0});
    Path *const fields[] = {&label->files, &label->start, &label->place};
    Bytes rest = buffer_bytes(&text);
    for (int i = 0; ok && i < COUNT_OF(fields); i++) {
        Bytes line;
        ok = text_next_line(&rest, &line) &&
             path_format(fields[i], &(Error){0}, "%.*s", (int)line.size, line.data);
    }
    buffer_free(&text);
    return ok;
}

static bool write_label(const char *save, const Label *label, Error *error) {
    Path path;
    Buffer text = {0};
    buffer_format(&text, "%s\n%s\n%s\n", label->files.text, label->start.text, label->place.text);
    bool ok = path_format(&path, error, "%s" LABEL_ENDING, save) &&
              file_replace(path.text, buffer_bytes(&text), error);
    buffer_free(&text);
    return ok;
}

static bool name_save(const Label *world, int attempt, Path *path, Error *error) {
    Path name;
    return path_format(
               &name, error, "saves/%.64s-%0*llx.sqlite", path_file_name(world->place.text),
               HASH_DIGITS,
               (unsigned long long)(hash_text(HASH_START + (uint64_t)attempt, world->place.text) >>
                                    16)) &&
           path_in_data_folder(path, name.text, error);
}

static Fit fit_of(const char *save, const char *usual, const Label *world) {
    Label label;
    if (!read_label(save, &label)) {
        size_t length = strlen(usual);
        bool is_namesake = strlen(save) == length &&
                           strncmp(save, usual, length - HASH_DIGITS - strlen(".sqlite")) == 0;
        return strcmp(save, usual) == 0 ? FIT_EXACT : is_namesake ? FIT_UNKNOWN : FIT_NONE;
    }
    Path place; // the old path may now be a link to the new
    if (path_resolve(&place, label.place.text, &(Error){0}) &&
        strcmp(place.text, world->place.text) == 0) {
        return FIT_EXACT;
    }
    if (file_exists(label.place.text) || folder_exists(label.place.text)) {
        return FIT_NONE;
    }
    bool is_alike =
        strcmp(path_file_name(label.place.text), path_file_name(world->place.text)) == 0 ||
        strcmp(label.start.text, world->start.text) == 0;
    return strcmp(label.files.text, world->files.text) == 0 ? FIT_MOVED
           : is_alike                                       ? FIT_UNKNOWN
                                                            : FIT_NONE;
}

// Of those that fit equally well, it gives the first and counts them.
static Fit find_best(const char *usual, const Label *world, Path *best, int *count) {
    Path folder;
    Folder files = {0};
    Fit most = FIT_NONE;
    if (path_beside(&folder, usual, ".", &(Error){0})) {
        folder_list(folder.text, &files, &(Error){0});
    }
    for (int i = 0; i < files.count; i++) {
        Path save;
        const char *ending = strrchr(files.names[i], '.');
        Fit fit = ending && strcmp(ending, ".sqlite") == 0 &&
                          path_beside(&save, usual, files.names[i], &(Error){0})
                      ? fit_of(save.text, usual, world)
                      : FIT_NONE;
        *count = fit > most ? 1 : *count + (fit == most);
        if (fit > most) {
            most = fit;
            *best = save;
        }
    }
    folder_free(&files);
    return most;
}

bool usual_save_find(const HostDesc *host, const char *shipped, bool is_new_game, Path *path,
                     Error *error) {
    if (shipped || strcmp(host->world_path, "arena") == 0) {
        Path name;
        return path_format(&name, error, "saves/%s.sqlite", shipped ? shipped : "arena") &&
               path_in_data_folder(path, name.text, error);
    }
    Label world;
    Path best;
    int count = 0;
    TEXT_COPY(world.start.text, host->atlas->maps[host->atlas->start].name);
    snprintf(world.files.text, sizeof world.files.text, "%016llx",
             (unsigned long long)cluster_digest_of(host->atlas, &(Rules){0}, HASH_START));
    if (!path_resolve(&world.place, host->world_path, error) ||
        !name_save(&world, 0, path, error)) {
        return false;
    }
    Fit fit = find_best(path->text, &world, &best, &count);
    bool is_sure = fit == FIT_EXACT || (fit == FIT_MOVED && count == 1);
    if (fit != FIT_NONE && !is_sure && !is_new_game) {
        return FAIL(error,
                    "this world has no save, but may be one that was moved: to go on with that, "
                    "give --save %s; to start afresh, give --new-game",
                    best.text);
    }
    if (is_sure && fit == FIT_MOVED) {
        log_line(&host->log, LOG_INFO, "this world has been moved, and keeps its save");
    }
    bool ok = true;
    for (int attempt = 1; ok && !is_sure && file_exists(path->text); attempt++) {
        ok = name_save(&world, attempt, path, error); // that one went with a world that has moved
    }
    *path = is_sure ? best : *path;
    return ok && write_label(path->text, &world, error);
}
