#include "common/os/disk.h"

#include "common/os/system_error.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

// A pipe would block in open.
int disk_open(const char *path, DiskUse use) {
    static const struct {
        int flags;
        mode_t mode;
    } USES[] = {
        [DISK_READ] = {O_RDONLY | O_NONBLOCK, 0},
        [DISK_LOCK] = {O_RDONLY | O_CREAT | O_NONBLOCK, 0600},
        [DISK_CREATE] = {O_WRONLY | O_CREAT | O_EXCL, 0666},
        [DISK_CREATE_PRIVATE] = {O_WRONLY | O_CREAT | O_EXCL, 0600},
        [DISK_APPEND] = {O_WRONLY | O_CREAT | O_APPEND, 0600},
        [DISK_OVERWRITE] = {O_WRONLY | O_CREAT | O_TRUNC | O_NONBLOCK, 0666},
    };
    return open(path, USES[use].flags | O_CLOEXEC, USES[use].mode);
}

bool disk_sync(int file) {
    return fsync(file) == 0;
}

bool disk_sync_contents(int file) {
    return fdatasync(file) == 0 || errno == EINVAL;
}

bool disk_try_lock(int file) {
    return flock(file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

bool disk_link(const char *path, const char *new_path) {
    return link(path, new_path) == 0;
}

bool disk_rename(const char *path, const char *new_path) {
    return rename(path, new_path) == 0;
}

bool disk_make_folder(const char *path) {
    return mkdir(path, 0700) == 0;
}

void disk_touch(const char *path) {
    utimensat(AT_FDCWD, path, NULL, 0);
}

double disk_changed_at(const char *path) {
    struct stat status;
    return stat(path, &status) == 0
               ? (double)status.st_mtim.tv_sec + (double)status.st_mtim.tv_nsec / 1e9
               : 0;
}

void file_sync_folder_of(const char *path) {
    Path above;
    int folder = path_beside(&above, path, ".", &(Error){0})
                     ? open(above.text, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
                     : -1;
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

bool file_is_deleted(int lock) {
    struct stat status;
    return fstat(lock, &status) == 0 && status.st_nlink == 0;
}

void file_copy_owner(const char *model, const char *path) {
    Path folder;
    struct stat status;
    if (stat(model, &status) == 0 ||
        (path_beside(&folder, model, ".", &(Error){0}) && stat(folder.text, &status) == 0)) {
        (void)!chown(path, status.st_uid, status.st_gid);
    }
}

bool file_is_private(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && (status.st_mode & 077) == 0;
}

bool path_resolve(Path *path, const char *name, Error *error) {
    static_assert(sizeof path->text >= PATH_MAX, "realpath needs that much");
    return realpath(name, path->text) || system_error(error, name, errno);
}

bool file_name_is_reserved(const char *name) {
    (void)name;
    return false;
}

static bool path_in_xdg(Path *path, const char *variable, const char *usual, const char *name,
                        Error *error) {
    const char *given = getenv(variable);
    bool is_given = given && given[0] == '/';
    const char *base = is_given ? given : getenv("HOME");
    if (!base || !base[0]) {
        return FAIL(error, "there is nowhere to keep %s: set %s or HOME", name, variable);
    }
    return path_format(path, error, "%s%s/sortie/%s", base, is_given ? "" : usual, name);
}

bool home_find(Path *path, Home home, const char *name, Error *error) {
    return home == HOME_DATA     ? path_in_xdg(path, "XDG_DATA_HOME", "/.local/share", name, error)
           : home == HOME_CONFIG ? path_in_xdg(path, "XDG_CONFIG_HOME", "/.config", name, error)
                                 : path_in_xdg(path, "XDG_CACHE_HOME", "/.cache", name, error);
}

bool path_beside_program(Path *path, const char *name, Error *error) {
    Path program;
    return path_resolve(&program, "/proc/self/exe", error) &&
           path_beside(path, program.text, name, error);
}
