#include "server/host/admin/console.h"

#include "common/net/local.h"
#include "server/host/admin/admin.h"

enum {
    NO_CALLER = -1
};

struct Console {
    Local *local;
    Admin admin;
    int slow_caller; // whose command is under way
    int last_slow_caller;
};

Console *console_open(const char *path, const Reach *reach, Error *error) {
    Local *local = local_listen(path, error);
    if (!local) {
        return NULL;
    }
    Console *console = ALLOC(Console, 1);
    *console = (Console){local, .admin.reach = reach, .slow_caller = NO_CALLER};
    return console;
}

void console_close(Console *console) {
    if (!console) {
        return;
    }
    if (console->slow_caller != NO_CALLER) {
        local_answer(console->local, console->slow_caller, admin_give_up());
    }
    local_close(console->local);
    admin_free(&console->admin);
    free(console);
}

static void take_question(Console *console, Host *host, int caller, Bytes question) {
    Buffer answer;
    AdminProgress progress = admin_begin(&console->admin, host, question, &answer);
    if (progress == ADMIN_ANSWERED) {
        local_answer(console->local, caller, answer);
    } else if (progress == ADMIN_BEGUN) {
        local_take(console->local, caller);
        console->slow_caller = console->last_slow_caller = caller;
    }
}

// PendingJoins are gone through from the one after the last served, so that none waits for ever.
void console_attend(Console *console, Host *host, Micros now) {
    if (!console) {
        return;
    }
    local_pump(console->local, now);
    Buffer answer;
    if (console->slow_caller != NO_CALLER && admin_continue(&console->admin, host, &answer)) {
        local_answer(console->local, console->slow_caller, answer);
        console->slow_caller = NO_CALLER;
    }
    for (int i = 1, first = console->last_slow_caller; i <= MAX_CALLERS; i++) {
        Bytes question;
        if (local_question(console->local, (first + i) % MAX_CALLERS, &question)) {
            take_question(console, host, (first + i) % MAX_CALLERS, question);
        }
    }
}

bool console_wants_stop(const Console *console) {
    return console && console->admin.wants_stop;
}

void console_sleep_until(Console *console, Micros time) {
    if (console) {
        local_write_until(console->local, time);
    }
    clock_sleep_until(time);
}
