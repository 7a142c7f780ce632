#include "tests/support/power.h"

#include "common/base/scalar.h"
#include "common/os/file.h"
#include "tests/support/check.h"

#include <sqlite3.h>
#include <unistd.h>

enum {
    SECTOR = 512,
    MAX_FILES = 8,
};

// A sector's worth of a write or, with no size, a truncation.
typedef struct Change {
    size_t at, size;
    uint8_t bytes[SECTOR];
} Change;

// What the disk holds of one file.
typedef struct Platter {
    Path path;
    bool exists, is_unlinked; // the second is not yet synced
    Buffer synced;
    Change *changes;
    int change_count;
} Platter;

struct Power {
    sqlite3_vfs vfs;
    sqlite3_vfs *real;
    int operations_left;
    bool syncs_lie;
    Platter platters[MAX_FILES];
};

// It follows the real file's own struct, whose methods then work on it unchanged.
typedef struct Tag {
    sqlite3_io_methods methods;
    const sqlite3_io_methods *real_methods;
    Power *power;
    Platter *platter;
} Tag;

static Tag *tag_of(sqlite3_file *file) {
    return (Tag *)file->pMethods;
}

static bool has_power(Power *power) {
    return power->operations_left-- > 0;
}

bool power_has_failed(const Power *power) {
    return power->operations_left < 0;
}

static void apply(Buffer *image, const Change *change) {
    size_t end = change->at + change->size;
    if (end > image->size) {
        memset(buffer_reserve(image, end - image->size), 0, end - image->size);
    }
    image->size = change->size == 0 || end > image->size ? end : image->size;
    if (change->size > 0) {
        memcpy(image->bytes + change->at, change->bytes, change->size);
    }
}

static int write_file(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 at) {
    Tag *tag = tag_of(file);
    if (!has_power(tag->power)) {
        return SQLITE_IOERR_WRITE;
    }
    for (size_t done = 0; done < (size_t)size;) {
        Change *change = APPEND(tag->platter->changes, tag->platter->change_count);
        change->at = (size_t)at + done;
        change->size = (size_t)int_min(size - (int)done, SECTOR - (int)(change->at % SECTOR));
        memcpy(change->bytes, (const uint8_t *)bytes + done, change->size);
        done += change->size;
    }
    return tag->real_methods->xWrite(file, bytes, size, at);
}

static int truncate_file(sqlite3_file *file, sqlite3_int64 size) {
    Tag *tag = tag_of(file);
    if (!has_power(tag->power)) {
        return SQLITE_IOERR_TRUNCATE;
    }
    APPEND(tag->platter->changes, tag->platter->change_count)->at = (size_t)size;
    return tag->real_methods->xTruncate(file, size);
}

static int sync_file(sqlite3_file *file, int flags) {
    (void)flags;
    Platter *platter = tag_of(file)->platter;
    if (!has_power(tag_of(file)->power)) {
        return SQLITE_IOERR_FSYNC;
    }
    if (!tag_of(file)->power->syncs_lie) {
        for (int i = 0; i < platter->change_count; i++) {
            apply(&platter->synced, &platter->changes[i]);
        }
        platter->change_count = 0;
        platter->exists = true;
    }
    return SQLITE_OK;
}

static Platter *platter_of(Power *power, const char *path) {
    Platter *platter = power->platters;
    for (; platter->path.text[0] && strcmp(platter->path.text, path) != 0; platter++) {
        CHECK(platter + 1 < power->platters + MAX_FILES, "too many files");
    }
    if (!platter->path.text[0]) {
        assert_true(path_format(&platter->path, &(Error){0}, "%s", path));
        platter->exists = file_read(path, 1 << 24, &platter->synced, &(Error){0});
    }
    return platter;
}

static int open_file(sqlite3_vfs *vfs, const char *path, sqlite3_file *file, int flags, int *got) {
    Power *power = (Power *)vfs;
    Platter *platter = path ? platter_of(power, path) : NULL;
    int result = power->real->xOpen(power->real, path, file, flags, got);
    if (result != SQLITE_OK || !platter) {
        return result;
    }
    if (platter->is_unlinked) { // until it is synced, the old file may yet come back
        platter->is_unlinked = false;
        APPEND(platter->changes, platter->change_count)->at = 0;
    }
    Tag *tag = (Tag *)((char *)file + power->real->szOsFile);
    *tag = (Tag){*file->pMethods, file->pMethods, power, platter};
    tag->methods.xWrite = write_file;
    tag->methods.xTruncate = truncate_file;
    tag->methods.xSync = sync_file;
    file->pMethods = &tag->methods;
    return result;
}

static int delete_file(sqlite3_vfs *vfs, const char *path, int syncs_folder) {
    Power *power = (Power *)vfs;
    (void)syncs_folder;
    if (!has_power(power)) {
        return SQLITE_IOERR_DELETE;
    }
    platter_of(power, path)->is_unlinked = true;
    return power->real->xDelete(power->real, path, 0);
}

Power *power_on(int operations, bool syncs_lie) {
    Power *power = ALLOC(Power, 1);
    power->real = sqlite3_vfs_find(NULL);
    power->operations_left = operations;
    power->syncs_lie = syncs_lie;
    power->vfs = *power->real;
    power->vfs.zName = "power";
    power->vfs.szOsFile += sizeof(Tag);
    power->vfs.xOpen = open_file;
    power->vfs.xDelete = delete_file;
    sqlite3_vfs_register(&power->vfs, true);
    return power;
}

static void settle(Platter *platter, Rng *rng) {
    static const float SHARES_KEPT[] = {0, 0.5f, 0.95f, 1};
    float share = SHARES_KEPT[rng_below(rng, COUNT_OF(SHARES_KEPT))];
    bool is_shuffled = rng_chance(rng, 0.5f);
    for (int i = 0; i < platter->change_count; i++) {
        int chosen = is_shuffled ? i + rng_below(rng, platter->change_count - i) : i;
        if (rng_chance(rng, share)) {
            apply(&platter->synced, &platter->changes[chosen]);
        }
        platter->changes[chosen] = platter->changes[i];
    }
    unlink(platter->path.text);
    if ((platter->exists && !platter->is_unlinked) || rng_chance(rng, 0.5f)) {
        FILE *file = fopen(platter->path.text, "wb");
        assert_non_null(file);
        assert_true(platter->synced.size == 0 ||
                    fwrite(platter->synced.bytes, platter->synced.size, 1, file) == 1);
        fclose(file);
    }
}

void power_cut(Power *power, Rng *rng) {
    sqlite3_vfs_unregister(&power->vfs);
    sqlite3_vfs_register(power->real, true);
    for (Platter *platter = power->platters; platter < power->platters + MAX_FILES; platter++) {
        if (platter->path.text[0]) {
            settle(platter, rng);
        }
        FREE_ALL(platter->synced.bytes, platter->changes);
    }
    free(power);
}
