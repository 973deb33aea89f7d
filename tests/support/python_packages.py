"""A Python environment whose packages are laid out as their wheels are."""

import shutil

from harness import script, write

VENV = "/home/user/my env"
SITE = "lib/python3.12/site-packages"
RIGHT = "echo 'cudaenv: the result is right'"


class Packages:
    def __init__(self, site):
        self.site = site

    def add(self, name, version, module=None):
        write(self.site / f"{name.replace('-', '_')}-{version}.dist-info/METADATA")
        if module:
            write(self.site / module / "__init__.py")
        return self

    def remove(self, name):
        for folder in self.site.glob(f"{name.replace('-', '_')}-*.dist-info"):
            shutil.rmtree(folder)

    def torch(self, cuda="13.0", code=(75, 80, 86, 90, 100, 120), ptx=(), hip=None, release="2.11.0"):
        tag = "rocm6.4" if hip else f"cu{cuda.replace('.', '')}" if cuda else "cpu"
        facts = (
            f"__version__ = '{release}+{tag}'\ncuda: Optional[str] = {cuda!r}\nhip: Optional[str] = {hip!r}\n"
        )
        flags = [f"-gencode;arch=compute_{sm},code=sm_{sm}" for sm in code]
        flags += [f"-gencode;arch=compute_{sm},code=compute_{sm}" for sm in ptx]
        write(self.site / "torch/version.py", facts)
        write(
            self.site / "torch/include/ATen/cuda/CUDAConfig.h",
            f'#define NVCC_FLAGS_EXTRA "{";".join(flags)}"\n',
        )
        return self.add("torch", release, "torch")

    def torchvision(self, tag, release="0.26.0"):
        write(self.site / "torchvision/version.py", f"__version__ = '{release}+{tag}'\n")
        return self.add("torchvision", release)

    def jax(self, major=13):
        self.add("jaxlib", "0.10.2", "jaxlib")
        return self.add(f"jax-cuda{major}-plugin", "0.10.2") if major else self

    def cupy(self, major=13):
        return self.add(f"cupy-cuda{major}x", "14.2.0", "cupy")

    def tensorflow(self):
        facts = "('cuda_compute_capabilities', ['sm_60', 'sm_80', 'compute_90']), ('cuda_version', '12.5.1')"
        write(self.site / "tensorflow/python/platform/build_info.py", facts)
        return self.add("tensorflow", "2.20.0")

    def cudnn(self, major=13, version="9.19.0.56"):
        write(self.site / "nvidia/cudnn/lib/libcudnn_graph.so.9", "the wheel's")
        return self.add(f"nvidia-cudnn-cu{major}", version)


def make_venv(folder, body="exit 99", settings=""):
    script(folder / "bin/python", body)
    write(folder / "pyvenv.cfg", f"home = /usr/bin\nversion = 3.12.3\n{settings}")
    return Packages(folder / SITE).add("pip", "25.0")


def activate(machine, body="exit 99"):
    machine.env["VIRTUAL_ENV"] = VENV
    return make_venv(machine / VENV, body)
