// A thread that does slow jobs in the order given, so that whoever gives them need not wait.
#pragma once

#include <stdbool.h>

// Make it the first member of the job's own struct, which belongs to the worker from when it is
// given until it is taken back.
typedef struct Job {
    void (*run)(struct Job *job);
    struct Job *next;
} Job;

typedef struct Worker Worker;

// With no thread of its own, it does each job as it is given, which makes a test repeatable.
Worker *worker_start(bool has_thread);

// Every job must have been taken back.
void worker_stop(Worker *worker);

void worker_give(Worker *worker, Job *job);

// The oldest job, if it is done, or else NULL. If it `waits`, NULL means that there are no jobs.
Job *worker_take(Worker *worker, bool waits);
