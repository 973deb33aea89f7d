meaning: A CUDA library is installed, but a small program that uses it does not build, start or give the right result.
raised:
  - "error: It does not build, start or give the right result for any other reason, such as a missing part, too old a libstdc++ or a release that has dropped the GPU"
fix: |
  Install the library again, whole, in a release that supports this toolkit, GPU and driver. This tests it:
  $ cudaenv doctor --deep

cases:
  - name: probe
    summary: |
      {title}{?probe.library.version: {probe.library.version}} is installed, but
      {?probe.library.step=run} a call into it fails on the GPU.
      {else} a program that uses it does not {?probe.library.step=load:start|build}.
    evidence: |
      {said}
      that was on {gpu_label}, sm_{gpu_sm}, where plain kernels run
      it needs {probe.library.lacks}, which was not found
      the loader gave {probe.library.file}
      it was built with: {subject}
    fix: |
      It needs {probe.library.needs}, from a newer {?needs_glibc:glibc|libstdc++} than this one. Install an older build of {title}.
        {!needs_glibc} {>companion-gcc Or add}
      {else}{?toolkit.edited}{?probe.library.step=build}{?in_toolkit} {>restore-edited}
      {else}
        {?toolkit.origin=cudaenv}{?toolkit.label}{?in_toolkit} Put back whatever is missing or damaged:
          $ cudaenv install {toolkit.label} --with {probe.name}
        {else} Install {title} again, whole and for CUDA {cuda|of this release}, the way that {probe.library.header|{toolkit.path}} got there.
        {!probe.library.lacks} If its files are whole, it needs a release that supports sm_{gpu_sm} and this driver.
      To build and run the program yourself:
      $ cudaenv probe {probe.name} --keep cuda-probes
