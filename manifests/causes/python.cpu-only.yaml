meaning: The framework was built without CUDA.
raised:
  - "warning: There is a GPU, and the framework was built without CUDA"
fix: |
  Install the framework's CUDA build. No toolkit or driver can add CUDA to this one. This gives the command that fits the machine:
  $ cudaenv doctor

cases:
  - name: installed
    summary: |
      {title} was built without CUDA, so it leaves the GPU unused.
      {>ran-anyway}
    evidence: |
      {>framework-place}
    fix: |
      {!offered} Its CUDA builds are for Linux. On Windows, run it in WSL.
      {else} {>framework-build Install}
      {else} None of its CUDA builds is compatible with both this driver and this GPU; 'cudaenv compat' shows their limits.

messages:
  - weight: root
    keys: [CUDA-enabled jaxlib is not installed, PyTorch is not linked with support for cuda,
      Cannot initialize CUDA without ATen_cuda, not compiled with CUDA support, was not built with CUDA,
      Cannot use GPU because you have installed CPU version, Please install PaddlePaddle-GPU,
      has no attribute '_cuda_, compiled without GPU support, Not compiled with GPU support, Compile with USE_CUDA=1,
      not compiled with CUDA enabled, CUDA support is not enabled in this build,
      CUDA execution provider is not enabled in this build,
      library is compiled without CUDA support, was not compiled with CUDA, PyTorch was compiled without CUDA]
    patterns: |
      {key}(?! (?:kernel|graph))
  - weight: likely
    keys: [CUDAExecutionProvider' is not in available provider, with arguments from the 'CUDA' backend]
    patterns: |
      CUDAExecutionProvider' is not in
      Could not run 'torchvision::\w+' with arguments from the 'CUDA'
  - weight: likely
    keys: [libc10_cuda.so, libtorch_cuda.so]
    patterns: |
      {key}{gone}
    summary: An extension needs PyTorch's CUDA build, and the installed PyTorch has no CUDA.
  - weight: vague
    keys: [no platforms that are instances of gpu]
    summary: |
      JAX has no GPU backend: most often its CUDA plug-in is not installed.
  - weight: likely
    keys: [Torch is not able to use GPU, CUDA is not available, is_available() is False]
    when: [cpu_build]
    summary: PyTorch is a +cpu build.
  - weight: direct
    keys: [+cpu)]
    patterns: |
      \+cu\d+ with CUDA.{0,40}you have [\w.]+\+cpu\)
    summary: An extension was built for PyTorch with CUDA, and the installed PyTorch is a +cpu build.

examples:
  - |
    AssertionError: Torch not compiled with CUDA enabled
  - |
    AssertionError: Torch not compiled with CUDA enabled
  - |
    cv2.error: OpenCV(4.9.0) private.cuda.hpp:106: error: (-216:No CUDA support) The library is compiled without CUDA support in function 'throw_no_cuda'
  - |
    ValueError: This CTranslate2 package was not compiled with CUDA support
  - |
    XGBoostError: XGBoost version not compiled with GPU support.
  - |2
        PyTorch 2.4.0+cu124 with CUDA 1204 (you have 2.4.0+cpu)
