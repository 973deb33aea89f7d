meaning: A GPU has too little free memory to be tested.
raised:
  - "warning: No context fits; with `--quick`, under 300 MiB are free"
fix: |
  See whether another process holds the memory:
  $ nvidia-smi
  If not, use a smaller batch, model or precision. The set-up is not at fault.

cases:
  - name: untested
    summary: The memory of {gpu_label} is full, so it could not be tested. The set-up may be fine.
    evidence: |
      {gpu.memory_free_mib} of {gpu.memory_mib|0} MiB are free
      {refusal}
    fix: |
      Try again once some is free. This shows who holds it:
      $ nvidia-smi{smi|}

messages:
  - weight: direct
    keys: [out of memory, OutOfMemoryError, OOM when allocating, CUBLAS_STATUS_ALLOC_FAILED,
      CUDNN_STATUS_ALLOC_FAILED]
    patterns: |
      (?:\bcuda|\bGPU|cuMem|Cuda(?:Runtime|Error)|RESOURCE_EXHAUSTED|\(2 vs\. 0\)).{0,100}?out of memory(?! \(CPU)
      (?:torch|cupy)[\w.]*\.OutOfMemoryError
      OOM when allocating.{0,200}GPU
      CU(?:BLAS|DNN)_STATUS_ALLOC_FAILED
    summary: The GPU's memory is full.
  - weight: direct
    keys: [insufficient memory, Not enough GPU memory, not enough memory on the GPU]
    patterns: |
      Not enough GPU memory
      not enough memory on the GPU
      (?:CUDA|GPU).{0,40}insufficient memory
    summary: The GPU's memory is full.
  - weight: likely
    keys: [unable to allocate CUDA]
    summary: The GPU's memory is full.
  - weight: likely
    keys: [out of GPU, out of VRAM, out of video memory, out of device memory, Out of memory in cu,
      Out of memory in CUDA, Out of memory error on GPU, Failed to allocate, not enough VRAM, Insufficient VRAM,
      No available memory for the cache blocks, Allocation on device]
    patterns: |
      out of (?:GPU (?:and shared host )?memory|VRAM|video memory|device memory)
      Out of memory (?:in cu|error on GPU)
      Failed to allocate.{0,60}(?:GPU|device|CUDA) memory
      (?:not enough|Insufficient) VRAM
      No available memory for the cache blocks
      Error: Allocation on device
    summary: The GPU's memory is full.

examples:
  - |
    torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB.
  - |
    terminate called after throwing an instance of 'thrust::system::detail::bad_alloc'
      what():  std::bad_alloc: cudaErrorMemoryAllocation: out of memory
  - |
    Out of memory in cuLaunchKernel(f, 1, 1, 1)
  - |
    Call(int) CUBLAS failure 3: CUBLAS_STATUS_ALLOC_FAILED ; GPU=0 ; expr=cublasCreate(&handle);
