/* A GNU makefile, followed as far as it can be without running anything. */
#pragma once

#include "facts/project/project.h"

/* A function of our own, which marks what its argument expands to. */
#define MAKE_MAYBE "maybe"

typedef struct {
    const char *text;
    bool expanded, expanding;
    bool is_given; /* on the command line, which beats the makefile */
    Buffer grown;  /* holds the text once += has added to it */
} MakeVariable;

typedef struct {
    const char *text;
    Place place;
    bool certain;
} RecipeLine;
typedef VEC(RecipeLine) Recipe;

typedef struct {
    const char *target; /* a name, or a pattern with % */
    const char *stem;   /* of a static pattern rule */
    TextList needs, ordered_after;
    Recipe *recipe;
    bool certain;
} Rule;
typedef VEC(Rule) RuleList;

typedef struct Make {
    ProjectReader *project;
    Arena *arena;
    const char *folder;
    Map variables;
    Map rules; /* a RuleList for each name */
    RuleList patterns;
    TextList targets, search_path;
    const char *first_target;
    Place place;
    Place lacks_tab; /* the first command that is indented with spaces */
    int nesting;
    bool uncertain; /* the line in hand may not count */
    bool overrides; /* it starts with "override" */
    bool opaque;    /* a part could not be followed, and may have changed anything */
    void (*evaluate)(struct Make *make, const char *text, bool counts_lines); /* for $(eval) */
} Make;

/* make_expand.c */
const char *make_expand(Make *make, const char *text);
void make_set(Make *make, const char *name, const char *text, bool expanded);
TextList make_words(const Make *make, const char *text);
/* The first of the `wanted` characters outside $(...), or the text's end. */
const char *make_find(const char *text, const char *wanted);
/* What % stands for, or NULL when the pattern does not match. */
const char *make_stem(Arena *arena, const char *pattern, const char *word);
const char *make_with_stem(Arena *arena, const char *pattern, const char *stem);

/* make_lines.c */
void make_read_lines(Make *make, const char *text, bool counts_lines);
