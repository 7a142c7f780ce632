#include "common/base/crew.h"

static void do_either(void *context, int index, int hand) {
    const Chores *first = context, *second = first + 1;
    if (index < first->count) {
        first->chore(first->context, index, hand);
    } else {
        second->chore(second->context, index - first->count, hand);
    }
}

void crew_share_both(Crew *crew, Chores first, Chores second) {
    crew_share(crew, first.count + second.count, do_either, (Chores[]){first, second});
}
