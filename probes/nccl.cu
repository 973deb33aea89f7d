// Reduces a vector with NCCL, on one GPU. On its own: nvcc nccl.cu -lnccl -o nccl && ./nccl nccl 0
#include "library.cuh"

#include <nccl.h>

static const char *describe(int status) {
    return ncclGetErrorString((ncclResult_t)status);
}

static bool load_library() {
    int version = 0;
    print_file_of("ncclGetVersion");
    CHECK_LIBRARY(ncclGetVersion(&version), describe);
    int major_unit = version < 10000 ? 1000 : 10000; // it gained a digit with 2.9
    printf("loaded: %d.%d\n", version / major_unit, version % major_unit / 100);
    return true;
}

static bool call_library() {
    enum { LENGTH = 1024 };
    float numbers[LENGTH], sum[LENGTH] = {0}, factor = 1, *gpu_numbers, *gpu_sum;
    int device = 0;
    fill(numbers, LENGTH, 1);
    if (!upload(&gpu_numbers, numbers, LENGTH) || !upload(&gpu_sum, sum, LENGTH)) return false;

    ncclComm_t communicator;
    ncclRedOp_t operation = ncclSum;
    CHECK(cudaGetDevice(&device));
    CHECK_LIBRARY(ncclCommInitAll(&communicator, 1, &device), describe);
#if NCCL_VERSION_CODE >= 21100
    // A plain sum over one GPU is only a copy. Scaling it takes one of NCCL's kernels.
    factor = 3;
    CHECK_LIBRARY(
        ncclRedOpCreatePreMulSum(&operation, &factor, ncclFloat, ncclScalarHostImmediate, communicator),
        describe);
#endif
    CHECK_LIBRARY(ncclAllReduce(gpu_numbers, gpu_sum, LENGTH, ncclFloat, operation, communicator, 0),
                  describe);
    CHECK(cudaDeviceSynchronize());
    CHECK_LIBRARY(ncclCommDestroy(communicator), describe);
    for (int i = 0; i < LENGTH; i++) sum[i] = factor * numbers[i];
    return check_result(gpu_sum, sum, LENGTH, 0, "an all-reduce");
}
