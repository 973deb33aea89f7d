meaning: Root did not run a toolkit that another user can change.
raised:
  - "warning: cudaenv runs as root, another user can change the active toolkit, and neither `PATH` nor a flag names its folder. It is judged from its files alone"
fix: Run cudaenv as an ordinary user, or name the toolkit's folder with --toolkit.

cases:
  - name: active
    summary: The toolkit was not tried, since this is root and another user can change it.
    evidence: |
      another user owns {toolkit.untrusted}, or may write to it
      all that is said of {toolkit.path} was read from its files
    fix: |
      Run cudaenv as an ordinary user. Or, if you trust all who can write there, name it:
      $ cudaenv doctor --toolkit {toolkit.path}
