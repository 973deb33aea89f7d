meaning: The driver can no longer reach a GPU.
raised:
  - "error: NVML cannot reach a GPU"
fix: |
  Restart the machine; a GPU that fell off the bus may need the power cut. If it returns, check the card's power, seating and cooling.
  {!windows} The kernel's log has the first Xid, which is the one that counts:
    $ sudo dmesg | grep -E 'NVRM|Xid'

cases:
  - name: unreachable
    summary: A GPU has fallen off the bus or needs a reset.
    evidence: |
      NVML cannot reach {gpu_title}{?gpu.pci: at {gpu.pci}}
    fix: |
      Note the Xid that this shows, then power the machine off and on. If it returns, check the card's power, seating and cooling.
      {>kernel-log}

messages:
  - weight: root
    keys: [fallen off the bus, GPU is lost, Unable to determine the device handle for GPU, GPU requires reset,
      NVML_ERROR_GPU_IS_LOST]
  - weight: likely
    keys: [RmInitAdapter failed, rm_init_adapter failed]
    summary: The driver could not start a GPU.

examples:
  - |
    [ 8812.100000] NVRM: Xid (PCI:0000:3b:00): 45, pid=4711, Ch 00000010
    [ 8813.200000] NVRM: Xid (PCI:0000:3b:00): 119, pid=4711, Timeout waiting for RPC from GSP!
