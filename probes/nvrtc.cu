// Compiles a kernel with NVRTC and runs it. On its own: nvcc nvrtc.cu -lnvrtc -o nvrtc && ./nvrtc nvrtc 0
#include "library.cuh"

#include <nvrtc.h>
#include <string.h>

// The driver is looked up at run time, so that the program also starts where there is none.
#ifdef _WIN32
#include <windows.h>
#define DRIVER_FUNCTION(name) GetProcAddress(LoadLibraryA("nvcuda.dll"), name)
#else
#define DRIVER_FUNCTION(name) dlsym(dlopen("libcuda.so.1", RTLD_NOW), name)
#endif
typedef int (*LoadModule)(void **module, const void *image);
typedef int (*GetFunction)(void **function, void *module, const char *name);
typedef int (*Launch)(void *function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                      unsigned block_y, unsigned block_z, unsigned shared_bytes, void *stream,
                      void **arguments, void **extra);

static const char KERNEL[] = "extern \"C\" __global__ void square(float *x) {\n"
                             "    x[threadIdx.x] = x[threadIdx.x] * x[threadIdx.x] + 1;\n"
                             "}\n";

static const char *describe(int status) {
    return nvrtcGetErrorString((nvrtcResult)status);
}

// Machine code for `sm` where this NVRTC can make it, and otherwise PTX.
static bool compile(int sm, char **image) {
    char option[32];
    const char *options[] = {option};
    size_t bytes = 0;
    nvrtcProgram program;
    snprintf(option, sizeof option, "-arch=sm_%d", sm);
    CHECK_LIBRARY(nvrtcCreateProgram(&program, KERNEL, "square.cu", 0, NULL, NULL), describe);
    nvrtcResult result = nvrtcCompileProgram(program, sm ? 1 : 0, options);
    if (sm && result == NVRTC_ERROR_INVALID_OPTION) return compile(0, image);
    if (result != NVRTC_SUCCESS) {
        CHECK_LIBRARY(nvrtcGetProgramLogSize(program, &bytes), describe);
        char *log = (char *)calloc(bytes + 1, 1);
        nvrtcGetProgramLog(program, log);
        log[strcspn(log, "\n")] = 0;
        return call_failed("nvrtcCompileProgram", result, *log ? log : describe(result));
    }
#if CUDART_VERSION >= 11010
    if (sm) {
        CHECK_LIBRARY(nvrtcGetCUBINSize(program, &bytes), describe);
        CHECK_LIBRARY(nvrtcGetCUBIN(program, *image = (char *)malloc(bytes)), describe);
        return true;
    }
#endif
    CHECK_LIBRARY(nvrtcGetPTXSize(program, &bytes), describe);
    CHECK_LIBRARY(nvrtcGetPTX(program, *image = (char *)malloc(bytes)), describe);
    return true;
}

static bool load_library() {
    int major = 0, minor = 0;
    char *ptx;
    print_file_of("nvrtcVersion");
    CHECK_LIBRARY(nvrtcVersion(&major, &minor), describe);
    if (!compile(0, &ptx)) return false; // only this loads its built-in headers, a library of their own
    printf("loaded: %d.%d\n", major, minor);
    return true;
}

static bool call_library() {
    enum { LENGTH = 128 };
    float numbers[LENGTH], *gpu;
    int device = 0, major = 0, minor = 0;
    char *image;
    CHECK(cudaGetDevice(&device));
    CHECK(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device));
    CHECK(cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, device));
    fill(numbers, LENGTH, 1);
    if (!compile(major * 10 + minor, &image) || !upload(&gpu, numbers, LENGTH)) return false;

    // The driver numbers its errors as the runtime does.
    LoadModule cuModuleLoadData = (LoadModule)DRIVER_FUNCTION("cuModuleLoadData");
    GetFunction cuModuleGetFunction = (GetFunction)DRIVER_FUNCTION("cuModuleGetFunction");
    Launch cuLaunchKernel = (Launch)DRIVER_FUNCTION("cuLaunchKernel");
    void *module, *square, *arguments[] = {&gpu};
    CHECK((cudaError_t)cuModuleLoadData(&module, image));
    CHECK((cudaError_t)cuModuleGetFunction(&square, module, "square"));
    CHECK((cudaError_t)cuLaunchKernel(square, 1, 1, 1, LENGTH, 1, 1, 0, NULL, arguments, NULL));
    for (int i = 0; i < LENGTH; i++) numbers[i] = numbers[i] * numbers[i] + 1;
    return check_result(gpu, numbers, LENGTH, 0, "a kernel compiled at run time");
}
