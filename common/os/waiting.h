// How a thread starts and waits, which each system does in its own way.
#pragma once

#include "common/os/clock.h"

#include <pthread.h>
#include <stdbool.h>

// It takes no signal, so it makes no difference when it is started.
bool waiting_start_thread(pthread_t *thread, void *(*run)(void *context), void *context);

// False once that time has come.
bool waiting_for_change(pthread_cond_t *changed, pthread_mutex_t *lock, Micros until);

// Until a write that was turned away may be tried again.
void waiting_for_room(int file);

// Until a library's socket can be read or, if asked, written. False if that time comes first.
// Windows has none of this.
bool readiness_wait(int socket, bool or_written, Micros until);
