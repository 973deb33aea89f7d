/* What a check works with. A check raises a finding, then adds evidence and advice to it. */
#pragma once

#include "knowledge/fit.h"
#include "model/diagnosis.h"

typedef struct {
    Arena *arena;
    const Manifests *manifests;
    const Snapshot *snapshot;
    const Proof *proof;
    const Host *host;
    const Driver *driver;     /* never NULL: all unknown when the snapshot has none */
    const Toolkit *toolkit;   /* the active one, or NULL */
    ToolkitTraits traits;     /* of that toolkit */
    const Compiler *compiler; /* the one that nvcc would pick, or NULL */
    bool imagined;            /* there is no machine, so commands to paste make no sense */
    bool planned;             /* the toolkit is one that setup has yet to install */
    int advised_branch;       /* the driver that a fix so far installs, when that is known */
    FindingList findings;
} Judge;

/* The pointer holds until the next finding is raised. */
Finding *raise_finding(Judge *judge, const char *id, Severity severity, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* Raises an error that says "nvcc will fail", or mere information when the probes compiled regardless. */
Finding *predict_build_failure(Judge *judge, const char *id, const char *format, ...) PRINTF_LIKE(3, 4);

/* These add to the latest finding. */
void add_evidence(Judge *judge, const char *format, ...) PRINTF_LIKE(2, 3);
void add_advice(Judge *judge, const char *format, ...) PRINTF_LIKE(2, 3);
/* One line to paste. Write "sudo" where root is needed: it is dropped for a user who is root. */
void add_command(Judge *judge, const char *format, ...) PRINTF_LIKE(2, 3);
/* The finding is fixable unless one of its repairs is shared. */
void add_repair(Judge *judge, Repair repair);
/* Does nothing for NULL. */
void add_suspect(Judge *judge, const char *variable, const char *text);
/* What cuInit answered, when it was asked and failed. */
void add_init_evidence(Judge *judge);

bool init_gave(const Judge *judge, int status);
/* The first GPU that CUDA programs would use, or NULL. */
const Gpu *first_used_gpu(const Judge *judge);
/* "GPU 0 (NVIDIA H200)", or the name alone when CUDA does not number it. */
const char *gpu_label(const Judge *judge, const Gpu *gpu);
/* Loops over the GPUs that CUDA programs would use. */
#define EACH_USED_GPU(judge, gpu)                                                                            \
    VEC_EACH (const Gpu, gpu, (judge)->snapshot->gpus)                                                       \
        if (snapshot_uses_gpu((judge)->snapshot, gpu))
