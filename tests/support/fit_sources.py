"""Sources that are only indexes, for plans that are never carried out."""

import json

from fake_tools import RELEASES
from harness import write

ARCHIVE = {"sha256": "0" * 64, "size": "1000"}
PLATFORMS = ["linux-x86_64", "linux-sbsa", "linux-aarch64", "windows-x86_64"]


def index_of_every_release(folder):
    """As on NVIDIA's server, where CUDA 13 has no linux-aarch64."""
    for release, row in RELEASES.items():
        if not release.startswith(("12.", "13.")):
            continue
        platforms = [name for name in PLATFORMS if name != "linux-aarch64" or release.startswith("12.")]
        index = {
            name: {"version": f"{release}.99", "license": "CUDA Toolkit"}
            | {platform: {"relative_path": f"{name}.tar.xz", **ARCHIVE} for platform in platforms}
            for name in [
                "cuda_nvcc",
                "cuda_cudart",
                "cuda_cccl",
                "cuda_crt",
                "libnvvm",
                "visual_studio_integration",
            ]
        }
        write(folder / f"redistrib_{row['updates'][-1]['version']}.json", json.dumps(index))
    return folder


def index_of_compilers(folder):
    packages = [("gxx_impl_linux-64", f"{major}.3.0", "0") for major in range(11, 17)]
    rows = {
        f"{name}-{version}-{build}.conda": {
            "name": name,
            "version": version,
            "build": build,
            "build_number": 0,
        }
        | {"depends": [], "sha256": "0" * 64, "size": 1000}
        for name, version, build in [*packages, ("_openmp_mutex", "4.5", "2_gnu")]
    }
    write(folder / "linux-64/repodata.json", json.dumps({"packages.conda": rows}))
    write(folder / "noarch/repodata.json", "{}")
    return folder
