meaning: Something asked for with --require does not hold.
raised:
  - "warning: Something in `--require` does not hold. The exit status is 1"
fix: Use a machine that meets it, or upgrade this one.

cases:
  - name: named
    summary: The requirement {requirement} does not hold.
    evidence: |
      {found}
