// Convolves an image with cuDNN. On its own: nvcc cudnn.cu -lcudnn -o cudnn && ./cudnn cudnn 0
#include "library.cuh"

#include <cudnn.h>

static const char *describe(int status) {
    return cudnnGetErrorString((cudnnStatus_t)status);
}

static bool load_library() {
    int major = 0, minor = 0;
    print_file_of("cudnnGetProperty");
    CHECK_LIBRARY(cudnnGetProperty(MAJOR_VERSION, &major), describe);
    CHECK_LIBRARY(cudnnGetProperty(MINOR_VERSION, &minor), describe);
    // libcudnn only forwards to its parts, which it loads on first use.
#if CUDNN_MAJOR >= 9
    CHECK_LIBRARY(cudnnOpsVersionCheck(), describe);
    CHECK_LIBRARY(cudnnCnnVersionCheck(), describe);
#elif CUDNN_MAJOR == 8
    CHECK_LIBRARY(cudnnOpsInferVersionCheck(), describe);
#endif
    printf("loaded: %d.%d\n", major, minor);
    return true;
}

static bool call_library() {
    enum { IN = 10, FILTER = 3, OUT = IN - FILTER + 1 };
    const cudnnConvolutionFwdAlgo_t algorithm = CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_GEMM;
    float image[IN * IN], filter[FILTER * FILTER], result[OUT * OUT] = {0}, one = 1, zero = 0;
    float *gpu_image, *gpu_filter, *gpu_result;
    fill(image, IN * IN, 1);
    fill(filter, FILTER * FILTER, 2);
    if (!upload(&gpu_image, image, IN * IN) || !upload(&gpu_filter, filter, FILTER * FILTER) ||
        !upload(&gpu_result, result, OUT * OUT))
        return false;
    for (int i = 0; i < OUT * OUT; i++)
        for (int k = 0; k < FILTER * FILTER; k++)
            result[i] += image[(i / OUT + k / FILTER) * IN + i % OUT + k % FILTER] * filter[k];

    cudnnHandle_t handle;
    cudnnTensorDescriptor_t x, y;
    cudnnFilterDescriptor_t w;
    cudnnConvolutionDescriptor_t convolution;
    size_t bytes = 0;
    void *workspace = NULL;
    CHECK_LIBRARY(cudnnCreate(&handle), describe);
    CHECK_LIBRARY(cudnnCreateTensorDescriptor(&x), describe);
    CHECK_LIBRARY(cudnnCreateTensorDescriptor(&y), describe);
    CHECK_LIBRARY(cudnnCreateFilterDescriptor(&w), describe);
    CHECK_LIBRARY(cudnnCreateConvolutionDescriptor(&convolution), describe);
    CHECK_LIBRARY(cudnnSetTensor4dDescriptor(x, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, 1, 1, IN, IN), describe);
    CHECK_LIBRARY(cudnnSetTensor4dDescriptor(y, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, 1, 1, OUT, OUT),
                  describe);
    CHECK_LIBRARY(cudnnSetFilter4dDescriptor(w, CUDNN_DATA_FLOAT, CUDNN_TENSOR_NCHW, 1, 1, FILTER, FILTER),
                  describe);
    CHECK_LIBRARY(cudnnSetConvolution2dDescriptor(convolution, 0, 0, 1, 1, 1, 1, CUDNN_CROSS_CORRELATION,
                                                  CUDNN_DATA_FLOAT),
                  describe);
    CHECK_LIBRARY(cudnnGetConvolutionForwardWorkspaceSize(handle, x, w, convolution, y, algorithm, &bytes),
                  describe);
    if (bytes) CHECK(cudaMalloc(&workspace, bytes));
    CHECK_LIBRARY(cudnnConvolutionForward(handle, &one, x, gpu_image, w, gpu_filter, convolution, algorithm,
                                          workspace, bytes, &zero, y, gpu_result),
                  describe);
    CHECK(cudaDeviceSynchronize());
    CHECK_LIBRARY(cudnnDestroy(handle), describe);
    return check_result(gpu_result, result, OUT * OUT, 0.25f, "a convolution");
}
