meaning: The code needs something that this GPU lacks, such as bf16 or FP8.
fix: No driver or toolkit can add it. Use float16 in place of bfloat16 or FP8, and PyTorch's own attention (sdpa) in place of FlashAttention or SageAttention; or use a newer GPU.

messages:
  - weight: root
    keys: [Bfloat16 is only supported on GPUs with, fp8e4nv not supported in this architecture,
      fp8e4nv data type is not supported on CUDA arch, Current CUDA Device does not support bfloat16,
      _scaled_mm is only supported on CUDA devices with, too old to be supported by the triton GPU compiler,
      is not supported for the current GPU. Minimum capability]
  - weight: likely
    keys: [only supports Ampere, only supports Turing, only supports Hopper]
    patterns: |
      Error: .{0,80}{key} GPUs
    summary: The library has no code for a GPU as old as this one.
  - weight: direct
    keys: [bf16' requires .target, e4m3x2' requires .target]
    unless: [nvcc_build]

examples:
  - |
    RuntimeError: FlashAttention only supports Ampere GPUs or newer.
  - |
    ValueError: Bfloat16 is only supported on GPUs with compute capability of at least 8.0. Your Tesla T4 GPU has compute capability 7.5.
