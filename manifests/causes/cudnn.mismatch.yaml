meaning: Another cuDNN loads than the one that the program was built for.
raised:
  - "warning: `LD_LIBRARY_PATH` leads to parts of another cuDNN than the wheel's. One in the loader's cache is harmless"
fix: |
  {!windows} Let the program load the cuDNN that came with it, by taking other copies out of LD_LIBRARY_PATH. To try it:
    $ env -u LD_LIBRARY_PATH YOUR-COMMAND
  {?windows} Take other copies of cuDNN out of Path.
  If it brought none, install the major version that it was built for, at the same minor version or later.

cases:
  - name: framework
    summary: |
      {title} would load parts of another cuDNN than its own, since LD_LIBRARY_PATH leads to that one.
      {>ran-anyway}
    evidence: |
      {>framework-place}
      its own is {python.cudnn.version|of unknown version}, in {python.cudnn.folder}
      the other is {python.cudnn_ahead.version|of unknown version}, in {python.cudnn_ahead.folder}
    fix: |
      {>wheels-need-no-library-path {python.cudnn_ahead.folder}}

messages:
  - weight: root
    keys: [Loaded runtime CuDNN library, cuDNN version incompatibility, cuDNN version mismatch,
      CUDNN_STATUS_VERSION_MISMATCH, CUDNN_STATUS_SUBLIBRARY_VERSION_MISMATCH, Found cuDNN version, Mixed dnn version]
    patterns: |
      (?!Found cuDNN)(?:{key})
      Found cuDNN version \d+, but
  - weight: root
    keys: [libcudnn, Error code 127, WinError 127]
    patterns: |
      libcudnn\w*\.so[\d.]*: (?:undefined )?symbol
      version libcudnn\w*\.so
      cudnn\w*64_\d+\.dll\. Error code 127
      WinError 127.{0,300}cudnn\w*64_
  - weight: root
    keys: [Outdated cuDNN installation, Detected cuDNN version, incompatible cuDNN version,
      cuDNN versions do not match]
    patterns: |
      (?!Detected)(?:{key})
      Detected cuDNN version [\d.]+, but
  - weight: direct
    keys: [linked against cuDNN]
    patterns: |
      {key} [\d.]+ but loaded cuDNN
    when: [failure]

examples:
  - |
    Could not load library libcudnn_cnn_infer.so.8. Error: /usr/lib/libcudnn_cnn_infer.so.8: undefined symbol: _ZN5cudnn3ops1fEv, version libcudnn_ops_infer.so.8
