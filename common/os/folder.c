#include "common/os/folder.h"

#include "common/base/hash.h"
#include "common/os/system_error.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool folder_shows(const char *name) {
    return name[0] != '.' && !path_ends_with(name, "~");
}

static bool is_listed(const char *folder, const char *name, mode_t kind) {
    Path path;
    struct stat status;
    return folder_shows(name) && path_format(&path, &(Error){0}, "%s/%s", folder, name) &&
           stat(path.text, &status) == 0 && (status.st_mode & S_IFMT) == kind;
}

static bool list(const char *path, mode_t kind, Folder *folder, Error *error) {
    *folder = (Folder){0};
    DIR *directory = opendir(path);
    if (!directory) {
        return FAIL(error, "%s: %s", path, strerror(errno));
    }
    for (const struct dirent *entry;
         folder->count <= MAX_FOLDER_FILES && (entry = readdir(directory));) {
        if (is_listed(path, entry->d_name, kind)) {
            *APPEND(folder->names, folder->count) = alloc_text(entry->d_name);
        }
    }
    closedir(directory);
    if (folder->count > 1) {
        qsort(folder->names, (size_t)folder->count, sizeof *folder->names, compare_names);
    }
    return folder->count <= MAX_FOLDER_FILES ||
           FAIL(error, "%s has over the limit of %d files", path, MAX_FOLDER_FILES);
}

bool folder_list(const char *path, Folder *folder, Error *error) {
    return list(path, S_IFREG, folder, error);
}

bool folder_list_folders(const char *path, Folder *folder, Error *error) {
    return list(path, S_IFDIR, folder, error);
}

void folder_free(Folder *folder) {
    for (int i = 0; i < folder->count; i++) {
        free(folder->names[i]);
    }
    free(folder->names);
    *folder = (Folder){0};
}

// Windows' stat finds nothing by a name that ends in a backslash, as a shell completes it.
bool folder_exists(const char *path) {
    Path inside;
    struct stat status;
    return path[0] && path_format(&inside, &(Error){0}, "%s/.", path) &&
           stat(inside.text, &status) == 0 && S_ISDIR(status.st_mode);
}

uint64_t folder_stamp(const char *path) {
    Folder files = {0};
    uint64_t stamp = HASH_START;
    if (!folder_exists(path) || !folder_list(path, &files, &(Error){0})) {
        stamp = (uint64_t)(int64_t)(disk_changed_at(path) * 1e6) ^ (uint64_t)file_size(path) << 32;
    }
    for (int i = 0; i < files.count; i++) {
        stamp = hash_text(stamp, files.names[i]);
    }
    folder_free(&files);
    return stamp;
}

bool folder_make(const char *path, Error *error) {
    return disk_make_folder(path) || errno == EEXIST || system_error(error, path, errno);
}
