#include "common/os/threads.h"

#include "common/base/alloc.h"
#include "common/base/scalar.h"
#include "common/os/waiting.h"

#include <stdatomic.h>

typedef struct CrewRound {
    Chore *chore;
    void *context;
    int count;
} CrewRound;

typedef struct Threads {
    Crew crew;
    pthread_t helpers[MAX_THREADS];
    pthread_mutex_t lock;
    pthread_cond_t begun, ended;
    int numbered;  // helpers that have taken a number
    int vacancies; // in this round, for helpers who are yet to wake
    int at_work;   // helpers
    bool is_stopping;
    CrewRound round;
    atomic_int taken, taken_from[2]; // of all, and from each end
} Threads;

// Hands work from opposite ends, since chores that lie together read the same memory.
static void do_chores(Threads *threads, int hand) {
    CrewRound round = threads->round;
    while (atomic_fetch_add(&threads->taken, 1) < round.count) {
        int place = atomic_fetch_add(&threads->taken_from[hand % 2], 1);
        round.chore(round.context, hand % 2 ? round.count - 1 - place : place, hand);
    }
}

static void *help(void *context) {
    Threads *threads = context;
    pthread_mutex_lock(&threads->lock);
    int hand = ++threads->numbered;
    while (!threads->is_stopping) {
        if (threads->vacancies == 0) {
            pthread_cond_wait(&threads->begun, &threads->lock);
            continue;
        }
        threads->vacancies--;
        threads->at_work++;
        pthread_mutex_unlock(&threads->lock);
        do_chores(threads, hand);
        pthread_mutex_lock(&threads->lock);
        threads->vacancies = 0;
        if (--threads->at_work == 0) {
            pthread_cond_signal(&threads->ended);
        }
    }
    pthread_mutex_unlock(&threads->lock);
    return NULL;
}

// It waits only for helpers who have begun, so one that the system is slow to wake holds nothing
// up.
static void share(Crew *crew, int count, Chore *chore, void *context) {
    Threads *threads = (Threads *)crew;
    pthread_mutex_lock(&threads->lock);
    threads->round = (CrewRound){chore, context, count};
    threads->taken = threads->taken_from[0] = threads->taken_from[1] = 0;
    int wanted = threads->vacancies = int_min(count, crew->hands) - 1;
    pthread_mutex_unlock(&threads->lock);
    for (int i = 0; i < wanted; i++) {
        pthread_cond_signal(&threads->begun);
    }
    do_chores(threads, 0);
    pthread_mutex_lock(&threads->lock);
    threads->vacancies = 0;
    while (threads->at_work > 0) {
        pthread_cond_wait(&threads->ended, &threads->lock);
    }
    pthread_mutex_unlock(&threads->lock);
}

Crew *threads_start(int count) {
    if (count < 2) {
        return NULL;
    }
    Threads *threads = ALLOC(Threads, 1);
    threads->crew = (Crew){1, share};
    pthread_mutex_init(&threads->lock, NULL);
    pthread_cond_init(&threads->begun, NULL);
    pthread_cond_init(&threads->ended, NULL);
    while (threads->crew.hands < int_min(count, MAX_THREADS) &&
           waiting_start_thread(&threads->helpers[threads->crew.hands], help, threads)) {
        threads->crew.hands++;
    }
    return &threads->crew;
}

void threads_stop(Crew *crew) {
    Threads *threads = (Threads *)crew;
    if (!threads) {
        return;
    }
    pthread_mutex_lock(&threads->lock);
    threads->is_stopping = true;
    pthread_cond_broadcast(&threads->begun);
    pthread_mutex_unlock(&threads->lock);
    for (int hand = 1; hand < crew->hands; hand++) {
        pthread_join(threads->helpers[hand], NULL);
    }
    pthread_cond_destroy(&threads->begun);
    pthread_cond_destroy(&threads->ended);
    pthread_mutex_destroy(&threads->lock);
    free(threads);
}
