#include "server/loader/starter.h"

#include "common/base/scalar.h"
#include "common/os/folder.h"
#include "server/formats/tiled/project.h"

typedef struct StarterFile {
    const char *name;
    Bytes contents;
} StarterFile;

#define STARTER_FILE(name, text) {name, {(const uint8_t *)(text), sizeof(text) - 1}},

static const StarterFile TUTORIAL[] = {
#include "tutorial.inc"
};

static const StarterFile TILES[] = {
#include "tiles.inc"
};

static bool write_files(const char *folder, const StarterFile *files, int count, const Log *log,
                        Error *error) {
    bool ok = folder_make(folder, error);
    for (int i = 0; ok && i < count; i++) {
        Path path;
        ok = path_format(&path, error, "%s/%s", folder, files[i].name);
        if (ok && file_exists(path.text)) {
            log_line(log, LOG_INFO, "%s is kept; delete it to have a new one", path.text);
        } else if (ok) {
            ok = file_replace(path.text, files[i].contents, error);
        }
    }
    return ok;
}

bool starter_write_project(const char *folder, const Log *log, Error *error) {
    Buffer project = project_text();
    Buffer types = project_object_types();
    const StarterFile made[] = {{PROJECT_FILE, buffer_bytes(&project)},
                                {OBJECT_TYPES_FILE, buffer_bytes(&types)}};
    bool ok = write_files(folder, made, COUNT_OF(made), log, error) &&
              write_files(folder, TILES, COUNT_OF(TILES), log, error);
    buffer_free(&project);
    buffer_free(&types);
    return ok;
}

bool starter_write_world(const char *folder, Error *error) {
    Folder files = {0};
    bool ok = folder_make(folder, error) && folder_list(folder, &files, error) &&
              (files.count == 0 || FAIL(error, "%s has files in it; give a new folder", folder)) &&
              write_files(folder, TUTORIAL, COUNT_OF(TUTORIAL), &(Log){0}, error) &&
              starter_write_project(folder, &(Log){0}, error);
    folder_free(&files);
    return ok;
}
