meaning: /dev/shm is too small for NCCL or a data loader.
fix: |
  A container gets 64 MB there unless told otherwise. Start it with --shm-size=8g, or shm_size: 8g in Compose. In Kubernetes, mount an emptyDir with medium: Memory at /dev/shm. Inside, this shows the size:
  $ df -h /dev/shm

messages:
  - weight: root
    keys: [Error while creating shared memory segment, failed to extend /dev/shm, insufficient shared memory (shm),
      workers are out of shared memory, unable to write to file </torch_, unable to allocate shared memory(shm)]
    summary: The shared memory in /dev/shm is full.

examples:
  - |
    NCCL WARN Error: failed to extend /dev/shm/nccl-Ab12Cd to 9637892 bytes
  - |
    ERROR: Unexpected bus error encountered in worker. This might be caused by insufficient shared memory (shm).
