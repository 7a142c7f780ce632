// Preloaded into a server. While the file that SORTIE_FAIL_WRITES or SORTIE_FAIL_SYNCS names
// exists, those calls fail as they would on a full or a dying disk. While SORTIE_STALL's does, the
// tick does not wake. SORTIE_SYNCED names a file that lists all that was synced.
// SORTIE_SEND_BUFFER is the most bytes that the system will give a socket to send from.

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static bool fails(const char *variable, int cause) {
    const char *path = getenv(variable);
    bool failing = path && access(path, F_OK) == 0;
    errno = failing ? cause : 0;
    return failing;
}

static void note_sync(int file) {
    const char *list_path = getenv("SORTIE_SYNCED");
    FILE *list = list_path ? fopen(list_path, "a") : NULL;
    char link[64];
    char path[4096] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    if (list) {
        fprintf(list, "%s\n", readlink(link, path, sizeof path - 1) > 0 ? path : "");
        fclose(list);
    }
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's are reserved names
ssize_t pwrite64(int file, const void *bytes, size_t size, off64_t at) {
    return fails("SORTIE_FAIL_WRITES", ENOSPC) ? -1 : syscall(SYS_pwrite64, file, bytes, size, at);
}

int fdatasync(int file) {
    note_sync(file);
    return fails("SORTIE_FAIL_SYNCS", EIO) ? -1 : (int)syscall(SYS_fdatasync, file);
}

int fsync(int file) {
    return fdatasync(file);
}

int setsockopt(int socket, int level, int name, const void *value, socklen_t size) {
    const char *most = getenv("SORTIE_SEND_BUFFER");
    int bytes = most ? (int)strtol(most, NULL, 10) : 0;
    bool is_capped = most && level == SOL_SOCKET && (name == SO_SNDBUF || name == SO_SNDBUFFORCE);
    return (int)syscall(SYS_setsockopt, socket, level, name, is_capped ? &bytes : value, size);
}

int clock_nanosleep(clockid_t clock, int flags, const struct timespec *time,
                    struct timespec *left) {
    while (fails("SORTIE_STALL", 0)) {
        usleep(10000);
    }
    return syscall(SYS_clock_nanosleep, clock, flags, time, left) == 0 ? 0 : errno;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
