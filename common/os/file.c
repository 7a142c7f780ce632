#include "common/os/file.h"

#include "common/os/system_error.h"

#include <errno.h>
#include <string.h>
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
        got = read(file, bytes + contents->size, (unsigned)(size - contents->size));
        if (got < 0) {
            buffer_free(contents);
            return FAIL(error, "%s", strerror(errno));
        }
    }
    bytes[contents->size] = 0;
    return true;
}

static bool read_file(const char *path, size_t limit, bool whole, Buffer *contents, Error *error) {
    int file = disk_open(path, DISK_READ);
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

static bool write_and_close(int file, const char *path, Bytes contents, Error *error) {
    if (file < 0) {
        return fail_system(path, error);
    }
    errno = ENOSPC; // what a short write means
    bool ok = write(file, contents.data, (unsigned)contents.size) == (ssize_t)contents.size &&
              disk_sync(file);
    ok = ok || fail_system(path, error);
    close(file);
    return ok;
}

// A draft that a dead process left is passed over.
static int open_draft(Path *draft, const char *path, DiskUse use) {
    int file = -1;
    errno = EEXIST;
    for (int number = (int)getpid(); file < 0 && errno == EEXIST; number++) {
        errno = ENAMETOOLONG;
        file = path_format(draft, &(Error){0}, "%s.%d~", path, number) ? disk_open(draft->text, use)
                                                                       : -1;
    }
    return file;
}

bool file_create_private(const char *path, Bytes contents, Error *error) {
    Path draft;
    int file = open_draft(&draft, path, DISK_CREATE_PRIVATE);
    bool ok = write_and_close(file, path, contents, error) &&
              (disk_link(draft.text, path) || errno == EEXIST || fail_system(path, error));
    if (file >= 0) {
        unlink(draft.text);
    }
    file_sync_folder_of(path);
    return ok;
}

bool file_replace(const char *path, Bytes contents, Error *error) {
    Path draft;
    int file = open_draft(&draft, path, DISK_CREATE);
    bool ok = write_and_close(file, path, contents, error) &&
              (disk_rename(draft.text, path) || fail_system(path, error));
    if (!ok && file >= 0) {
        unlink(draft.text);
    }
    file_sync_folder_of(path);
    return ok;
}

bool file_append(const char *path, Bytes contents, Error *error) {
    int file = disk_open(path, DISK_APPEND);
    bool ok = write_and_close(file, path, contents, error);
    file_sync_folder_of(path);
    return ok;
}

int file_lock(const char *path, Error *error) {
    int file = disk_open(path, DISK_LOCK);
    if (file < 0) {
        fail_system(path, error);
        return LOCK_FAILED;
    }
    if (!disk_try_lock(file)) {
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

bool file_link(const char *path, const char *new_path, Error *error) {
    if (!disk_link(path, new_path)) {
        return fail_system(new_path, error);
    }
    file_sync_folder_of(new_path);
    return true;
}

bool file_rename(const char *path, const char *new_path, Error *error) {
    if (!disk_rename(path, new_path)) {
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

static bool make_folders_above(Path *path, Error *error) {
    for (char *slash = strchr(path->text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (disk_make_folder(path->text)) {
            file_sync_folder_of(path->text);
        } else if (errno != EEXIST) {
            return fail_system(path->text, error);
        }
        *slash = '/';
    }
    return true;
}

bool path_of_data_file(Path *path, const char *name, Error *error) {
    return home_find(path, HOME_DATA, name, error);
}

bool path_in_config_folder(Path *path, const char *name, Error *error) {
    return home_find(path, HOME_CONFIG, name, error) && make_folders_above(path, error);
}

bool path_in_cache_folder(Path *path, const char *name, Error *error) {
    return home_find(path, HOME_CACHE, name, error) && make_folders_above(path, error);
}

bool path_in_data_folder(Path *path, const char *name, Error *error) {
    return path_of_data_file(path, name, error) && make_folders_above(path, error);
}
