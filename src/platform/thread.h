/* Threads, and a lock with one condition for what they share. */
#pragma once

#include "base/error.h"

typedef struct Thread Thread;
typedef struct Monitor Monitor;

/* NULL on failure. The thread takes no signals, so a broken pipe or a file size limit is an error there. */
Thread *thread_start(Arena *arena, void (*run)(void *data), void *data, Error *err);
void thread_join(Thread *thread);
/* How many cores this process may use. */
int thread_cores(void);

Monitor *monitor_new(Arena *arena);
void monitor_enter(Monitor *monitor);
void monitor_leave(Monitor *monitor);
/* Leaves until woken or for this long, then enters again. It may return early. */
void monitor_wait(Monitor *monitor, int milliseconds);
void monitor_wake_all(Monitor *monitor);
