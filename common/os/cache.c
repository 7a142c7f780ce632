#include "common/os/cache.h"

#include "common/os/folder.h"

#include <unistd.h>

enum {
    LEAST_WEIGHT = 16 << 10
};

typedef struct CachedFile {
    const char *name;
    int64_t weight;
    double used_at;
} CachedFile;

static bool name_in(Path *path, const char *folder, const char *name) {
    return path_format(path, &(Error){0}, "%s/%s", folder, name);
}

bool cache_read(const char *folder, const char *name, size_t limit, Buffer *contents) {
    Path path;
    bool ok = name_in(&path, folder, name) && file_read(path.text, limit, contents, &(Error){0});
    if (ok) {
        disk_touch(path.text);
    }
    return ok;
}

void cache_write(const char *folder, const char *name, Bytes contents) {
    Path path;
    if (name_in(&path, folder, name)) {
        file_replace(path.text, contents, &(Error){0});
    }
}

int64_t cache_weight(int64_t size) {
    return size > LEAST_WEIGHT ? size : LEAST_WEIGHT;
}

static int newest_first(const void *a, const void *b) {
    double first = ((const CachedFile *)a)->used_at;
    double second = ((const CachedFile *)b)->used_at;
    return (first < second) - (first > second);
}

void cache_trim(const char *folder, int64_t limit) {
    Folder files = {0};
    folder_list(folder, &files, &(Error){0});
    CachedFile *entries = ALLOC(CachedFile, files.count);
    int count = 0;
    Path path;
    for (int i = 0; i < files.count; i++) {
        if (name_in(&path, folder, files.names[i])) {
            entries[count++] = (CachedFile){files.names[i], cache_weight(file_size(path.text)),
                                            disk_changed_at(path.text)};
        }
    }
    qsort(entries, (size_t)count, sizeof *entries, newest_first);
    for (int i = 0; i < count; i++) {
        limit -= entries[i].weight;
        if (limit < 0 && name_in(&path, folder, entries[i].name)) {
            unlink(path.text);
        }
    }
    free(entries);
    folder_free(&files);
}
