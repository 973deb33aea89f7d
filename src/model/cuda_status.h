/* The status codes that cudaenv acts on, from cuda.h, driver_types.h and nvml.h. The driver API and the
 * runtime share these numbers from CUDA 10.1. */
#pragma once

enum {
    CUDA_OK = 0,
    CUDA_OUT_OF_MEMORY = 2,
    CUDA_STUB_LIBRARY = 34,
    CUDA_INSUFFICIENT_DRIVER = 35,
    CUDA_DEVICE_UNAVAILABLE = 46,
    CUDA_NO_DEVICE = 100,
    CUDA_INVALID_DEVICE = 101,
    CUDA_NO_KERNEL_IMAGE = 209,
    CUDA_ECC_UNCORRECTABLE = 214,
    CUDA_JIT_COMPILER_NOT_FOUND = 221,
    CUDA_PTX_TOO_NEW = 222,
    CUDA_SYMBOL_NOT_FOUND = 500,
    CUDA_SYSTEM_NOT_READY = 802,
    CUDA_DRIVER_MISMATCH = 803,
    CUDA_COMPAT_UNSUPPORTED = 804,
    CUDA_UNKNOWN_ERROR = 999,
};

enum {
    NVML_OK = 0,
    NVML_GPU_LOST = 15,
    NVML_RESET_REQUIRED = 16,
    NVML_VERSION_MISMATCH = 18,
    NVML_UNKNOWN_ERROR = 999,
};
