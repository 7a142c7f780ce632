// A world's zip: whatever is listed can be found, and no name leads out of it.
#include "common/os/archive.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static void visit(Archive *archive, const char *folder, int depth) {
    for (int is_folder = 0; is_folder < 1 + (depth < 4); is_folder++) {
        Folder list = archive_list(archive, folder, is_folder);
        for (int i = 0; i < list.count; i++) {
            Path name;
            Buffer contents = {0};
            Error error;
            assert(list.names[i][0] && list.names[i][0] != '.' && !strpbrk(list.names[i], "/\\"));
            if (!path_format(&name, &error, "%s%s%s", folder, depth ? "/" : "", list.names[i])) {
                continue;
            }
            assert(archive_has(archive, name.text));
            if (is_folder) {
                visit(archive, name.text, depth + 1);
            } else {
                archive_read(archive, name.text, 1 << 16, i % 2, &contents, &error);
            }
            buffer_free(&contents);
        }
        folder_free(&list);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    int file = memfd_create("zip", 0);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    Archive *archive =
        write(file, data, size) == (ssize_t)size ? archive_open(path, &(Error){0}) : NULL;
    if (archive) {
        visit(archive, "", 0);
    }
    archive_close(archive);
    close(file);
    return 0;
}
