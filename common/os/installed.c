#include "common/os/installed.h"

#include "common/base/scalar.h"

#include <string.h>

static bool find_own(const char *name, const char *ending, Path *path) {
    Path place;
    Error ignored;
    return path_format(&place, &ignored, WORLDS_FOLDER "%s%s", name, ending) &&
           path_of_data_file(path, place.text, &ignored) && file_exists(path->text) &&
           vfs_is_world(path->text);
}

WorldSource installed_find(const char *name, Path *path, Error *error) {
    if (file_exists(name) && vfs_is_world(name)) {
        return path_format(path, error, "%s", name) ? WORLD_BY_PATH : WORLD_NOWHERE;
    }
    bool is_a_name = name[0] && name[0] != '.' && !strpbrk(name, PATH_SEPARATORS);
    Path place;
    if (is_a_name && path_format(&place, error, SHIPPED_FOLDER "%s", name) &&
        path_beside_program(path, place.text, error) && folder_exists(path->text)) {
        return WORLD_SHIPPED;
    }
    if (is_a_name && (find_own(name, "", path) || find_own(name, ARCHIVE_ENDING, path))) {
        return WORLD_INSTALLED;
    }
    place = (Path){WORLDS_FOLDER};
    path_of_data_file(&place, WORLDS_FOLDER, error);
    error_format(error,
                 "%s: there is no such folder or zip, nor a world of that name among those shipped "
                 "or in %s",
                 name, place.text);
    return WORLD_NOWHERE;
}

// Only the loader knows a map when it sees one. This keeps out a zip of holiday pictures.
static bool check_zip(const char *zip, Error *error) {
    static const char *const ENDINGS[] = {".json", ".tmx", ".tmj", ".txt", ".map"};
    Archive *archive = archive_open(zip, error);
    if (!archive) {
        return false;
    }
    Folder files = archive_list(archive, "", false);
    bool has_map = false;
    for (int i = 0; i < files.count * COUNT_OF(ENDINGS); i++) {
        const char *name = files.names[i / COUNT_OF(ENDINGS)];
        has_map |= path_ends_with(name, ENDINGS[i % COUNT_OF(ENDINGS)]) && !archive_is_note(name);
    }
    folder_free(&files);
    archive_close(archive);
    return has_map || FAIL(error, "%s: there is no world in it", zip);
}

static bool set_aside(const char *path, Bytes new, Error *error) {
    Buffer old = {0};
    bool is_same = file_read(path, new.size, &old, error) &&
                   old.size == new.size &&memcmp(old.bytes, new.data, new.size) == 0;
    buffer_free(&old);
    Path aside;
    for (int number = 1; !is_same && file_exists(path); number++) {
        if (!path_format(&aside, error, "%s.old%d", path, number) ||
            (!file_exists(aside.text) && !file_rename(path, aside.text, error))) {
            return false;
        }
    }
    return true;
}

bool installed_add(const char *zip, Path *path, Error *error) {
    const char *name = path_file_name(zip);
    name += strspn(name, "."); // or it would be hidden
    Path place;
    Buffer contents = {0};
    int stem = (int)strlen(name) - (int)strlen(ARCHIVE_ENDING);
    bool ok = ((path_ends_with(name, ARCHIVE_ENDING) && !folder_exists(zip)) ||
               FAIL(error, "%s: it is not a zip", zip)) &&
              check_zip(zip, error) && file_read(zip, MAX_ARCHIVE_BYTES, &contents, error) &&
              path_format(&place, error, WORLDS_FOLDER "%.*s" ARCHIVE_ENDING, stem, name) &&
              path_in_data_folder(path, place.text, error) &&
              set_aside(path->text, buffer_bytes(&contents), error) &&
              file_replace(path->text, buffer_bytes(&contents), error);
    buffer_free(&contents);
    return ok;
}
