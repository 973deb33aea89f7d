"""Imports a Python package and, given a GPU, runs one real operation there and checks its result.

Usage: frameworks.py MODULE DEVICE|none [MODULE-TO-IMPORT-FIRST]
"""

import importlib
import os
import pathlib
import sys
import tempfile
from typing import Any

SIZE = 64
TRITON_KERNEL = """
import triton
import triton.language as tl

@triton.jit
def scale(values, SIZE: tl.constexpr):
    places = values + tl.program_id(0) * SIZE + tl.arange(0, SIZE)
    tl.store(places, tl.load(places) * SIZE)
"""


def torch_sums(device: int) -> Any:
    torch = importlib.import_module("torch")
    ones = torch.ones(SIZE, SIZE, device=f"cuda:{device}")
    # The product goes through cuBLAS, and the convolution through cuDNN.
    images = (ones @ ones).reshape(1, SIZE, 8, 8)
    return torch.nn.functional.conv2d(images, ones.reshape(SIZE, SIZE, 1, 1)).double().sum().item() / SIZE


def triton_sums(device: int) -> Any:
    torch = importlib.import_module("torch")
    with tempfile.TemporaryDirectory() as folder, torch.cuda.device(device):
        # With an empty cache it must compile. It reads a kernel's source from a file.
        os.environ["TRITON_CACHE_DIR"] = folder
        pathlib.Path(folder, "cudaenv_kernel.py").write_text(TRITON_KERNEL)
        sys.path.append(folder)
        ones = torch.ones(SIZE, SIZE, device=f"cuda:{device}")
        importlib.import_module("cudaenv_kernel").scale[(SIZE,)](ones, SIZE)
        return ones.sum().item()


def jax_sums(device: int) -> Any:
    jax = importlib.import_module("jax")
    with jax.default_device(jax.devices("cuda")[device]):
        ones = jax.numpy.ones((SIZE, SIZE))
        return float((ones @ ones).sum())


def cupy_sums(device: int) -> Any:
    cupy = importlib.import_module("cupy")
    with cupy.cuda.Device(device):
        ones = cupy.ones((SIZE, SIZE), dtype="float32")
        return float((ones @ ones).sum())


def tensorflow_sums(device: int) -> Any:
    tensorflow = importlib.import_module("tensorflow")
    tensorflow.config.set_soft_device_placement(False)
    with tensorflow.device(f"/GPU:{device}"):
        ones = tensorflow.ones((SIZE, SIZE))
        return float(tensorflow.reduce_sum(ones @ ones))


def main() -> None:
    module, device, *first = sys.argv[1:]
    print("cudaenv: importing", flush=True)
    for name in [*first, module]:
        importlib.import_module(name)
    print("cudaenv: imported", flush=True)
    operation = globals().get(f"{module}_sums")
    if device == "none" or not operation:
        return
    total = operation(int(device))
    if total != SIZE**3:
        sys.exit(f"ArithmeticError: the GPU gave {total}, and not {SIZE**3}")
    print("cudaenv: the result is right")


main()
