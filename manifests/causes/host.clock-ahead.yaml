meaning: A host's report is dated in the future.
fix: Set the clock of the host, or of this machine.

cases:
  - name: report
    summary: The report is dated in the future.
    evidence: it says {taken}, which is {age} from now
