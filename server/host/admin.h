// The operator's commands. A command is a JSON list of words, and its answer is {"result": ...} or
// {"error": words, "status": what to exit with}. None that changes the save is answered before it
// is on the disk. The caller owns the answers.
#pragma once

#include "server/host/host.h"

typedef enum AdminProgress {
    ADMIN_ANSWERED,
    ADMIN_BEGUN, // call admin_continue each tick until that gives the answer
    ADMIN_BUSY,  // it is a slow one, and so is another that is under way; ask again later
} AdminProgress;

AdminProgress admin_begin(Host *host, Bytes command, Buffer *answer);
bool admin_continue(Host *host, Buffer *answer);

// The answer to give if the server stops first.
Buffer admin_give_up(void);

bool admin_wants_stop(const Host *host);
