#include "platform/thread.h"

#include "base/pattern.h"
#include "platform/posix/errno_error.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <time.h>

struct Thread {
    pthread_t id;
    void (*run)(void *data);
    void *data;
};

struct Monitor {
    pthread_mutex_t mutex;
    pthread_cond_t condition;
};

static void *enter(void *data) {
    const Thread *thread = data;
    thread->run(thread->data);
    pattern_end_thread();
    return NULL;
}

Thread *thread_start(Arena *arena, void (*run)(void *data), void *data, Error *err) {
    Thread *thread = ARENA_NEW(arena, Thread);
    *thread = (Thread){.run = run, .data = data};
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int failure = pthread_create(&thread->id, NULL, enter, thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!failure) return thread;
    error_from_errno(err, failure, "starting a thread");
    return NULL;
}

void thread_join(Thread *thread) {
    pthread_join(thread->id, NULL);
}

int thread_cores(void) {
    cpu_set_t cores;
    /* It fails only on a machine with more cores than the set holds. */
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : CPU_SETSIZE;
}

Monitor *monitor_new(Arena *arena) {
    Monitor *monitor = ARENA_NEW(arena, Monitor);
    *monitor = (Monitor){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    return monitor;
}

void monitor_enter(Monitor *monitor) {
    pthread_mutex_lock(&monitor->mutex);
}

void monitor_leave(Monitor *monitor) {
    pthread_mutex_unlock(&monitor->mutex);
}

void monitor_wait(Monitor *monitor, int milliseconds) {
    enum { SECOND_NS = 1000000000 };
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    int64_t later_ns = now.tv_nsec + (int64_t)milliseconds * 1000000;
    struct timespec deadline = {now.tv_sec + later_ns / SECOND_NS, later_ns % SECOND_NS};
    pthread_cond_timedwait(&monitor->condition, &monitor->mutex, &deadline);
}

void monitor_wake_all(Monitor *monitor) {
    pthread_cond_broadcast(&monitor->condition);
}
