#include "server/loader/pack.h"

#include <string.h>

#include "protocol/codec/level_pack.h"
#include "server/loader/loader.h"
#include "server/loader/map_art.h"

static void keep_for_editors(Vfs *vfs, const Atlas *atlas) {
    for (int i = 0; i < atlas->map_count; i++) {
        Level level;
        if (level_unpack(buffer_bytes(&atlas->maps[i].contents), &level, &(Error){0})) {
            map_art_keep_all(vfs, atlas->maps[i].path, &level);
            level_free(&level);
        }
    }
}

// A link by such a name might be to anything at all.
static void keep_notes(Vfs *vfs, const char *root) {
    Folder files;
    Error ignored;
    Path folder;
    bool has_folder =
        vfs_list(vfs, root, &files, &ignored) && path_resolve(&folder, root, &ignored);
    for (int i = 0; has_folder && i < files.count; i++) {
        Path path;
        Path place;
        if (archive_is_note(files.names[i]) &&
            path_format(&path, &ignored, "%s/%s", folder.text, files.names[i]) &&
            (!path_resolve(&place, path.text, &ignored) || strcmp(place.text, path.text) == 0) &&
            path_format(&path, &ignored, "%s/%s", root, files.names[i])) {
            vfs_keep(vfs, path.text);
        }
    }
    folder_free(&files);
}

static bool read_back(const char *zip, const Atlas *atlas, Error *error) {
    Atlas copy;
    bool ok =
        atlas_load_path(zip, &(Log){0}, &copy, NULL, error) &&
        ((copy.map_count == atlas->map_count && copy.file_count == atlas->file_count &&
          copy.script_count == atlas->script_count && copy.gallery.bytes == atlas->gallery.bytes) ||
         FAIL(error, "the zip would not be the same world; do two paths, through a link, "
                     "give different files one name?"));
    atlas_free(&copy);
    return ok;
}

bool pack_world(const char *world, const char *zip, Error *error) {
    Path root; // spelt so that a map's absolute path is seen as one, even if it leads back here
    Path draft;
    if (!path_format(&root, error, folder_exists(world) ? "%s/." : "%s", world) ||
        !path_format(&draft, error, "%s.part" ARCHIVE_ENDING, zip)) {
        return false;
    }
    Atlas atlas = {0};
    Vfs *vfs = vfs_open(root.text, error);
    bool ok = vfs && atlas_load_from(vfs, root.text, &(Log){0}, &atlas, NULL, error);
    if (ok) {
        keep_for_editors(vfs, &atlas);
        keep_notes(vfs, root.text);
        ok = vfs_pack(vfs, draft.text, error) && read_back(draft.text, &atlas, error);
    }
    vfs_close(vfs);
    ok = ok && file_rename(draft.text, zip, error);
    file_remove(draft.text, &(Error){0});
    atlas_free(&atlas);
    return ok;
}
