meaning: A .cu file is compiled and also included, so everything in it is defined twice.
fix: |
  Either compile the .cu file or #include it, never both. Best: put its declarations in a .cuh header and include that. Or exclude the included file from the build.
  If the symbol is defined in a header instead, mark it inline or static.

cases:
  - name: project
    summary: |
      {file} is included here and {?also_included_at:in a second source|also compiled}, so the linker finds {name} twice (LNK2005, "multiple definition").
    evidence: |
      {defined_at} defines it
      {also_included_at} includes it too
      {else} {compiled_at} compiles {file}
    fix: |
      {?also_included_at} Define {name} in one .cu file, and include only its declaration.
      {else} {?configuration:Set Excluded From Build on|Stop compiling} {file}, or include a header with its declarations in its place.

messages:
  - weight: direct
    keys: [LNK2005, multiple definition of, duplicate symbol]
    patterns: |
      \.cu\.obj : error LNK2005(?!.{0,300}\.lib\b)
      (?<!\.lib\s)LNK2005.{0,400}(?:device_stub|\.cu\.obj)
      (?:\.cu\.o|tmpxft_|\.cu:\d|nvlink error).{0,300}(?:multiple definition of|duplicate symbol)
      (?:multiple definition of|duplicate symbol).{0,300}(?:device_stub|\.cu\.o|tmpxft_)

examples:
  - |
    app.cu.obj : error LNK2005: "void __cdecl fill(float *)" (?fill@@YAXPEAM@Z) 已经在 kernel.cu.obj 中定义
