#include "platform/thread.h"

#include "base/pattern.h"
#include "platform/win32/win32.h"

struct Thread {
    HANDLE handle;
    void (*run)(void *data);
    void *data;
};

struct Monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE condition;
};

static DWORD WINAPI enter(void *data) {
    const Thread *thread = data;
    thread->run(thread->data);
    pattern_end_thread();
    return 0;
}

Thread *thread_start(Arena *arena, void (*run)(void *data), void *data, Error *err) {
    Thread *thread = ARENA_NEW(arena, Thread);
    *thread = (Thread){.run = run, .data = data};
    thread->handle = CreateThread(NULL, 0, enter, thread, 0, NULL);
    if (thread->handle) return thread;
    error_from_win32(err, GetLastError(), "starting a thread");
    return NULL;
}

void thread_join(Thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

int thread_cores(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int)system.dwNumberOfProcessors;
}

Monitor *monitor_new(Arena *arena) {
    Monitor *monitor = ARENA_NEW(arena, Monitor);
    *monitor = (Monitor){SRWLOCK_INIT, CONDITION_VARIABLE_INIT};
    return monitor;
}

void monitor_enter(Monitor *monitor) {
    AcquireSRWLockExclusive(&monitor->lock);
}

void monitor_leave(Monitor *monitor) {
    ReleaseSRWLockExclusive(&monitor->lock);
}

void monitor_wait(Monitor *monitor, int milliseconds) {
    SleepConditionVariableSRW(&monitor->condition, &monitor->lock, (DWORD)milliseconds, 0);
}

void monitor_wake_all(Monitor *monitor) {
    WakeAllConditionVariable(&monitor->condition);
}
