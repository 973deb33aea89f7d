meaning: The driver hangs, crashes, talks nonsense or fails for an unknown reason.
raised:
  - "error: The driver hangs, crashes or talks nonsense; or, last of all, `cuInit` fails for no reason below"
related: ^(?:gpu|driver|container|wsl)\.
fix: |
  Restart the machine, and install the driver again if that does not help.
  {>ask-doctor}

cases:
  - name: init-fails
    summary: The NVIDIA driver loads, but CUDA cannot start on any GPU.
    evidence: |
      {>init-error}
      {gpu_title} is present
      {absent_node} does not exist
    fix: |
      {?absent_node} Have the driver create its device files:
        $ sudo nvidia-modprobe -u -c 0
      Look for the driver's own complaint, and restart the machine if it has none:
      {>kernel-log}
  - name: no-answer
    summary: The NVIDIA driver gives no usable answer.
    evidence: |
      {driver.cuda_init.failure}
      {>loaded-library}
    fix: |
      {?bypass} {>bypass-library}
      Look for the driver's own complaint, and restart the machine if it is stuck:
      {>kernel-log}
      {?driver.cuda_init.timed_out} {>allow-more-time}
  - name: nvml
    summary: CUDA starts, but NVML does not work, so nvidia-smi and NCCL will fail.
    evidence: |
      {>nvml-evidence}
    fix: |
      {>broken-nvml}
