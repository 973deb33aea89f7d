meaning: CUDA_HOME or CUDA_PATH names another toolkit than the active one.
raised:
  - "warning: `CUDA_HOME` or `CUDA_PATH` is another toolkit than the active one"
fix: |
  Point CUDA_HOME and CUDA_PATH at the toolkit whose nvcc is on PATH. This does that:
  $ cudaenv fix

cases:
  - name: set
    summary: |
      {home.variable} and {toolkit.selected_by|PATH} name different toolkits, so build tools will mix them.
    evidence: |
      {home.variable} is '{home.value}', which is CUDA {home_cuda|of unknown version}
      {toolkit.selected_by|PATH} leads to CUDA {cuda|of unknown version} in {toolkit.path}
    fix: |
      Make them agree, here and wherever it is set:
      $ {set {home.variable} {right_value}}
