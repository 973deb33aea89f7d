"""A small conda channel of .tar.bz2 packages."""

import hashlib
import json

from harness import write
from mirrors import tar

MINIMAL = {
    "cuda-nvcc-tools": {"bin/nvcc": b"nvcc"},
    "cuda-nvcc-impl": {},
    "cuda-nvcc-dev_linux-64": {},
    "cuda-cudart-dev_linux-64": {"targets/x86_64-linux/include/cuda_runtime.h": b"runtime"},
    "cuda-cudart-static_linux-64": {},
    "cuda-cudart_linux-64": {},
    "cuda-cccl_linux-64": {},
}
CUBLAS = {"libcublas": {}, "libcublas-dev": {"targets/x86_64-linux/include/cublas_v2.h": b"blas"}}


def channel(folder, packages):
    rows = {}
    for name, files in packages.items():
        file, data = f"{name}-12.1.105-0.tar.bz2", tar({"info/index.json": b"{}", **files}, mode="w:bz2")
        write(folder / "linux-64" / file, data)
        rows[file] = {"name": name, "version": "12.1.105", "build": "0", "build_number": 0, "size": len(data)}
        rows[file].update(depends=["cuda-version >=12.1,<12.2.0a0"], sha256=hashlib.sha256(data).hexdigest())
    write(folder / "linux-64/repodata.json", json.dumps({"packages": rows}))
    write(folder / "noarch/repodata.json", "{}")
    return folder
