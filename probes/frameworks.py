"""Runs one real operation on the GPU in a Python framework, and checks its result.

Usage: frameworks.py torch|jaxlib|cupy|tensorflow DEVICE
"""

import importlib
import sys
from typing import Any

SIZE = 64


def torch_sums(device: int) -> Any:
    torch = importlib.import_module("torch")
    ones = torch.ones(SIZE, SIZE, device=f"cuda:{device}")
    # The product goes through cuBLAS, and the convolution through cuDNN.
    images = (ones @ ones).reshape(1, SIZE, 8, 8)
    return torch.nn.functional.conv2d(images, ones.reshape(SIZE, SIZE, 1, 1)).double().sum().item() / SIZE


def jaxlib_sums(device: int) -> Any:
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
    total = globals()[f"{sys.argv[1]}_sums"](int(sys.argv[2]))
    if total != SIZE**3:
        sys.exit(f"ArithmeticError: the GPU gave {total}, and not {SIZE**3}")
    print("cudaenv: the result is right")


main()
