/* Fetches packages on a few threads, and uses them on others. */
#include "change/toolkits/cache.h"

#include "platform/thread.h"

#include <string.h>

/* Each user holds a decompressor's window, so their number bounds the memory. */
enum { MAX_FETCHERS = 4, MAX_USERS = 4, TICK_MS = 100 };

typedef struct {
    const Installer *installer;
    PackageList packages;
    PackageUse use;
    void *data;

    Monitor *monitor; /* guards the rest */
    Arena *arena;
    PackageProgress *progress;
    const char **files;
    size_t done;
    TextList notices;
    bool failed;
    Error error;
} Pipeline;

typedef struct {
    Pipeline *pipeline;
    size_t index;
} Task;

static void advance(void *data, uint64_t held) {
    const Task *task = data;
    monitor_enter(task->pipeline->monitor);
    task->pipeline->progress[task->index].received = held;
    monitor_leave(task->pipeline->monitor);
}

static bool is_cancelled(void *data) {
    Pipeline *pipeline = ((Task *)data)->pipeline;
    monitor_enter(pipeline->monitor);
    bool failed = pipeline->failed;
    monitor_leave(pipeline->monitor);
    return failed;
}

static void notice(void *data, const char *line) {
    Pipeline *pipeline = ((Task *)data)->pipeline;
    monitor_enter(pipeline->monitor);
    VEC_PUSH(pipeline->arena, pipeline->notices, text_copy(pipeline->arena, line));
    monitor_leave(pipeline->monitor);
}

/* Waits for a package in `stage`, and moves it to the next. The largest goes first, so that it is not the one
 * that all wait for at the end. False when none will come. */
static bool claim(Task *task, PackageStage stage) {
    Pipeline *pipeline = task->pipeline;
    PackageProgress *best = NULL;
    monitor_enter(pipeline->monitor);
    while (!pipeline->failed) {
        bool more = false;
        for (PackageProgress *one = pipeline->progress; one < pipeline->progress + pipeline->packages.len;
             one++) {
            more = more || one->stage < stage;
            if (one->stage == stage && (!best || one->size > best->size)) best = one;
        }
        if (best || !more) break;
        monitor_wait(pipeline->monitor, TICK_MS);
    }
    if (best) {
        best->stage = stage == STAGE_WAITING ? STAGE_DOWNLOADING : STAGE_UNPACKING;
        task->index = (size_t)(best - pipeline->progress);
    }
    monitor_leave(pipeline->monitor);
    return best != NULL;
}

static void fail(Pipeline *pipeline, const Error *err) {
    if (!pipeline->failed) pipeline->error = *err;
    pipeline->failed = true;
}

static void work(Pipeline *pipeline, PackageStage stage) {
    Task task = {.pipeline = pipeline};
    FetchWatcher watcher = {advance, is_cancelled, notice, &task};
    while (claim(&task, stage)) {
        Arena *arena = arena_new();
        Error err;
        size_t i = task.index;
        const char *file = stage == STAGE_WAITING ? cache_fetch(arena, pipeline->installer,
                                                                &pipeline->packages.items[i], &watcher, &err)
                                                  : NULL;
        bool ok = stage == STAGE_WAITING
                      ? file != NULL
                      : pipeline->use(pipeline->data, i, pipeline->files[i], &watcher, &err);
        monitor_enter(pipeline->monitor);
        if (!ok) fail(pipeline, &err);
        if (file) pipeline->files[i] = text_copy(pipeline->arena, file);
        else pipeline->done++;
        pipeline->progress[i].received = pipeline->progress[i].size;
        pipeline->progress[i].stage = file ? STAGE_FETCHED : STAGE_DONE;
        monitor_wake_all(pipeline->monitor);
        monitor_leave(pipeline->monitor);
        arena_free(arena);
    }
}

static void fetch_all(void *pipeline) {
    work(pipeline, STAGE_WAITING);
}

static void use_all(void *pipeline) {
    work(pipeline, STAGE_FETCHED);
}

/* The user is told outside the monitor, so that a slow terminal holds up no download. */
static void follow(const Installer *installer, Pipeline *pipeline) {
    size_t count = pipeline->packages.len;
    PackageProgress *seen = arena_alloc(installer->arena, count * sizeof *seen);
    for (bool over = false; !over;) {
        monitor_enter(pipeline->monitor);
        if (!pipeline->failed && pipeline->done < count) monitor_wait(pipeline->monitor, TICK_MS);
        over = pipeline->failed || pipeline->done == count;
        memcpy(seen, pipeline->progress, count * sizeof *seen);
        TextList notices = pipeline->notices;
        pipeline->notices = (TextList){0};
        monitor_leave(pipeline->monitor);
        VEC_EACH (const Text, line, notices) installer->notice("%s", *line);
        if (installer->progress) installer->progress(seen, over ? 0 : count);
    }
}

bool pipeline_run(const Installer *installer, PackageList packages, PackageUse use, void *data, Error *err) {
    Arena *arena = installer->arena;
    Pipeline pipeline = {installer,
                         .packages = packages,
                         .use = use,
                         .data = data,
                         .monitor = monitor_new(arena),
                         .arena = arena_new(),
                         .progress = arena_alloc(arena, packages.len * sizeof(PackageProgress)),
                         .files = arena_alloc(arena, packages.len * sizeof(Text))};
    for (size_t i = 0; i < packages.len; i++) {
        const Package *package = &packages.items[i];
        pipeline.progress[i] = (PackageProgress){package->name, package->size, 0, STAGE_WAITING};
        transfer_prepare(package->base);
    }
    Thread *threads[MAX_FETCHERS + MAX_USERS];
    int cores = thread_cores(), wanted = MAX_FETCHERS + (cores < MAX_USERS ? cores : MAX_USERS), started = 0;
    while (started < wanted && (threads[started] = thread_start(
                                    arena, started < MAX_FETCHERS ? fetch_all : use_all, &pipeline, err)))
        started++;
    monitor_enter(pipeline.monitor);
    if (started < wanted) fail(&pipeline, err);
    monitor_leave(pipeline.monitor);
    follow(installer, &pipeline);
    while (started) thread_join(threads[--started]);
    arena_free(pipeline.arena);
    if (pipeline.failed) *err = pipeline.error;
    return !pipeline.failed;
}
