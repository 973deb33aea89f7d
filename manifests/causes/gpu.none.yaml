meaning: The machine has no NVIDIA GPU.
raised:
  - "warning: Neither PCI nor the driver shows a GPU, or the only one is bound to vfio-pci"
related: ^(?:gpu|driver|container|wsl)\.
fix: |
  Check that the machine has an NVIDIA GPU, that nvidia-smi lists it, and that CUDA_VISIBLE_DEVICES does not hide it. A container needs --gpus all, and a cluster job must ask for a GPU.
  {>ask-doctor}

cases:
  - name: here
    summary: There is no NVIDIA GPU here, so CUDA programs cannot run.
    evidence: |
      {!set_aside} none is on the PCI bus, and {?has_driver:the driver finds none|there is no driver to ask}
    fix: |
      {?host.wsl=1} WSL 1 has no GPU support. In Windows, convert this distribution:
        $ wsl --set-version DISTRIBUTION 2
      {else}{?container} That is fine for building. To run kernels, start the container with --gpus all on a host that has one.
      {else}{?wsl} {>driver If this PC has one, install}
      {else} That is fine for building. To run kernels, use a machine that has one{?on_cluster:: ask the cluster's scheduler for a GPU node}.

messages:
  - weight: vague
    keys: [No CUDA GPUs are available, No devices were found, No CUDA devices found, no devices supporting CUDA,
      no adapters were found, you might not have a CUDA gpu, No NVIDIA graphics adapter found,
      no NVIDIA GPU device is present, No NVIDIA GPU detected, No NVIDIA GPU found, No CUDA device found,
      No CUDA-capable, No CUDA capable, no CUDA device is, No visible GPU devices,
      on a CUDA device but torch.cuda.is_available() is False, NVML_ERROR_GPU_NOT_FOUND]
    summary: CUDA sees no GPU. The log does not say why.
  - weight: root
    keys: ['is set to "native", but no']
    summary: CMake was asked to build for this machine's GPU, and it sees none, as in a container's build or on a login node.
    fix: |
      Name the GPU that will run the program, in place of this one:
      $ cudaenv build --gpu "RTX 3060"
  - weight: last-resort
    keys: [torch.cuda.is_available()]
    patterns: |
      >>> (?:print\()?{key}\)?\s+False
    summary: PyTorch sees no GPU. The log does not say whether its build, the driver or the GPU is at fault.

examples:
  - |
    CMake Error in CMakeLists.txt:
      CUDA_ARCHITECTURES is set to "native", but no GPU was detected.
  - |
    >>> torch.cuda.is_available()
    False
  - |
    RuntimeError: cuda runtime error (38) at Module.cpp:34
  - |
    nvcc fatal   : Unsupported gpu architecture 'compute_No CUDA devices found.'
  - |
    GPUassert: no CUDA-capable device is detected app.cu 9
