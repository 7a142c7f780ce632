// The operator's commands. A command is a JSON list of words, and its answer is {"result": ...} or
// {"error": words, "status": what to exit with}. None that changes the save is answered before it
// is on the disk. The caller owns the answers.
#pragma once

#include "common/net/invitation.h"
#include "server/host/admin/flag_list.h"
#include "server/host/admin/reload.h"

// Zeroed is idle. Release with admin_free, which abandons whatever is under way.
typedef struct Admin {
    const Reach *reach;
    Reload *reload;      // if one is under way
    FlagList *flag_list; // likewise
    bool wants_stop;
} Admin;

void admin_free(Admin *admin);

typedef enum AdminProgress {
    ADMIN_ANSWERED,
    ADMIN_BEGUN, // call admin_continue each tick until that gives the answer
    ADMIN_BUSY,  // it is a slow one, and so is another that is under way; ask again later
} AdminProgress;

AdminProgress admin_begin(Admin *admin, Host *host, Bytes command, Buffer *answer);
bool admin_continue(Admin *admin, Host *host, Buffer *answer);

// The answer to give if the server stops first.
Buffer admin_give_up(void);
