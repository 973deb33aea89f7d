meaning: The source has an ordinary mistake. The set-up is not at fault.
fix: Fix the line that the message names. Begin with the first error, since later ones often follow from it.

messages:
  - weight: last-resort
    keys: ['): error', ': error', error C]
    patterns: |
      ^(?!.{0,400}?(?:{system_header}|/usr/(?:local/)?(?:include|cuda)|site-packages|[\\/]CUDA[\\/]v|third_?party|[\\/](?:thrust|cub|crt|cccl|Eigen|boost|pybind11)[\\/])).{0,300}?(?:\.cuh?(?:\(\d+(?:,\d+)?\)|:\d+(?::\d+)?)|\.(?:cpp|h|hpp)\(\d+\)(?=: error : calling a)) : error(?: #\d+(?:-D)?| C\d+)? : (?!.{0,100}["'\x98](?-i)(?:__(?!host__|device__|global__)|cu[a-z]*[A-Z_]|CU|nv|half|thrust|cub\b|at::|AT_|TH|c10|u?int\d+_t))(?!\s|#|cannot open|could not open|asm |Internal|static assertion|namespace "std|.{0,200}(?:No such file|compute_|architecture))
  - weight: last-resort
    keys: [namespace "thrust" has no member]
    patterns: |
      ^(?!.{0,300}[\\/](?:thrust|cub|cccl)[\\/]).{0,300}?error : {key} "(?<name>\w+)
    summary: thrust::{name} is not declared. Most often its own header is not included, and an older Thrust brought it in through another.

examples:
  - |
    scan.cu(30): error: namespace "thrust" has no member "host_vector"
  - |
    app.cu(14): error: a __global__ function call must be configured
  - |
    app.cu(14): error: calling a __host__ function("sum") from a __global__ function("add") is not allowed
  - |
    C:\Users\me\app\kernel.cu(9): error : expected a ";"
