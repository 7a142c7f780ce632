#include "common/os/vfs.h"

#include <string.h>

struct Vfs {
    Path root, resolved_root;
    Archive *archive;
    bool is_confined;
    json_t *asked, *outside;
    json_t *kept; // paths, by their names in a zip
};

bool vfs_is_world(const char *path) {
    return folder_exists(path) || path_ends_with(path, ARCHIVE_ENDING);
}

// What follows `folder` in `path`, or NULL if it does not start so.
static const char *after(const char *folder, const char *path) {
    size_t size = strlen(folder);
    return strncmp(path, folder, size) == 0 && (!path[size] || path[size] == '/') ? path + size
                                                                                  : NULL;
}

static bool really_lies_in(const Path *resolved_folder, const char *path) {
    Path place;
    return path_resolve(&place, path, &(Error){0}) && after(resolved_folder->text, place.text);
}

static bool may_be_a_strangers(const char *folder) {
    Path given;
    Path worlds;
    Error ignored;
    if (path_format(&given, &ignored, "%s/" OUTSIDE_FOLDER, folder) && folder_exists(given.text)) {
        return true;
    }
    return path_of_data_file(&given, WORLDS_FOLDER, &ignored) &&
           path_resolve(&worlds, given.text, &ignored) &&
           (strncmp(folder, given.text, strlen(given.text)) == 0 ||
            really_lies_in(&worlds, folder));
}

static void note(json_t *paths, const char *path) {
    json_object_set_new_nocheck(paths, path, json_null());
}

Vfs *vfs_open(const char *path, Error *error) {
    Archive *archive = NULL;
    bool is_folder = folder_exists(path);
    if (!is_folder && vfs_is_world(path) && !(archive = archive_open(path, error))) {
        return NULL;
    }
    Vfs *vfs = ALLOC(Vfs, 1);
    TEXT_COPY(vfs->root.text, path);
    if (!path_resolve(&vfs->resolved_root, path, &(Error){0})) {
        vfs->resolved_root = vfs->root;
    }
    vfs->archive = archive;
    vfs->is_confined = archive || (is_folder && may_be_a_strangers(path));
    vfs->asked = json_object();
    vfs->outside = json_object();
    vfs->kept = json_object();
    note(vfs->asked, path);
    return vfs;
}

void vfs_close(Vfs *vfs) {
    if (vfs) {
        archive_close(vfs->archive);
        json_decref(vfs->asked);
        json_decref(vfs->outside);
        json_decref(vfs->kept);
    }
    free(vfs);
}

// The name that a file has in the world's zip. "../../art/a.png" is "_outside/up2/art/a.png", and
// "C:/art/a.png" is "_outside/root/C_/art/a.png".
static bool name_of(const Vfs *vfs, const char *path, Path *name, Error *error) {
    const char *within = after(vfs->root.text, path);
    Path tidy;
    if (!path_tidy(&tidy, within ? within : path, error)) {
        return false;
    }
    const char *rest = tidy.text;
    int ups = 0;
    for (; after("..", rest); ups++) {
        rest += rest[2] ? 3 : 2;
    }
    if (rest == tidy.text && rest[0] && rest[1] == ':' && (!within || rest[2] == '/')) {
        tidy.text[1] = '_';
        within = NULL;
    }
    return !within   ? path_format(name, error, OUTSIDE_FOLDER "/root/%s", rest)
           : ups > 0 ? path_format(name, error, OUTSIDE_FOLDER "/up%d/%s", ups, rest)
                     : path_format(name, error, "%s", rest);
}

// Gives what to ask the archive, or the disk, for.
static bool locate(const Vfs *vfs, const char *path, Path *place, Error *error) {
    if (!vfs || !vfs->is_confined) {
        return path_format(place, error, "%s", path);
    }
    Path name;
    if (!name_of(vfs, path, &name, error) ||
        !(vfs->archive ? path_format(place, error, "%s", name.text)
                       : path_format(place, error, "%s/%s", vfs->root.text, name.text))) {
        return false;
    }
    bool exists = vfs->archive ? archive_has(vfs->archive, name.text) : file_exists(place->text);
    bool is_inside = exists ? vfs->archive || really_lies_in(&vfs->resolved_root, place->text)
                            : !after(OUTSIDE_FOLDER, name.text);
    return is_inside ||
           FAIL(error, "%s: it is outside the world; its author can gather it with sortie-map pack",
                path);
}

static void note_asked(Vfs *vfs, const char *path) {
    if (vfs) {
        note(vfs->asked, path);
    }
}

bool vfs_has(Vfs *vfs, const char *path) {
    Path place;
    note_asked(vfs, path);
    return !locate(vfs, path, &place, &(Error){0}) ||
           (vfs && vfs->archive ? archive_has(vfs->archive, place.text) : file_exists(place.text));
}

static bool list(Vfs *vfs, const char *path, bool lists_folders, Folder *folder, Error *error) {
    Path place;
    *folder = (Folder){0};
    note_asked(vfs, path);
    if (!locate(vfs, path, &place, error)) {
        return false;
    }
    if (vfs && vfs->archive) {
        *folder = archive_list(vfs->archive, place.text, lists_folders);
        return true;
    }
    return (lists_folders ? folder_list_folders : folder_list)(place.text, folder, error);
}

bool vfs_list(Vfs *vfs, const char *path, Folder *folder, Error *error) {
    return list(vfs, path, false, folder, error);
}

bool vfs_list_folders(Vfs *vfs, const char *path, Folder *folder, Error *error) {
    return list(vfs, path, true, folder, error);
}

static bool read_file(const Vfs *vfs, const char *path, size_t limit, bool is_whole,
                      Buffer *contents, Error *error) {
    Path place;
    if (!locate(vfs, path, &place, error)) {
        return false;
    }
    if (vfs && vfs->archive) {
        return archive_read(vfs->archive, place.text, limit, is_whole, contents, error) ||
               FAIL_AT(error, "%s", path);
    }
    return (is_whole ? file_read : file_read_start)(place.text, limit, contents, error);
}

bool vfs_peek(Vfs *vfs, const char *path, size_t limit, Buffer *contents, Error *error) {
    return read_file(vfs, path, limit, false, contents, error);
}

bool vfs_try(Vfs *vfs, const char *path, size_t limit, Buffer *contents, Error *error) {
    note_asked(vfs, path);
    return read_file(vfs, path, limit, true, contents, error);
}

bool vfs_read(Vfs *vfs, const char *path, size_t limit, Buffer *contents, Error *error) {
    bool ok = vfs_try(vfs, path, limit, contents, error);
    if (ok) {
        vfs_keep(vfs, path);
    }
    return ok;
}

void vfs_keep(Vfs *vfs, const char *path) {
    Path name;
    note_asked(vfs, path);
    if (!vfs || !name_of(vfs, path, &name, &(Error){0})) {
        return;
    }
    json_object_set_new_nocheck(vfs->kept, name.text, json_string_nocheck(path));
    Path place;
    if (!vfs->is_confined && path_resolve(&place, path, &(Error){0}) &&
        !after(vfs->resolved_root.text, place.text)) {
        note(vfs->outside, place.text);
    }
}

json_t *vfs_asked(const Vfs *vfs) {
    return vfs->asked;
}

json_t *vfs_outside(const Vfs *vfs) {
    return vfs->outside;
}

bool vfs_pack(const Vfs *vfs, const char *path, Error *error) {
    ArchiveFile *files = ALLOC(ArchiveFile, json_object_size(vfs->kept) + 1);
    int count = 0;
    size_t bytes = 0;
    bool ok = true;
    const char *name;
    json_t *source;
    json_object_foreach(vfs->kept, name, source) {
        ArchiveFile *file = &files[count++];
        file->name = name;
        ok = ok && read_file(vfs, json_string_value(source), MAX_ARCHIVE_BYTES, true,
                             &file->contents, error);
        bytes += file->contents.size;
        ok = ok && (bytes <= MAX_ARCHIVE_BYTES ||
                    FAIL(error, "the world is over the limit of %d MiB", MAX_ARCHIVE_BYTES >> 20));
    }
    ok = ok && archive_write(path, files, count, error);
    for (int i = 0; i < count; i++) {
        buffer_free(&files[i].contents);
    }
    free(files);
    return ok;
}
