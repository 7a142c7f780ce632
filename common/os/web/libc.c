// What Emscripten's C library has only in name.
#include <fcntl.h>
#include <unistd.h>

// A page's files have one name each. A copy does as well, since nothing else runs meanwhile.
int link(const char *path, const char *new_path) {
    int from = open(path, O_RDONLY);
    int to = from < 0 ? -1 : open(new_path, O_WRONLY | O_CREAT | O_EXCL, 0600);
    ssize_t size = to < 0 ? -1 : 1;
    for (char bytes[1 << 16]; size > 0 && (size = read(from, bytes, sizeof bytes)) > 0;) {
        size = write(to, bytes, (size_t)size);
    }
    if (from >= 0) {
        close(from);
    }
    if (to >= 0) {
        close(to);
    }
    return (int)size;
}
