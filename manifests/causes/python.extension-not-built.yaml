meaning: A package was installed without its compiled or CUDA part.
fix: Once it is built, try the import from outside its source folder, which would hide the installed package.

messages:
  - weight: direct
    keys: [No module named, cannot import name '_C']
    patterns: |
      No module named '(?<name>(?:mmcv|detectron2|pytorch3d|vllm|xformers|groundingdino|maskrcnn_benchmark|sam2|kaolin)\._(?:ext|C))'
      No module named '(?<name>(?!nvidia)\w+_cuda(?:_ext)?|amp_C|MultiScaleDeformableAttention)'
      cannot import name '_C' from '(?<name>(?!torch')\w+)
    summary: |
      The compiled part of a package ({name}) was never built.
    fix: |
      Build it again in its source folder, with its environment active:
      $ cudaenv build -- python -m pip install --no-build-isolation --no-cache-dir --force-reinstall --no-deps .
  - weight: direct
    keys: [No module named 'torch']
    when: [isolated_build]
    summary: pip builds the package in an empty environment, where its setup.py finds no PyTorch.
    fix: Install PyTorch first. Then give the same pip or uv command again with --no-build-isolation.
  - weight: direct
    keys: [arch_list]
    patterns: |
      arch_list\[-1\] \+= '\+PTX'\s[\s~^]*IndexError
    summary: PyTorch sees no GPU while it builds the extension, so it has no architecture to build for.
    fix: |
      Name the compute capability of the GPU that will run it, such as 8.6, in TORCH_CUDA_ARCH_LIST, and build again. This gives the number for a GPU:
      $ cudaenv compat --gpu "RTX 3060"

examples:
  - |
    ModuleNotFoundError: No module named 'detectron2._C'
  - |
    ModuleNotFoundError: No module named 'fused_layer_norm_cuda'
  - |
    ImportError: cannot import name '_C' from 'ops' (/src/ops/__init__.py)
  - |
    Collecting flash-attn
      Getting requirements to build wheel did not run successfully.
          ModuleNotFoundError: No module named 'torch'
  - |
    File "/env/lib/python3.12/site-packages/torch/utils/cpp_extension.py", line 1985, in _get_cuda_arch_flags
        arch_list[-1] += '+PTX'
        ~~~~~~~~~^^^^
    IndexError: list index out of range
