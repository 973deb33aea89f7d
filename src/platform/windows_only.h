/* What only Windows has, beside its registry. On other systems each finds nothing. */
#pragma once

#include "base/record.h"
#include "platform/proc.h"

typedef struct {
    const char *script;
    const char *arguments; /* cmd reads these, so they must be our own plain words */
    const Environment *env;
    int timeout_ms;
} BatchSpec;

/* Runs a batch file for the variables that it sets, as Visual Studio's vcvarsall.bat needs. On success
 * `after` is the whole environment that the script left. Otherwise the result's output is what the script
 * printed. */
ProcResult batch_environment(Arena *arena, const BatchSpec *spec, Environment *after);

typedef struct {
    TextList ids;           /* hardware and compatible ids: PCI\VEN_10DE&DEV_2684&CC_030000 */
    const char *name;       /* this and the next two are NULL when Windows has none */
    const char *service;    /* the kernel driver: nvlddmkm */
    const char *driver_key; /* under SYSTEM\CurrentControlSet\Control\Class */
    MaybeInt bus, address;  /* the address holds the device in its high 16 bits, the function in the low */
    int problem;            /* Device Manager's code, such as 43; 0 for none */
} ListedDevice;
typedef VEC(ListedDevice) DeviceList;

/* The PCI devices that Device Manager lists, with or without a driver. */
DeviceList device_list_read(Arena *arena);

/* All four parts of a program's version resource; unknown when it has none. */
Version file_version(Arena *arena, const char *path);
/* The old 8.3 name, by which a program that knows only its code page can reach any folder; `path` itself
 * where the volume keeps none. */
const char *short_path(Arena *arena, const char *path);
