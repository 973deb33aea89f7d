// Multiplies two matrices with cuBLAS. On its own: nvcc cublas.cu -lcublas -o cublas && ./cublas cublas 0
#include "library.cuh"

#include <cublas_v2.h>

// cublasGetStatusString came only with CUDA 11.4.2.
static const char *describe(int status) {
    switch (status) {
    case CUBLAS_STATUS_NOT_INITIALIZED: return "CUBLAS_STATUS_NOT_INITIALIZED";
    case CUBLAS_STATUS_ALLOC_FAILED: return "CUBLAS_STATUS_ALLOC_FAILED";
    case CUBLAS_STATUS_INVALID_VALUE: return "CUBLAS_STATUS_INVALID_VALUE";
    case CUBLAS_STATUS_ARCH_MISMATCH: return "CUBLAS_STATUS_ARCH_MISMATCH";
    case CUBLAS_STATUS_EXECUTION_FAILED: return "CUBLAS_STATUS_EXECUTION_FAILED";
    case CUBLAS_STATUS_INTERNAL_ERROR: return "CUBLAS_STATUS_INTERNAL_ERROR";
    case CUBLAS_STATUS_NOT_SUPPORTED: return "CUBLAS_STATUS_NOT_SUPPORTED";
    default: return "a cublasStatus_t";
    }
}

static bool load_library() {
    int major = 0, minor = 0;
    print_file_of("cublasGetProperty");
    CHECK_LIBRARY(cublasGetProperty(MAJOR_VERSION, &major), describe);
    CHECK_LIBRARY(cublasGetProperty(MINOR_VERSION, &minor), describe);
    printf("loaded: %d.%d\n", major, minor);
    return true;
}

static bool call_library() {
    enum { N = 32 };
    float a[N * N], b[N * N], product[N * N] = {0}, one = 1, zero = 0;
    float *gpu_a, *gpu_b, *gpu_product;
    fill(a, N * N, 1);
    fill(b, N * N, 2);
    if (!upload(&gpu_a, a, N * N) || !upload(&gpu_b, b, N * N) || !upload(&gpu_product, product, N * N))
        return false;
    // cuBLAS stores a matrix column by column.
    for (int column = 0; column < N; column++)
        for (int row = 0; row < N; row++)
            for (int k = 0; k < N; k++) product[column * N + row] += a[k * N + row] * b[column * N + k];

    cublasHandle_t handle;
    CHECK_LIBRARY(cublasCreate(&handle), describe);
    CHECK_LIBRARY(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, N, N, N, &one, gpu_a, N, gpu_b, N, &zero,
                              gpu_product, N),
                  describe);
    CHECK_LIBRARY(cublasDestroy(handle), describe);
    return check_result(gpu_product, product, N * N, 0.25f, "a matrix product");
}
