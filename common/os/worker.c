#include "common/os/worker.h"

#include "common/base/alloc.h"

#include <pthread.h>

struct Worker {
    bool has_thread, stopping;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Job *oldest, *newest; // every job not yet taken back
    Job *first_undone;
};

static void *work(void *context) {
    Worker *worker = context;
    pthread_mutex_lock(&worker->lock);
    while (!worker->stopping) {
        Job *job = worker->first_undone;
        if (!job) {
            pthread_cond_wait(&worker->changed, &worker->lock);
            continue;
        }
        pthread_mutex_unlock(&worker->lock);
        job->run(job);
        pthread_mutex_lock(&worker->lock);
        worker->first_undone = job->next;
        pthread_cond_broadcast(&worker->changed);
    }
    pthread_mutex_unlock(&worker->lock);
    return NULL;
}

Worker *worker_start(bool has_thread) {
    Worker *worker = ALLOC(Worker, 1);
    pthread_mutex_init(&worker->lock, NULL);
    pthread_cond_init(&worker->changed, NULL);
    // If the system will not give it one, the jobs still get done.
    worker->has_thread = has_thread && pthread_create(&worker->thread, NULL, work, worker) == 0;
    return worker;
}

void worker_stop(Worker *worker) {
    pthread_mutex_lock(&worker->lock);
    worker->stopping = true;
    pthread_cond_broadcast(&worker->changed);
    pthread_mutex_unlock(&worker->lock);
    if (worker->has_thread) {
        pthread_join(worker->thread, NULL);
    }
    pthread_cond_destroy(&worker->changed);
    pthread_mutex_destroy(&worker->lock);
    free(worker);
}

void worker_give(Worker *worker, Job *job) {
    job->next = NULL;
    if (!worker->has_thread) {
        job->run(job);
    }
    pthread_mutex_lock(&worker->lock);
    *(worker->oldest ? &worker->newest->next : &worker->oldest) = job;
    worker->newest = job;
    if (worker->has_thread && !worker->first_undone) {
        worker->first_undone = job;
        pthread_cond_broadcast(&worker->changed);
    }
    pthread_mutex_unlock(&worker->lock);
}

Job *worker_take(Worker *worker, bool waits) {
    pthread_mutex_lock(&worker->lock);
    while (waits && worker->oldest && worker->oldest == worker->first_undone) {
        pthread_cond_wait(&worker->changed, &worker->lock);
    }
    Job *job = worker->oldest != worker->first_undone ? worker->oldest : NULL;
    worker->oldest = job ? job->next : worker->oldest;
    pthread_mutex_unlock(&worker->lock);
    return job;
}
