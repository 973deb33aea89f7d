meaning: PATH reaches an older nvcc before the default toolkit's.
raised:
  - "warning: An older nvcc comes before the default's, and no pin, module, conda environment or `CUDA_HOME` says that this was meant"
fix: |
  Make the toolkit that you want the default, which puts it first on PATH:
  $ cudaenv list
  $ cudaenv use VERSION

cases:
  - name: default
    summary: An older nvcc, from CUDA {cuda|of unknown version}, hides your default toolkit, CUDA {target_cuda|of unknown version}.
    evidence: PATH leads first to {toolkit.nvcc|{toolkit.path}}, and the default is {target.path}
    fix: |
      {>put-first}
