// There are no threads here, and no file that makes a writer wait.
#include "common/os/spool.h"

#include "common/os/system_error.h"

#include <errno.h>
#include <stdio.h>

Spool *spool_to_stdout(size_t limit) {
    (void)limit;
    return (Spool *)stdout;
}

Spool *spool_to_stderr(size_t limit) {
    (void)limit;
    return (Spool *)stderr;
}

Spool *spool_to_file(const char *path, size_t limit, Error *error) {
    (void)limit;
    FILE *file = fopen(path, "wb");
    if (!file) {
        system_error(error, path, errno);
    }
    return (Spool *)file;
}

bool spool_add(Spool *spool, Bytes bytes, Error *error) {
    fwrite(bytes.data, 1, bytes.size, (FILE *)spool);
    return spool_drain(spool, 0, error);
}

int spool_take_dropped(Spool *spool) {
    (void)spool;
    return 0;
}

bool spool_drain(Spool *spool, Micros patience, Error *error) {
    (void)patience;
    return (fflush((FILE *)spool) == 0 && !ferror((FILE *)spool)) ||
           system_error(error, "writing", errno);
}

void spool_close(Spool *spool) {
    if (spool && (FILE *)spool != stdout && (FILE *)spool != stderr) {
        fclose((FILE *)spool);
    }
}
