/* The running system, this process and its terminal. */
#pragma once

#include "base/environment.h"
#include "base/error.h"

#include <stdio.h>

typedef struct {
    const char *os;   /* "linux", "windows" or "macos" */
    const char *arch; /* "x86_64", "aarch64", ... */
    const char *name;
    const char *kernel; /* the kernel's release; on Windows "10.0.22631" */
    const char *glibc;  /* NULL where there is none */
    const char *user;   /* NULL when the account has no name */
    bool is_admin;
} SystemFacts;

/* Call first. Prepares the console and gives the arguments as UTF-8, the program's name included.
 * Windows' console streams are fully buffered, so flush what must show at once. */
TextList system_start(Arena *arena, int argc, char **argv);
/* From now on, writing to a closed pipe or socket is an error, and does not end the program. */
void system_survive_broken_pipes(void);

SystemFacts system_facts(Arena *arena);
Environment system_environment(Arena *arena);
/* A path that starts this very program again. */
const char *system_own_program(Arena *arena);
/* NULL when it has been removed. */
const char *system_working_folder(Arena *arena);
/* The folder in which nvcc keeps its temporary files under this environment. */
const char *system_temp_folder(Arena *arena, const Environment *env);
/* Whether this process holds the group, and the group's name (its number when it has none). */
bool system_in_group(unsigned group);
const char *system_group_name(Arena *arena, unsigned group);

/* Milliseconds on a clock that only goes forward. */
int64_t system_clock_ms(void);
void system_sleep_ms(int milliseconds);
/* Now, as "2026-03-02T09:15:00Z". */
const char *system_timestamp(Arena *arena);

/* Whether `stream` is a terminal and, for output, one that understands colour and cursor codes; its width
 * (0 when unknown); and whether it shows UTF-8. */
bool system_is_terminal(FILE *stream);
int system_terminal_width(FILE *stream);
bool system_shows_utf8(const Environment *env);

/* Converts UTF-16 that starts with its byte order mark to NUL-terminated UTF-8. */
bool system_utf16_to_utf8(Arena *arena, Slice utf16, Slice *utf8, Error *err);

/* Another process that runs from one of these resolved folders, or has loaded a library from one, as "python
 * (process 4242)"; or NULL. Only an administrator sees into other users' processes. */
const char *running_from(Arena *arena, TextList folders);
