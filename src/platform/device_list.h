/* The PCI devices that Windows' Device Manager lists, with or without a driver. Linux has sysfs for this. */
#pragma once

#include "base/record.h"

typedef struct {
    TextList ids;           /* hardware and compatible ids: PCI\VEN_10DE&DEV_2684&CC_030000 */
    const char *name;       /* this and the next two are NULL when Windows has none */
    const char *service;    /* the kernel driver: nvlddmkm */
    const char *driver_key; /* under SYSTEM\CurrentControlSet\Control\Class */
    MaybeInt bus, address;  /* the address holds the device in its high 16 bits, the function in the low */
    int problem;            /* Device Manager's code, such as 43; 0 for none */
} ListedDevice;

typedef VEC(ListedDevice) DeviceList;

/* False when there is no list to read. */
bool device_list_read(Arena *arena, DeviceList *devices);
