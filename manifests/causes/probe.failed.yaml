meaning: A probe did not compile, did not run or gave a wrong result, and no known cause explains it.
raised:
  - "error: A probe did not compile, did not run or was wrong, for none of these causes"
  - "error: `--deep` failed, for none of these causes"
fix: |
  Keep the probes, to build, run and debug them yourself:
  $ cudaenv probe --keep cuda-probes

cases:
  - name: probe-build
    summary: nvcc could not compile the probes.
    evidence: |
      {>nvcc-said}
      {>nvcc-flags}
    fix: |
      {>restore-edited}
      {>try-without-flags}
      {>keep-probes}
  - name: run
    summary: |
      The {probe.name} probe failed{?gpu: on {gpu_label}}.
    evidence: |
      {probe.detail|no reason was recorded}
      {?driver_is_sound} a kernel sent straight to the driver ran, which points to the toolkit or this shell's settings
    fix: |
      {?driver_is_sound} Keep the probes, to run and debug them yourself:
        $ cudaenv probe --keep cuda-probes
      {else} Look for the driver's own complaint, then restart the machine. Wrong results that return mean faulty hardware.
        {>kernel-log}
  - name: bench
    summary: A GPU gave a wrong result while its speed was measured.
    evidence: |
      {proof.speed.problem|no reason was recorded}
    fix: |
      Data lost between GPUs points to the IOMMU or PCIe access control, and any other wrong result to faulty hardware. Look for the driver's own complaint:
      {>kernel-log}
  - name: framework
    summary: |
      {title} failed to {?framework.import_failed:import|compute on the GPU}.
    evidence: |
      it said: {framework.trial_detail|nothing}
    fix: |
      Have the message explained:
      $ cudaenv explain {framework.trial_detail}
