// For tests and benchmarks that draw a session which has no server.
#pragma once

#include "client/core/session.h"
#include "common/base/alloc.h"
#include "protocol/codec/armoury_form.h"
#include "server/sim/draft.h"

// As a server with the usual units would.
static inline void welcome_as_usual(Session *session) {
    Armoury *armoury = ALLOC(Armoury, 1);
    Rules rules = rules_default();
    draft_settle(NULL, &rules, armoury);
    for (int i = 0; i < armoury->gear_count + armoury->unit_count; i++) {
        int32_t figures[MAX_FIGURES];
        Message row = armoury_message(armoury, i, figures);
        row.row.label = "";
        status_take(&session->status, &row);
    }
    session->welcome = (Welcome){
        0, "scout", TICKS_PER_SECOND, TICKS_PER_SECOND, rules.target_radius, rules.target_hp};
    free(armoury);
}
