meaning: A path passes Windows' limit.
fix: The compiler cannot write to a path of more than 260 characters. Build in a short folder, such as C:\b. For pip, set TMP to such a folder first.

messages:
  - weight: root
    keys: [Cannot open compiler generated file, The filename or extension is too long]
    when: [device_build]
    patterns: |
      Cannot open compiler generated file: \W{0,8}: Invalid argument
      WinError 206

examples:
  - |
    C:\Temp\pip-install\flash-attn\csrc\api.cpp : fatal error C1083: Cannot open compiler generated file: '': Invalid argument
