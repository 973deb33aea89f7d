meaning: A host's newest report is too old to go by.
fix: Check that the host is up, and that its report is being gathered.

cases:
  - name: too-old
    summary: The newest report is too old.
    evidence: it was taken {age} ago, at {taken}
  - name: undated
    summary: The report's age cannot be told.
    evidence: it has no believable time
