#include "common/os/coprocess.h"

#include "common/os/system_error.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 4096
};

// Signals that are blocked or ignored would stay so in the command.
static void become(const char *command, int input, int output) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    if (setpgid(0, 0) == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 &&
        dup2(input, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0) {
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    }
    _exit(1);
}

bool coprocess_start(Coprocess *coprocess, const char *command, Error *error) {
    int to[2] = {-1, -1};
    int from[2] = {-1, -1};
    pid_t id = pipe2(to, O_CLOEXEC) == 0 && pipe2(from, O_CLOEXEC) == 0 ? fork() : -1;
    if (id == 0) {
        become(command, to[0], from[1]);
    }
    if (id < 0) {
        system_error(error, command, errno);
        close(to[1]);
        close(from[0]);
    } else {
        setpgid(id, id); // here too, in case it is to be killed before it has run
        fcntl(to[1], F_SETFL, O_NONBLOCK);
        *coprocess = (Coprocess){id, to[1], from[0]};
    }
    close(to[0]);
    close(from[1]);
    return id > 0;
}

bool coprocess_exchange(Coprocess *coprocess, Buffer *unsent, Buffer *received, Micros patience) {
    struct pollfd pipes[] = {{unsent->size > 0 ? coprocess->to : -1, .events = POLLOUT},
                             {received ? coprocess->from : -1, .events = POLLIN}};
    poll(pipes, 2, patience > 0 ? (int)((patience + MILLISECOND - 1) / MILLISECOND) : 0);
    ssize_t sent = pipes[0].revents ? write(coprocess->to, unsent->bytes, unsent->size) : 0;
    if (sent > 0) {
        unsent->size -= (size_t)sent;
        memmove(unsent->bytes, unsent->bytes + sent, unsent->size);
    }
    if (received && pipes[1].revents) {
        ssize_t got = read(coprocess->from, buffer_reserve(received, CHUNK_BYTES), CHUNK_BYTES);
        received->size += got > 0 ? (size_t)got : 0;
        return got > 0;
    }
    return sent >= 0 || errno == EAGAIN;
}

void coprocess_end(Coprocess *coprocess, Micros patience) {
    if (coprocess->id == 0) {
        return;
    }
    close(coprocess->to);
    Buffer ignored = {0};
    for (Micros end = clock_now() + patience;
         clock_now() < end &&
         coprocess_exchange(coprocess, &(Buffer){0}, &ignored, end - clock_now());) {
        ignored.size = 0;
    }
    buffer_free(&ignored);
    kill(-coprocess->id, SIGKILL);
    waitpid(coprocess->id, NULL, 0);
    close(coprocess->from);
    *coprocess = (Coprocess){0};
}
