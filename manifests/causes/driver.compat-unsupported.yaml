meaning: Forward-compatibility libraries load on a GPU that is not allowed them.
raised:
  - "error: Forward-compatibility libraries load on a GPU that may not use them (804)"
related: ^(?:gpu|driver|container|wsl)\.
evidence: driver {driver} supports CUDA up to {driver_cuda}
fix: Only data-centre GPUs may use forward compatibility. If the driver was just updated, restart the machine. Otherwise update the host's driver, or use an image for a CUDA that it supports, or remove the image's cuda-compat package.

cases:
  - name: loaded
    summary: Programs load NVIDIA's forward-compatibility libraries, which this GPU may not use.
    evidence: |
      {>loaded-library}
      {>init-error}
    fix: |
      {>bypass-library}

examples:
  - |
    Error 804: forward compatibility was attempted on non supported HW
