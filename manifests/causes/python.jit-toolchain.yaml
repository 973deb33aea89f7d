meaning: A log shows that Triton or torch.compile lacks a C compiler or Python.h, or that its own ptxas is too old for the GPU.
fix: |
  Triton compiles a small C module when it first runs. In the environment that failed, this says what is missing and how to get it here:
  $ cudaenv doctor

messages:
  - weight: root
    keys: [Python.h]
    when: [triton]
    patterns: |
      {no_header}{key}
      include file '{key}' not found
    summary: Triton cannot compile its helper, since Python's headers are not installed.
    fix: |
      {?windows} An embedded Python lacks them. Copy the folders include and libs from a full Python of the same version to beside its python.exe.
      {else} Install them: python3-dev on Debian and Ubuntu, or python3-devel on Fedora and RHEL, with the version in the name if it is not the system's own, as in python3.12-dev.
  - weight: root
    keys: [Failed to find C compiler]
    summary: Triton finds no C compiler.
    fix: |
      {?windows} Install Visual Studio's 'Desktop development with C++' workload.
      {else} Install gcc, also in a container that only runs the model.
  - weight: root
    keys: [Internal Triton PTX codegen error]
    patterns: |
      {key}[\s\S]{0,300}?Value '(?<arch>sm_\w+)' is not defined
    summary: |
      The ptxas that Triton brings is too old for {arch}.
    fix: Install a PyTorch for a newer CUDA, which brings a newer Triton. Or set TRITON_PTXAS_PATH to the ptxas of a toolkit that knows this GPU.

examples:
  - |
    /tmp/tmpab12/main.c:5:10: fatal error: Python.h: No such file or directory
      File "/env/lib/python3.12/site-packages/triton/runtime/build.py", line 48, in _build
  - |
    RuntimeError: Failed to find C compiler. Please specify via CC environment variable.
