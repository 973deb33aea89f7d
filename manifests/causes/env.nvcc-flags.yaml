meaning: NVCC_PREPEND_FLAGS or NVCC_APPEND_FLAGS holds a flag that nvcc refuses.
raised:
  - "error: nvcc refuses a flag in `NVCC_PREPEND_FLAGS` or `NVCC_APPEND_FLAGS`"
fix: Correct the flag where NVCC_PREPEND_FLAGS or NVCC_APPEND_FLAGS is set, or unset the variable.

cases:
  - name: refused
    summary: |
      nvcc refuses the flags that a variable adds to every build.
      {>compiled-anyway}
    evidence: |
      {?proof.build.status=not-tried} nvcc said: {toolkit.flags_refusal}
      {>nvcc-flags}
    fix: |
      Correct the flag where it is set, or do without:
      {>unset-nvcc-flags}
