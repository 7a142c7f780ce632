#include "common/os/coprocess.h"

bool coprocess_start(Coprocess *coprocess, const char *command, Error *error) {
    (void)coprocess;
    return FAIL(error, "%s: only the build for Linux can run a shell command", command);
}

bool coprocess_exchange(Coprocess *coprocess, Buffer *unsent, Buffer *received, Micros patience) {
    (void)coprocess, (void)unsent, (void)received, (void)patience;
    return false;
}

void coprocess_end(Coprocess *coprocess, Micros patience) {
    (void)coprocess, (void)patience;
}
