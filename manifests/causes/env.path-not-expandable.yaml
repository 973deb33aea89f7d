meaning: |
  Windows: Path holds %VARIABLES% and is stored as REG_SZ.
fix: |
  Store Path as REG_EXPAND_SZ. This does that:
  $ cudaenv fix

cases:
  - name: saved
    summary: |
      {?scope=machine:The machine's|Your} saved Path holds %VARIABLES% that Windows does not expand, so those entries lead nowhere.
    evidence: it has {entry} and is stored as REG_SZ, not REG_EXPAND_SZ
    fix: |
      Store it with the right type, then sign out and in again:
      {>open-saved-path {scope}}
      $ Set-ItemProperty $key Path ($path) -Type ExpandString
