/* What `probe --bench` measured. */
#pragma once

#include "base/record.h"

typedef struct {
    const char *name; /* as probes/bench.cu prints it */
    MaybeInt device, peer;
    int value, limit; /* in MB/s, or MHz for "clock". The limit is the hardware's on paper; 0 when unknown */
} Figure;

/* What NVML says of a GPU at one moment. 0 is unknown. */
typedef struct {
    const char *uuid; /* only until `device` is known */
    MaybeInt device;
    int busy_percent;
    int link_generation;            /* the best that the GPU and its slot share */
    int link_width, max_link_width; /* in lanes */
    int power_limit_w, default_power_limit_w;
    TextList slowed_by; /* "power-limit", "heat", "power-supply", "clock-setting" */
} GpuLoad;
typedef VEC(GpuLoad) GpuLoads;

typedef struct {
    VEC(Figure) figures;
    GpuLoads loads;      /* while it was being measured, but `busy_percent` from before */
    const char *problem; /* why it did not finish */
    bool wrong;          /* that was a wrong result */
    MaybeInt device;     /* where it stopped */
} Speed;

extern const RecordType gpu_load_type, speed_type;

/* Each is NULL when there is none. */
const Figure *speed_figure(const Speed *speed, const char *name, int device);
const GpuLoad *speed_load(const Speed *speed, int device);
/* What a PCIe link carries in one direction, in MB/s; 0 when unknown. */
int pcie_limit(int generation, int lanes);
