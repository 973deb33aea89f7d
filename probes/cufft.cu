// Takes a Fourier transform with cuFFT. On its own: nvcc cufft.cu -lcufft -o cufft && ./cufft cufft 0
#include "library.cuh"

#include <cufft.h>
#include <math.h>

static const char *describe(int status) {
    switch (status) {
    case CUFFT_ALLOC_FAILED: return "CUFFT_ALLOC_FAILED";
    case CUFFT_INTERNAL_ERROR: return "CUFFT_INTERNAL_ERROR";
    case CUFFT_EXEC_FAILED: return "CUFFT_EXEC_FAILED";
    case CUFFT_SETUP_FAILED: return "CUFFT_SETUP_FAILED";
    case CUFFT_NOT_SUPPORTED: return "CUFFT_NOT_SUPPORTED";
    default: return "a cufftResult";
    }
}

static bool load_library() {
    int major = 0, minor = 0;
    print_file_of("cufftGetProperty");
    CHECK_LIBRARY(cufftGetProperty(MAJOR_VERSION, &major), describe);
    CHECK_LIBRARY(cufftGetProperty(MINOR_VERSION, &minor), describe);
    printf("loaded: %d.%d\n", major, minor);
    return true;
}

static bool call_library() {
    enum { N = 64 };
    float signal[2 * N], spectrum[2 * N] = {0}, *gpu; // a real part, then an imaginary one
    fill(signal, 2 * N, 1);
    if (!upload(&gpu, signal, 2 * N)) return false;
    for (int k = 0; k < N; k++)
        for (int i = 0; i < N; i++) {
            double angle = -2 * 3.14159265358979323846 * k * i / N;
            spectrum[2 * k] += (float)(signal[2 * i] * cos(angle) - signal[2 * i + 1] * sin(angle));
            spectrum[2 * k + 1] += (float)(signal[2 * i] * sin(angle) + signal[2 * i + 1] * cos(angle));
        }

    cufftHandle plan;
    CHECK_LIBRARY(cufftPlan1d(&plan, N, CUFFT_C2C, 1), describe);
    CHECK_LIBRARY(cufftExecC2C(plan, (cufftComplex *)gpu, (cufftComplex *)gpu, CUFFT_FORWARD), describe);
    CHECK(cudaDeviceSynchronize());
    CHECK_LIBRARY(cufftDestroy(plan), describe);
    return check_result(gpu, spectrum, 2 * N, 0.01f, "a Fourier transform");
}
