#include "tests/support/scratch.h"

#include "common/net/keys.h"
#include "common/os/folder.h"
#include "tests/support/check.h"

#include <ftw.h>
#include <unistd.h>

Path scratch_make(void) {
    Path folder;
    Error error;
    CHECK(path_format(&folder, &error, "/tmp/sortie-test-%08x", random_word()) &&
              !folder_exists(folder.text) && folder_make(folder.text, &error),
          "%s", folder.text);
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)walk;
    return kind == FTW_DP ? rmdir(path) : remove(path);
}

void scratch_remove(const char *folder) {
    assert_int_equal(nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS), 0);
}

Path scratch_write(const char *folder, const char *name, Bytes contents) {
    Path path;
    Path above;
    Error error;
    CHECK(path_format(&path, &error, "%s/%s", folder, name) &&
              path_beside(&above, path.text, "", &error) && folder_make(above.text, &error) &&
              file_remove(path.text, &error) && file_append(path.text, contents, &error),
          "%s", error.text);
    return path;
}

Path scratch_write_text(const char *folder, const char *name, const char *text) {
    char *quoted = alloc_text(text);
    for (char *letter = quoted; (letter = strchr(letter, '\''));) {
        *letter = '"';
    }
    Path path = scratch_write(folder, name, text_bytes(quoted));
    free(quoted);
    return path;
}
