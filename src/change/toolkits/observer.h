/* How a command follows an install. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum { STAGE_WAITING, STAGE_DOWNLOADING, STAGE_FETCHED, STAGE_UNPACKING, STAGE_DONE } PackageStage;

typedef struct {
    const char *name;
    uint64_t size, received;
    PackageStage stage;
} PackageProgress;

/* Either may be NULL. Both are called on the thread that started the work. */
typedef struct {
    void (*notice)(void *data, const char *line); /* a wait or a retry */
    /* About ten times a second, and at the end with a count of 0. */
    void (*progress)(void *data, const PackageProgress *packages, size_t count);
    void *data;
} InstallObserver;

void observer_notice(const InstallObserver *observer, const char *line);
/* For lock_take, with an InstallObserver as its data. */
void observer_on_lock_wait(void *observer);
