#include "common/os/file.h"

#include "common/os/system_error.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_system(const char *path, Error *error) {
    return system_error(error, path, errno);
}

static bool read_open_file(int file, size_t limit, bool whole, Buffer *contents, Error *error) {
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode)) {
        return FAIL(error, "not a regular file");
    }
    size_t size = (size_t)status.st_size;
    if (size > limit && whole) {
        return FAIL(error, "the file has %zu bytes; the limit is %zu", size, limit);
    }
    size = size < limit ? size : limit;
    uint8_t *bytes = buffer_reserve(contents, size + 1);
    for (ssize_t got = 1; got > 0 && contents->size < size; contents->size += (size_t)got) {
        got = read(file, bytes + contents->size, size - contents->size);
        if (got < 0) {
            buffer_free(contents);
            return FAIL(error, "%s", strerror(errno));
        }
    }
    bytes[contents->size] = 0;
    return true;
}

static bool read_file(const char *path, size_t limit, bool whole, Buffer *contents, Error *error) {
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC); // a pipe would block in open
    if (file < 0) {
        return fail_system(path, error);
    }
    bool ok = read_open_file(file, limit, whole, contents, error) || FAIL_AT(error, "%s", path);
    close(file);
    return ok;
}

bool file_read(const char *path, size_t limit, Buffer *contents, Error *error) {
    return read_file(path, limit, true, contents, error);
}

bool file_read_start(const char *path, size_t limit, Buffer *contents, Error *error) {
    return read_file(path, limit, false, contents, error);
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

int64_t file_size(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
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

static bool write_and_close(int file, const char *path, Bytes contents, Error *error) {
    if (file < 0) {
        return fail_system(path, error);
    }
    errno = ENOSPC; // what a short write means
    bool ok =
        write(file, contents.data, contents.size) == (ssize_t)contents.size && fsync(file) == 0;
    ok = ok || fail_system(path, error);
    close(file);
    return ok;
}

static bool path_fits(const Path *path, int length, Error *error) {
    return length < (int)sizeof path->text ||
           FAIL(error, "a path is longer than the limit of %zu bytes", sizeof path->text - 1);
}

bool path_format(Path *path, Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(path->text, sizeof path->text, format, arguments);
    va_end(arguments);
    return path_fits(path, length, error);
}

bool path_resolve(Path *path, const char *name, Error *error) {
    static_assert(sizeof path->text >= PATH_MAX, "realpath needs that much");
    return realpath(name, path->text) || fail_system(name, error);
}

bool path_beside_program(Path *path, const char *name, Error *error) {
    Path program;
    return path_resolve(&program, "/proc/self/exe", error) &&
           path_beside(path, program.text, name, error);
}

bool file_create_private(const char *path, Bytes contents, Error *error) {
    Path draft;
    if (!path_format(&draft, error, "%s.XXXXXX", path)) {
        return false;
    }
    bool ok = write_and_close(mkstemp(draft.text), path, contents, error) &&
              (link(draft.text, path) == 0 || errno == EEXIST || fail_system(path, error));
    unlink(draft.text);
    file_sync_folder_of(path);
    return ok;
}

bool file_replace(const char *path, Bytes contents, Error *error) {
    Path draft;
    if (!path_format(&draft, error, "%s.%d~", path, (int)getpid())) {
        return false;
    }
    int file = open(draft.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    bool ok = write_and_close(file, path, contents, error) &&
              (rename(draft.text, path) == 0 || fail_system(path, error));
    if (!ok && file >= 0) {
        unlink(draft.text);
    }
    file_sync_folder_of(path);
    return ok;
}

bool file_append(const char *path, Bytes contents, Error *error) {
    int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    bool ok = write_and_close(file, path, contents, error);
    file_sync_folder_of(path);
    return ok;
}

int file_lock(const char *path, Error *error) {
    int file = open(path, O_RDONLY | O_CREAT | O_NONBLOCK | O_CLOEXEC, 0600);
    if (file < 0) {
        fail_system(path, error);
        return LOCK_FAILED;
    }
    if (flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(file);
        return LOCK_HELD_ELSEWHERE;
    }
    return file;
}

void file_unlock(int lock) {
    if (lock >= 0) {
        close(lock);
    }
}

bool file_is_deleted(int lock) {
    struct stat status;
    return fstat(lock, &status) == 0 && status.st_nlink == 0;
}

bool file_link(const char *path, const char *new_path, Error *error) {
    if (link(path, new_path) != 0) {
        return fail_system(new_path, error);
    }
    file_sync_folder_of(new_path);
    return true;
}

bool file_remove(const char *path, Error *error) {
    if (unlink(path) != 0) {
        return errno == ENOENT || fail_system(path, error);
    }
    file_sync_folder_of(path);
    return true;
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

static bool make_folders_above(Path *path, Error *error) {
    for (char *slash = strchr(path->text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path->text, 0700) == 0) {
            file_sync_folder_of(path->text);
        } else if (errno != EEXIST) {
            return fail_system(path->text, error);
        }
        *slash = '/';
    }
    return true;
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

bool path_of_data_file(Path *path, const char *name, Error *error) {
    return path_in_xdg(path, "XDG_DATA_HOME", "/.local/share", name, error);
}

bool path_in_config_folder(Path *path, const char *name, Error *error) {
    return path_in_xdg(path, "XDG_CONFIG_HOME", "/.config", name, error) &&
           make_folders_above(path, error);
}

bool path_in_cache_folder(Path *path, const char *name, Error *error) {
    return path_in_xdg(path, "XDG_CACHE_HOME", "/.cache", name, error) &&
           make_folders_above(path, error);
}

bool path_in_data_folder(Path *path, const char *name, Error *error) {
    return path_of_data_file(path, name, error) && make_folders_above(path, error);
}

bool path_beside(Path *path, const char *neighbour, const char *name, Error *error) {
    int folder = name[0] == '/' ? 0 : (int)(path_file_name(neighbour) - neighbour);
    return path_format(path, error, "%.*s%s", folder, neighbour, name);
}

const char *path_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
