meaning: Triton, torch.compile or a PyTorch extension cannot be compiled here.
raised:
  - "error: `CC`, `TRITON_LIBCUDA_PATH` or `TORCH_CUDA_ARCH_LIST` is set to what cannot work"
  - "warning: The machine lacks a C compiler, `Python.h`, or a libcuda that Triton can link with"
fix: |
  Triton and torch.compile need a C compiler, Python's headers and the driver's library. This says which is missing:
  $ cudaenv doctor

cases:
  - name: named-compiler
    summary: |
      torch.compile and {title} will fail, since CC names no program.
      {>ran-anyway}
    evidence: |
      CC is '{variables.CC|}', and Triton runs that as one word
    fix: |
      {?python.triton.compiler} Unset it, so that Triton takes {python.triton.compiler}:
        $ {unset CC}
      {else} Install a C compiler, and unset it:
        {admin} $ {task compiler}
        $ {unset CC}
      {>keep-for-new-terminals}
  - name: build-tools
    summary: |
      torch.compile and {title} will fail, since there is no {?python.triton.no_compiler:C compiler|Python.h}.
      {>ran-anyway}
    evidence: |
      Triton compiles a small C module to start each kernel; the rest of PyTorch works without it
      {?python.triton.no_compiler} neither gcc nor clang is on PATH, and CC is not set
      {python.triton.missing_header} is missing
    fix: |
      {?python.triton.no_compiler} Install a C compiler:
        {admin} $ {task compiler}
      {?python.triton.missing_header} Install the headers of Python {python.version}:
        {admin} $ {task python-headers python={python.version}}
  - name: driver-library
    summary: |
      torch.compile and {title} will fail, since Triton finds no {?python.triton.no_driver_library:libcuda.so.1|libcuda.so} to link with.
      {>ran-anyway}
    evidence: |
      TRITON_LIBCUDA_PATH is {variables.TRITON_LIBCUDA_PATH}
      the driver's library is {driver.libcuda.path}
    fix: |
      {?python.triton.no_link_library} Give it a folder with both names:
        $ mkdir -p ~/.triton/libcuda
        $ ln -sf {driver.libcuda.path} ~/.triton/libcuda/libcuda.so
        $ ln -sf {driver.libcuda.path} ~/.triton/libcuda/libcuda.so.1
        Then set TRITON_LIBCUDA_PATH to that folder.
      {else} Name the driver's folder:
        $ {set TRITON_LIBCUDA_PATH {folder}}
        {>keep-for-new-terminals}
  - name: ptxas
    summary: |
      torch.compile and {title} will fail, since its ptxas is missing or cannot be run.
      {>ran-anyway}
    evidence: |
      {>framework-place}
    fix: Install Triton again, or set TRITON_PTXAS_PATH to a toolkit's ptxas.
  - name: architectures
    summary: |
      {?refused} PyTorch extensions will not build, since TORCH_CUDA_ARCH_LIST names {refused}, {?is_number:which nvcc {nvcc_cuda} does not build for|which is no architecture in its form, such as 8.6}.
      {else} PyTorch extensions will get no code for {gpu_label}, since TORCH_CUDA_ARCH_LIST leaves out sm_{gpu_sm}.
    evidence: |
      TORCH_CUDA_ARCH_LIST is '{variables.TORCH_CUDA_ARCH_LIST}'
    fix: |
      {?has_gpu} Unset it, so that PyTorch builds for the GPUs here:
        $ {unset TORCH_CUDA_ARCH_LIST}
        {>keep-for-new-terminals}
      {else} Take that out of the list.
