meaning: |
  Windows: the toolkit's folder has letters that nvcc cannot spell.
fix: Install the toolkit, or the environment that holds it, in a folder with a plain name, such as C:\cuda.

cases:
  - name: active
    summary: Your own nvcc builds are likely to fail, because of the name of the toolkit's folder.
    evidence: |
      {toolkit.path} has letters outside ASCII, and nvcc then loses the way to its own parts
      {?proof.build.status=succeeded} the probes were built through the folder's short 8.3 name, where it has one
