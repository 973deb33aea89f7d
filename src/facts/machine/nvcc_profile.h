/* Evaluates nvcc.profile, which tells nvcc where the rest of its toolkit is. */
#pragma once

#include "base/text.h"

typedef struct {
    TextList programs, includes, libraries; /* folders, in nvcc's order */
    const char *cicc, *libdevice;           /* folders, or NULL */
} NvccProfile;

/* `here` is nvcc's folder. `target` is such as "targets/x86_64-linux", or "" in a toolkit without one. */
NvccProfile nvcc_profile_parse(Arena *arena, const char *text, const char *here, const char *target);

/* The values given to an option, as `-I dir`, `-Idir`, `-I=dir` or by its long name. */
TextList nvcc_option_values(Arena *arena, TextList words, const char *short_name, const char *long_name);
