meaning: No CUDA build of the package exists for this platform or Python at that index.
fix: |
  Most often this Python is too new or is 32-bit, or the machine is a Jetson or a Mac, which the usual wheels do not cover. See which Python it is:
  $ python -c "import sys, platform; print(sys.version, platform.machine())"
  Then make an environment with a Python that the package lists. On a Jetson, take NVIDIA's wheels for your JetPack. A version that ends in +cu124 or the like is only at its maker's own index.

messages:
  - weight: direct
    keys: [No matching distribution found for]
    patterns: |
      {key} (?<package>(?:torch(?:vision|audio)?|triton|xformers|tensorrt)(?![\w-])|onnxruntime-gpu|paddlepaddle-gpu|cupy-cuda\w+|jax-cuda[\w-]+|nvidia-[\w-]+-cu\d+)
    unless: [pip_is_offline]
    summary: |
      The index has no {package} of that version for this Python and system.

examples:
  - |
    ERROR: No matching distribution found for torch==2.1.2+cu121
  - |
    ERROR: No matching distribution found for cupy-cuda12x
