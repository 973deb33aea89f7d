/* What the checks of a project share. */
#pragma once

#include "rules/project/review.h"

/* A CUDA library that a product needs, and the first sign of it. */
typedef struct {
    const char *library, *why;
} Need;

/* One product under review. */
typedef struct {
    Arena *arena;
    Sources *sources;
    const Workshop *workshop;
    const Product *product;
    ToolkitTraits toolkit; /* that builds it */
    FaultList faults;
    VEC(Need) needs;
    TextList libraries; /* that its sources ask for by pragma */
    Map definitions;    /* the first Holder of each function that only one object may define */
    Map reported;       /* so that a fault of one kind is named once for each file */
    size_t mains;
    const Unit *relocatable;
    Truth runs; /* on the GPUs; unknown without kernels */
} Review;

/* review.c */
/* The summary gets the place in front. The pointer holds until the next fault. */
Finding *raise_fault(Review *review, const char *id, bool certain, Place place, const char *format, ...)
    PRINTF_LIKE(5, 6);
void fault_evidence(Review *review, const char *format, ...) PRINTF_LIKE(2, 3);
void fault_fix(Review *review, const char *format, ...) PRINTF_LIKE(2, 3);
/* "src/a.cu:12" */
const char *place_text(const Review *review, Place place);
const char *file_text(const Review *review, const char *path);

/* advice.c. Each in the words of the product's build system. */
const char *advice_architecture(const Review *review, int sm);
const char *advice_compile_as_cuda(const Review *review, const Unit *unit);
const char *advice_separable(const Review *review);
const char *advice_link(const Review *review, const char *library);

/* faults_architecture.c */
/* The lowest or highest that the unit is compiled as: one of its options', or the toolkit's default, which
 * has no place. Its number is 0 when it is unknown. */
Architecture architecture_of(const Review *review, const Unit *unit, bool highest);
void check_architectures(Review *review, const Unit *unit);
void check_features(Review *review, const Translation *translation, Architecture architecture);

/* faults_source.c */
void check_compiler(Review *review, const Translation *translation);
void check_removed(Review *review, const Translation *translation);
void check_separable(Review *review, const Translation *translation);

/* faults_link.c */
void note_link_needs(Review *review, const Translation *translation);
void check_definitions(Review *review, const Translation *translation);
void check_link(Review *review);

/* faults_visual_studio.c */
void check_visual_studio(Review *review);
