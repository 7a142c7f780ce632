// The operator's commands, one at a time. A command is a JSON list of words, and its answer is
// {"result": ...} or {"error": words, "status": what to exit with}. None that changes the save is
// answered before it is on the disk.
#pragma once

#include "server/host/host.h"

#include <jansson.h>

// Both give the answer, which the caller owns, or NULL while it is still to come.
json_t *admin_begin(Host *host, Bytes command);
json_t *admin_continue(Host *host);

bool admin_wants_stop(const Host *host);

// Whether an answer is still to come; and the one to give if the server stops first.
bool admin_is_busy(const Host *host);
json_t *admin_give_up(void);

// In byte order; those that start with `prefix`.
json_t *admin_list_flags(const Flags *flags, const char *prefix);
