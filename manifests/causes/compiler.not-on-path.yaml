meaning: |
  Windows: this terminal has no cl.exe, so nvcc needs a developer prompt. Information only.
fix: Open the "x64 Native Tools Command Prompt" from the Start menu.

cases:
  - name: plain-prompt
    summary: |
      To run nvcc by hand, use a developer prompt: this terminal has no cl.exe, as is usual.
    evidence: cudaenv chose {chosen} for the probes
    fix: |
      Open that Visual Studio's "{platform} Native Tools Command Prompt" from the Start menu, or:
      $ {prompt}
