// Preloaded into a server. While the file that SORTIE_FAIL_WRITES or SORTIE_FAIL_SYNCS names
// exists, those calls fail as they would on a full or a dying disk.
#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool fails(const char *variable, int cause) {
    const char *path = getenv(variable);
    bool failing = path && access(path, F_OK) == 0;
    errno = failing ? cause : 0;
    return failing;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's are reserved names
ssize_t pwrite64(int file, const void *bytes, size_t size, off64_t at) {
    return fails("SORTIE_FAIL_WRITES", ENOSPC) ? -1 : syscall(SYS_pwrite64, file, bytes, size, at);
}

int fdatasync(int file) {
    return fails("SORTIE_FAIL_SYNCS", EIO) ? -1 : (int)syscall(SYS_fdatasync, file);
}

int fsync(int file) {
    return fdatasync(file);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
