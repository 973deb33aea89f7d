meaning: A file that cudaenv installed is gone, has another size or no longer runs.
raised:
  - "error: A program or shared library that cudaenv installed is gone, has another size or no longer runs. A warning for other files, unless nvcc needs them"
fix: |
  Install the same release again, which repairs it and keeps your own files:
  $ cudaenv install {toolkit.label|VERSION}

cases:
  - name: active
    summary: |
      The toolkit is damaged: it {toolkit.damage}.
    evidence: cudaenv-files.json in {toolkit.path} lists what was installed
    fix: |
      Repair it, which keeps your own files:
      $ cudaenv install {toolkit.label} --prefix {toolkit.path}
