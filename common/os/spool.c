#include "common/os/spool.h"

#include "common/os/file.h"
#include "common/os/system_error.h"
#include "common/os/waiting.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

struct Spool {
    int file;
    bool owns_file;
    size_t limit;
    pthread_t thread;
    Buffer writing; // the thread's own

    pthread_mutex_t lock; // guards the rest
    pthread_cond_t changed;
    Buffer waiting;
    size_t unwritten;
    int failure, dropped; // the first is an errno
    bool is_closed, is_abandoned;
};

// Returns an errno.
static int write_all(const Spool *spool, Bytes bytes) {
    while (bytes.size > 0) {
        ssize_t written = write(spool->file, bytes.data, (unsigned)bytes.size);
        if (written < 0 && errno != EAGAIN && errno != EINTR) {
            return errno;
        }
        if (written < 0) {
            waiting_for_room(spool->file);
        }
        bytes = bytes_after(bytes, written > 0 ? (size_t)written : 0);
    }
    return spool->owns_file && !disk_sync_contents(spool->file) ? errno : 0;
}

static void destroy(Spool *spool) {
    if (spool->owns_file) {
        close(spool->file);
    }
    pthread_cond_destroy(&spool->changed);
    pthread_mutex_destroy(&spool->lock);
    buffer_free(&spool->waiting);
    buffer_free(&spool->writing);
    free(spool);
}

static void *keep_writing(void *context) {
    Spool *spool = context;
    pthread_mutex_lock(&spool->lock);
    while (!spool->is_closed) {
        if (spool->waiting.size == 0 || spool->failure) {
            pthread_cond_wait(&spool->changed, &spool->lock);
            continue;
        }
        Buffer taken = spool->waiting;
        spool->waiting = (Buffer){spool->writing.bytes, 0, spool->writing.capacity};
        spool->writing = taken;
        pthread_mutex_unlock(&spool->lock);
        int failure = write_all(spool, buffer_bytes(&taken));
        pthread_mutex_lock(&spool->lock);
        spool->failure = spool->owns_file ? failure : 0;
        spool->unwritten -= taken.size;
        pthread_cond_broadcast(&spool->changed);
    }
    bool is_abandoned = spool->is_abandoned;
    pthread_mutex_unlock(&spool->lock);
    if (is_abandoned) {
        destroy(spool);
    }
    return NULL;
}

static Spool *start(int file, bool owns_file, size_t limit) {
    Spool *spool = ALLOC(Spool, 1);
    *spool = (Spool){file, owns_file, .limit = limit};
    pthread_mutex_init(&spool->lock, NULL);
    pthread_cond_init(&spool->changed, NULL);
    if (!waiting_start_thread(&spool->thread, keep_writing, spool)) {
        abort(); // it is out of memory
    }
    return spool;
}

Spool *spool_to_stdout(size_t limit) {
    return start(STDOUT_FILENO, false, limit);
}

Spool *spool_to_stderr(size_t limit) {
    return start(STDERR_FILENO, false, limit);
}

Spool *spool_to_file(const char *path, size_t limit, Error *error) {
    int file = disk_open(path, DISK_OVERWRITE);
    if (file < 0 && errno == ENXIO) {
        error_format(error, "%s: nobody is reading this pipe; start its reader first", path);
    } else if (file < 0) {
        system_error(error, path, errno);
    } else {
        file_sync_folder_of(path);
    }
    return file < 0 ? NULL : start(file, true, limit);
}

static bool explain(const Spool *spool, Error *error) {
    return spool->failure
               ? FAIL(error, "%s", strerror(spool->failure))
               : FAIL(error, "it is not being read or written fast enough: %zu bytes wait",
                      spool->unwritten);
}

bool spool_add(Spool *spool, Bytes bytes, Error *error) {
    pthread_mutex_lock(&spool->lock);
    bool ok = (!spool->failure && spool->unwritten < spool->limit) || explain(spool, error);
    if (ok) {
        buffer_append(&spool->waiting, bytes.data, bytes.size);
        spool->unwritten += bytes.size;
        pthread_cond_broadcast(&spool->changed);
    }
    spool->dropped += !ok;
    pthread_mutex_unlock(&spool->lock);
    return ok;
}

int spool_take_dropped(Spool *spool) {
    pthread_mutex_lock(&spool->lock);
    int dropped = spool->unwritten < spool->limit ? spool->dropped : 0;
    spool->dropped -= dropped;
    pthread_mutex_unlock(&spool->lock);
    return dropped;
}

bool spool_drain(Spool *spool, Micros patience, Error *error) {
    Micros end = clock_now() + patience;

    pthread_mutex_lock(&spool->lock);
    while (spool->unwritten > 0 && !spool->failure &&
           waiting_for_change(&spool->changed, &spool->lock, end)) {
    }
    bool ok = (spool->unwritten == 0 && !spool->failure) || explain(spool, error);
    pthread_mutex_unlock(&spool->lock);
    return ok;
}

// A thread that is stuck in a write is left to clear up after itself, if it ever gets out.
void spool_close(Spool *spool) {
    if (!spool) {
        return;
    }
    pthread_t thread = spool->thread;
    pthread_mutex_lock(&spool->lock);
    bool is_stuck = spool->is_abandoned = spool->unwritten > 0 && !spool->failure;
    spool->is_closed = true;
    pthread_cond_broadcast(&spool->changed);
    pthread_mutex_unlock(&spool->lock);
    if (is_stuck) {
        pthread_detach(thread);
    } else {
        pthread_join(thread, NULL);
        destroy(spool);
    }
}
