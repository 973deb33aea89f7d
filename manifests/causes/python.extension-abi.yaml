meaning: An extension was built for another release, ABI or CUDA of its framework than the installed one.
related: ^python\.(?:import-fails|mixed-cuda)
fix: |
  Install the release of it that was built for this PyTorch. In the environment that failed, this does so, after asking, when it knows that release:
  $ cudaenv fix --packages
  Otherwise build it again there, with pip's --no-build-isolation, --no-cache-dir and --force-reinstall --no-deps.

messages:
  - weight: root
    keys: ['undefined symbol: _Z']
    patterns: |
      (?:site|dist)-packages/(?!torch/)(?<package>\w+)\S*\.so: undefined symbol: _Z(?:N?K?|T[IVS]N)(?:3c10|2at|5torch|6caffe2)
      (?<!libtorch_python)(?<!libtorch_cuda)\.so: undefined symbol: _Z(?:N?K?|T[IVS]N)(?:3c10|2at|5torch|6caffe2)
    summary: |
      {package|An extension} was built for another PyTorch than the installed one.
  - weight: root
    keys: ['operator torchvision::', Couldn't load custom C++ ops]
    patterns: |
      operator torchvision::\w+ does not exist
      Couldn't load custom C\+\+ ops
    summary: torchvision was built for another PyTorch than the installed one.
  - weight: likely
    keys: [xFormers can't load C++/CUDA extensions]
    unless: [cpu_build]
    patterns: |
      {key}\. xFormers was built for
    summary: xformers was built for another PyTorch or Python than the installed one.
  - weight: direct
    keys: [WinError 127]
    patterns: |
      {key}.{0,300}site-packages\W+(?<package>torch(?:vision|audio|text|_\w+))\W
    summary: |
      {package} was built for another PyTorch than the installed one.

examples:
  - |
    ImportError: /env/lib/python3.12/site-packages/ops/_C.cpython-312-x86_64-linux-gnu.so: undefined symbol: _ZN3c105ErrorC2ENS_14SourceLocationESs
  - |
    OSError: /env/lib/python3.12/site-packages/torchaudio/lib/libtorchaudio.so: undefined symbol: _ZNK5torch8autograd4Node4nameEv
  - |
    ImportError: /src/fused.so: undefined symbol: _ZN2at4cuda20getCurrentCUDAStreamEa
  - |
    RuntimeError: operator torchvision::nms does not exist
  - |
    WARNING[XFORMERS]: xFormers can't load C++/CUDA extensions. xFormers was built for:
        PyTorch 2.4.0+cu124 with CUDA 1204 (you have 2.6.0+cu124)
