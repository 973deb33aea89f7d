meaning: A program built with nvcc's defaults would hold no code that this GPU can run.
raised:
  - "warning: A plain `nvcc a.cu` would not run: its default is newer than the GPU, or `CUDA_DISABLE_PTX_JIT` is on"
  - "error: It has neither machine code nor PTX for the GPU. A warning when it has for another one here"
related: ^toolkit\.(?:too-old-for|dropped)-gpu
evidence: the GPU is sm_{gpu_sm}, which CUDA {gpu_first_cuda} was the first to build for
fix: |
  {!python} Build it again for this GPU:
    $ nvcc -arch=sm_{gpu_sm|XY} ...
  {?python} Install a build of the framework that has code for this GPU, and build its extensions again. This names the one that fits:
    $ cudaenv doctor
  To see what a file holds, and whether it runs here:
  $ cudaenv inspect FILE

cases:
  - name: default-too-new
    summary: A plain 'nvcc a.cu' builds nothing that {gpu_label} can run.
    evidence: nvcc's default is sm_{default_sm}, and the GPU is sm_{gpu_sm}
    fix: |
      Name the GPU when you build:
      $ nvcc -arch=sm_{gpu_sm} a.cu
  - name: default-needs-jit
    summary: CUDA_DISABLE_PTX_JIT keeps a plain 'nvcc a.cu' from running on {gpu_label}.
    evidence: such a build relies on PTX for sm_{gpu_sm}, and fails with error 223
    fix: |
      Build with -arch=sm_{gpu_sm}, or unset it:
      $ {unset CUDA_DISABLE_PTX_JIT}
  - name: framework
    summary: |
      {title} has no code for {gpu_label}, which is sm_{gpu_sm}.
      {>ran-anyway}
    evidence: |
      {>framework-place}
      it was built for {architectures}
      {else} CUDA {framework.cuda} no longer builds for that GPU
    fix: |
      {>framework-build Install}
      {else}{?framework.installer=local} Build it again for sm_{gpu_sm}.
      {else}{!has_builds} Install a release of it that has code for this GPU, or build it for sm_{gpu_sm}.
      {else} None of its current builds is compatible with this driver and every GPU here. Use a release of the GPU's own time.
  - name: cudnn
    summary: |
      {title} has cuDNN {python.cudnn.version}, which has no code for GPUs before Turing.
      {>ran-anyway}
    evidence: |
      it is in {python.cudnn.folder}
    fix: |
      Install the last that has:
      {>change-packages}
  - name: project
    summary: what this builds has no code that runs on {gpu_label} (error 209).
    evidence: |
      {unit} gets {architectures|nothing}
    fix: |
      Add sm_{gpu_sm}; {>name-architecture {gpu_sm}}.{?first_cuda: It takes CUDA {first_cuda} to {last_cuda}.}
      {>or-build}
  - name: file
    summary: |
      {>part-of-file} has no code that runs on {gpu_label} (error {error}).
    evidence: |
      {>code-in-file}
    fix: |
      {>harmless-if-unused}
      {>rebuild}
  - name: file-needs-jit
    summary: |
      {>part-of-file} has only PTX for {gpu_label}, and CUDA_DISABLE_PTX_JIT forbids compiling it (error 223).
    evidence: |
      {>code-in-file}
    fix: |
      {>harmless-if-unused}
      Unset CUDA_DISABLE_PTX_JIT.
  - name: file-lacks-ptx
    summary: |
      {>part-of-file} has no PTX for {gpu_label}, and CUDA_FORCE_PTX_JIT forbids its machine code (error {error}).
    evidence: |
      {>code-in-file}
    fix: |
      {>harmless-if-unused}
      Unset CUDA_FORCE_PTX_JIT.

messages:
  - weight: root
    keys: [is not compatible with the current PyTorch, no kernel image is available,
      no longer supports this GPU because it is too old, Minimum and Maximum cuda capability supported,
      has no device code compatible with CUDA arch, The minimum cuda capability supported by this library]
    summary: The program holds no code that this GPU can run.
  - weight: likely
    keys: [invalid device function]
    summary: The program holds no code that this GPU can run.
  - weight: likely
    keys: [CUBLAS_STATUS_ARCH_MISMATCH, CUDNN_STATUS_ARCH_MISMATCH, no kernel image available,
      Ignoring visible gpu device]
    summary: The program holds no code that this GPU can run.
  - weight: direct
    keys: [not compiled with any CUDA arch, was not compiled for]
    patterns: |
      not compiled with any CUDA arch
      was not compiled for (?:this GPU|compute capability|sm_\d)
    summary: The program holds no code that this GPU can run.
  - weight: direct
    keys: [No binary for GPU, CUDA binary kernel for this graphics card]
    summary: The program holds no code that this GPU can run.

examples:
  - |
    CUDA error: no kernel image is available for execution on the device
  - |
    common.cuh:90: ggml was not compiled with any CUDA arch <= 610
  - |
    Failed to load the kernel (No binary for GPU)
