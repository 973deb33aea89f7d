meaning: An architecture is written in a way that nvcc or CMake refuses.
fix: Write it as in -arch=sm_{gpu_sm|86} for nvcc, and as {gpu_sm|86} in CMAKE_CUDA_ARCHITECTURES.

cases:
  - name: project
    summary: |
      '{written}' is not how an architecture is written here.
    evidence: |
      {unit_place} compiles with it
    fix: Write one such as sm_{wanted_sm}; {>name-architecture {wanted_sm}}.
