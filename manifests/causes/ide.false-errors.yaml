meaning: The editor underlines CUDA code that nvcc accepts.
log_severity: warning
fix: |
  These come from the editor's parser and not from nvcc, so the build is unaffected. In Visual Studio, including device_launch_parameters.h declares threadIdx and its kin. For other editors:
  $ cudaenv ide

messages:
  - weight: root
    keys: [E0020, E0029, 'IntelliSense:', C/C++(20), C/C++(29), clang(undeclared_var_use), clang(unknown_typename),
      '[undeclared_var_use]', '[unknown_typename]']
    patterns: |
      (?:E0020|IntelliSense:).{0,60}(?:{builtin})
      (?:{builtin}).{0,60}(?:C/C\+\+\(20\)|undeclared_var_use|unknown_typename)
      (?:E0029|IntelliSense: expected an expression).{0,300}\.cu\b
      \.cu\b.{0,100}E0029
    unless: [failed]
  # Only IntelliSense words it so, in UTF-8 or GBK: nvcc is not translated, and cl says 未声明的标识符.
  - weight: root
    keys: ['"threadIdx"', '"blockIdx"', '"blockDim"', '"gridDim"', '"__sync', '"atomic']
    patterns: |
      (?:未定义标识符|\xce\xb4\xb6\xa8\xd2\xe5\xb1\xea\xca\xb6\xb7\xfb) {key}
    unless: [failed]

examples:
  - |
    错误(活动)	未定义标识符 "blockIdx"	app	kernel.cu	12
  - |
    Error (active)	E0020	identifier "atomicAdd" is undefined	app	C:\src\app\kernel.cu	12
