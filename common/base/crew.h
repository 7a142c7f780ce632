// Work that can be shared between threads, for code that knows nothing of threads.
#pragma once

// `hand` says which of the crew is doing it, from 0, so that each can have scratch of its own.
typedef void Chore(void *context, int index, int hand);

typedef struct Crew {
    int hands;
    void (*share)(struct Crew *crew, int count, Chore *chore, void *context);
} Crew;

// Does the chore for each index below `count`, in any order and perhaps at once, and returns when
// all are done. With no crew, the caller does them.
static inline void crew_share(Crew *crew, int count, Chore *chore, void *context) {
    if (crew && count > 1) {
        crew->share(crew, count, chore, context);
        return;
    }
    for (int i = 0; i < count; i++) {
        chore(context, i, 0);
    }
}

typedef struct Chores {
    int count;
    Chore *chore;
    void *context;
} Chores;

static inline void crew_do_either(void *context, int index, int hand) {
    const Chores *first = context, *second = first + 1;
    if (index < first->count) {
        first->chore(first->context, index, hand);
    } else {
        second->chore(second->context, index - first->count, hand);
    }
}

// Two lots that have nothing to do with each other, so that no hand waits between them.
static inline void crew_share_both(Crew *crew, Chores first, Chores second) {
    crew_share(crew, first.count + second.count, crew_do_either, (Chores[]){first, second});
}

static inline int crew_size(const Crew *crew) {
    return crew ? crew->hands : 1;
}
