meaning: A GPU is in MIG mode and has no instance.
raised:
  - "error: MIG is on with no instance. A warning when another GPU works"
fix: |
  Create a MIG instance, or turn MIG off:
  $ sudo nvidia-smi -mig 0

cases:
  - name: empty
    summary: |
      {gpu_label} is in MIG mode with no instances, so nothing can run on it.
    evidence: NVML shows MIG enabled and no MIG device
    fix: |
      Create an instance (profile 0 is the whole GPU):
      $ sudo nvidia-smi mig{smi|} -cgi 0 -C
      Or turn MIG off:
      $ sudo nvidia-smi{smi|} -mig 0
