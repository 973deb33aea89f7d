/* Changes a build's arguments to nvcc, so that this toolkit takes them and the result runs on these GPUs. */
#pragma once

#include "base/text.h"

typedef struct {
    IntList known;        /* what the toolkit builds for */
    IntList wanted;       /* may be empty */
    int ceiling;          /* the code compiles only for architectures up to this one; or 0 */
    int standard;         /* the oldest C++ that its headers take, such as 17; or 0 */
    const char *compiler; /* the only one that the toolkit takes, or NULL when nvcc's own pick stands */
    bool (*is_program)(const void *data, const char *name);
    const void *data;
    bool relocatable; /* its device code calls into other files, or launches kernels */
} NvccPlan;

/* Adds a sentence for each change to `changes`. */
TextList nvcc_arguments_adjusted(Arena *arena, const NvccPlan *plan, TextList words, TextList *changes);
