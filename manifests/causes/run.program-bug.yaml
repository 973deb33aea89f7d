meaning: The program itself went wrong on the GPU. The set-up is not at fault.
fix: |
  Errors surface at a later call than the one at fault. Set CUDA_LAUNCH_BLOCKING=1 to see the right one, or find the line with:
  $ compute-sanitizer YOUR-COMMAND
  {?python} Running the same step on the CPU often gives a clearer message.

messages:
  - weight: root
    keys: [Assertion `, Invalid __global__, Invalid __shared__, Invalid __local__]
    patterns: |
      thread: \[[\d,]+\] Assertion
      === Invalid __\w+__ (?:read|write)
  - weight: likely
    keys: [Cannot re-initialize CUDA in forked]
    summary: The program forked after it had started CUDA.
    fix: Start its workers with the 'spawn' method.
  - weight: likely
    keys: [illegal memory access, device-side assert, device side assert]
    patterns: |
      (?<!enable\s){key}(?!ions)
    when: [about_cuda]
    summary: |
      A kernel went wrong: it used a bad address, or failed an assertion.
  - weight: likely
    keys: [Illegal address, Misaligned address, Illegal instruction, Warp Out of Range]
    patterns: |
      (?:CUDA (?:error|exception)|\bcu[A-Z]\w+).{0,60}{key}
      {key} in (?-i:cu[A-Z]|CUDA)
    summary: |
      A kernel went wrong: it used a bad address or instruction.

examples:
  - |
    RuntimeError: CUDA error: an illegal memory access was encountered
  - |
    GPUassert: invalid configuration argument app.cu 40
  - |
    GPUassert: misaligned address app.cu 40
  - |
    Launch failed: too many resources requested for launch
  - |
    Illegal address in cuCtxSynchronize()
