#include "common/os/child.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PATIENCE_MILLISECONDS = 20000
};

static void become(const char *const *arguments, int output, const char *log_path, pid_t parent) {
    int log = open(log_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (prctl(PR_SET_PDEATHSIG, SIGTERM) == 0 && getppid() == parent &&
        dup2(output, STDOUT_FILENO) >= 0 && (log < 0 || dup2(log, STDERR_FILENO) >= 0)) {
        execv(arguments[0], (char *const *)arguments);
    }
    _exit(1);
}

static bool read_line(int input, char *line, size_t capacity) {
    struct pollfd request = {.fd = input, .events = POLLIN};
    for (size_t size = 0; size < capacity && poll(&request, 1, PATIENCE_MILLISECONDS) > 0 &&
                          read(input, line + size, 1) == 1;
         size++) {
        if (line[size] == '\n') {
            line[size] = '\0';
            return true;
        }
    }
    return false;
}

bool child_start(Child *child, const char *const *arguments, const char *log_path, char *line,
                 size_t capacity) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return false;
    }
    pid_t parent = getpid();
    child->id = fork();
    if (child->id == 0) {
        become(arguments, ends[1], log_path, parent);
    }
    close(ends[1]);
    bool ok = child->id > 0 && read_line(ends[0], line, capacity);
    close(ends[0]);
    if (!ok) {
        child_stop(child);
    }
    return ok;
}

void child_stop(Child *child) {
    if (child->id > 0) {
        kill(child->id, SIGTERM);
        waitpid(child->id, NULL, 0);
    }
    child->id = 0;
}
