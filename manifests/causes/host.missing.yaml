meaning: A host that a fleet should have gave no report.
fix: Check that the host is up, and that its report is being gathered.

cases:
  - name: expected
    summary: An expected host has no report.
    evidence: |
      {evidence}
