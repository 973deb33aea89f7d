meaning: The project does not know this toolkit yet.
fix: |
  Update the project, or the package that complains. Otherwise build with an earlier toolkit, which can stand beside yours:
  $ cudaenv list --available

messages:
  - weight: root
    keys: [Unsupported cuda toolkit version]
    patterns: |
      {key}: \W?(?<found>1[2-9]\.\d+)
    summary: |
      The Rust crate cudarc does not know CUDA {found}.

examples:
  - |
    Unsupported cuda toolkit version: `13.1`. Please raise a github issue.
