meaning: A toolkit or GPU is newer than anything that cudaenv knows.
raised:
  - "information: A toolkit or GPU is newer than the manifests. See Updating them"
fix: |
  The probes and the machine's own files still decide, but advice on versions may be out of date. Use a newer cudaenv or, if you have a publisher of manifests:
  $ cudaenv manifest update

cases:
  - name: here
    summary: This machine has something newer than cudaenv's knowledge.
