meaning: The active toolkit is not the one that .cuda-version or 'cudaenv use' names.
raised:
  - "warning: `.cuda-version` or the `use` default names another toolkit, or the pin cannot be read"
fix: Open a new terminal, or run the command through 'cudaenv exec', which takes the pin or the default.

cases:
  - name: default
    summary: Your default is CUDA {target_cuda|of unknown version}, and this shell builds with {cuda|an unknown version}.
    evidence: |
      'cudaenv use' chose {target.path}, and {toolkit.selected_by|PATH} leads to {toolkit.path}
    fix: |
      {>put-first}
  - name: unreadable
    summary: This project's pin cannot be read, so it is ignored.
    evidence: |
      {pin.file} {pin.problem}
    fix: Give it one line with a version, such as 12.4.
  - name: pin
    summary: This project pins CUDA {pin.version}, and this shell builds with {toolkit.version}.
    evidence: the pin is in {pin.file}
    fix: |
      {?target} {>put-first}
      {else} Change the pin, or install CUDA {pin.version}:
        {?installable} {>install {pin.version}}
