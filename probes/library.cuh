// What the library probes share. Each is a program of its own, so that one broken library stops no other.
// Its arguments are pairs of its name and a device, as for suite.cu. With none, it only loads the library.
#ifndef LIBRARY_CUH
#define LIBRARY_CUH

#include "probe.cuh"

#ifndef _WIN32
#include <dlfcn.h>
#endif

// Each probe defines these. The first does what needs no GPU.
static bool load_library();
static bool call_library();

// Every one of these libraries returns 0 for success.
#define CHECK_LIBRARY(call, describe)                                                                        \
    do {                                                                                                     \
        int status = (int)(call);                                                                            \
        if (status != 0) return call_failed(#call, status, describe(status));                                \
    } while (0)

static bool has_context;

static bool call_failed(const char *call, int status, const char *meaning) {
    size_t free_bytes = 0, total_bytes = 0;
    int name_length = 0;
    while (call[name_length] && call[name_length] != '(') name_length++;
    // On a full GPU they return anything from "not initialized" to "internal error".
    if (has_context && cudaMemGetInfo(&free_bytes, &total_bytes) == cudaSuccess && free_bytes < 256u << 20)
        printf("failed: %.*s gave error %d (out of memory: %d MiB are free)\n", name_length, call,
               (int)cudaErrorMemoryAllocation, (int)(free_bytes >> 20));
    else printf("failed: %.*s returned %d (%s)\n", name_length, call, status, meaning);
    return false;
}

// Names the file that this function came from, which need not be the one that the linker saw.
static void print_file_of(const char *function) {
#ifndef _WIN32
    Dl_info info;
    void *address = dlsym(RTLD_NEXT, function);
    if (address && dladdr(address, &info)) printf("file: %s\n", info.dli_fname);
#endif
    fflush(stdout);
}

// Copies `count` numbers into new memory on the GPU.
inline bool upload(float **gpu, const float *numbers, int count) {
    CHECK(cudaMalloc((void **)gpu, count * sizeof(float)));
    CHECK(cudaMemcpy(*gpu, numbers, count * sizeof(float), cudaMemcpyHostToDevice));
    return true;
}

static bool check_result(const float *gpu, const float *expected, int count, float tolerance,
                         const char *what) {
    float *result = (float *)malloc(count * sizeof(float));
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaMemcpy(result, gpu, count * sizeof(float), cudaMemcpyDeviceToHost));
    for (int i = 0; i < count; i++) {
        // Written so that a NaN fails.
        if (result[i] >= expected[i] - tolerance && result[i] <= expected[i] + tolerance) continue;
        printf("failed: wrong result: element %d of %s is %g, not %g\n", i, what, result[i], expected[i]);
        return false;
    }
    free(result);
    printf("passed: %d values of %s checked\n", count, what);
    return true;
}

// Whole numbers from 1 to 8, whose products and sums are exact even in TF32.
inline void fill(float *numbers, int count, unsigned seed) {
    for (int i = 0; i < count; i++) numbers[i] = (float)(next_random(&seed) % 8 + 1);
}

static bool call_on(int device) {
    CHECK(cudaSetDevice(device));
    CHECK(cudaFree(0));
    has_context = true;
    return call_library();
}

int main(int argc, char **argv) {
    int failures = 0;
    if (argc < 3) return load_library() ? 0 : 1;
    for (int i = 1; i + 1 < argc; i += 2) {
        printf("probe %s on %s\n", argv[i], argv[i + 1]);
        fflush(stdout);
        if (!call_on(atoi(argv[i + 1]))) failures++;
        fflush(stdout);
        cudaDeviceReset(); // frees all that the probe took
    }
    return failures ? 1 : 0;
}

#endif
