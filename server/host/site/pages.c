#include "server/host/site/pages.h"

#include "common/os/file.h"

#include <string.h>

enum {
    MAX_PAGE_FILE_BYTES = 64 << 20
};

static bool load_file(PageFile *file, const char *folder, Error *error) {
    Path plain;
    Path packed;
    if (!path_format(&plain, error, "%s/%s", folder, file->name) ||
        !path_format(&packed, error, "%s.gz", plain.text) ||
        !file_read(plain.text, MAX_PAGE_FILE_BYTES, &file->plain, error)) {
        return false;
    }
    Digest digest = digest_of(buffer_bytes(&file->plain));
    snprintf(file->tag, sizeof file->tag, "W/\"%.32s\"", digest_text(&digest).text);
    return !file_exists(packed.text) ||
           file_read(packed.text, MAX_PAGE_FILE_BYTES, &file->packed, error);
}

bool pages_load(Pages *pages, const char *folder, Error *error) {
    *pages = (Pages){{{"index.html", .type = "text/html; charset=utf-8"},
                      {"sortie.js", .type = "text/javascript"},
                      {"sortie.wasm", .type = "application/wasm"},
                      {"sortie.svg", .type = "image/svg+xml"},
                      {"licences.txt", .type = "text/plain; charset=utf-8"}},
                     PAGE_FILES};
    for (int i = 0; i < pages->count; i++) {
        if (!load_file(&pages->files[i], folder, error)) {
            pages_free(pages);
        }
    }
    return pages->count > 0;
}

void pages_free(Pages *pages) {
    for (int i = 0; i < pages->count; i++) {
        buffer_free(&pages->files[i].plain);
        buffer_free(&pages->files[i].packed);
    }
    pages->count = 0;
}

const PageFile *pages_find(const Pages *pages, const char *path) {
    for (int i = 0; path[0] == '/' && i < pages->count; i++) {
        if (strcmp(path[1] ? path + 1 : "index.html", pages->files[i].name) == 0) {
            return &pages->files[i];
        }
    }
    return NULL;
}
