meaning: A driver library is damaged or missing a part.
raised:
  - "error: `libcuda.so.1` is empty, cut short or for another architecture; or the driver has no PTX compiler"
related: ^(?:gpu|driver|container|wsl)\.
fix: |
  Install the driver again. In a container, remove the image's own copy of the library, so that the host's is mounted.
  {>ask-doctor}

cases:
  - name: libcuda
    summary: The driver library that programs would load is damaged.
    evidence: |
      {>loaded-library}
      {loaded.problem}
    fix: |
      {?bypass} {>bypass-library}
      {else}{?in_image} An image that was saved with a GPU attached keeps empty copies. Remove them from the image:
        $ sudo find /usr/lib* \( -name 'libcuda.so*' -o -name 'libnvidia-*.so*' \) -empty -delete
      {else} {>driver Reinstall}
  - name: nvml
    summary: CUDA starts, but NVML does not work, so nvidia-smi and NCCL will fail.
    evidence: |
      {>nvml-evidence}
    fix: |
      {>broken-nvml}
  - name: no-jit
    summary: The driver lacks its PTX compiler, so only machine code built for this very GPU runs.
    evidence: |
      {detail|the PTX probe gave error 221}
      {!windows} that compiler is libnvidia-ptxjitcompiler.so.1, of the same version as libcuda
    fix: |
      {>driver Reinstall}

messages:
  - weight: root
    keys: [libcuda.so, libnvidia-]
    patterns: |
      (?:libcuda|libnvidia-ml|libnvidia-ptxjitcompiler)\.so[\d.]*: (?:file too short|invalid ELF|cannot read file data)
      (?:libnvidia-(?:ptxjitcompiler|fatbinaryloader|nvvm)\.so[\d.]*){gone}
  - weight: root
    keys: [wrong ELF class]
    patterns: |
      lib(?:cuda|nvidia-ml|nvidia-ptxjitcompiler)\.so(?:\.1)?: {key}
    unless: [gpu_works]
    summary: The loader picks a driver library that was built for another word size.

examples:
  - |
    ./app: error while loading shared libraries: /usr/lib/x86_64-linux-gnu/libcuda.so.1: file too short
  - |
    ./app: error while loading shared libraries: libcuda.so.1: wrong ELF class: ELFCLASS32
