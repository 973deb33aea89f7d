"""Small compiled look-alikes of GPU packages, which a real Python can import."""

import functools
import struct
import subprocess
import tempfile
import zipfile
from pathlib import Path

from harness import write

# Before the interpreter's own RUNPATH, as in the real wheels.
WHEEL_PATH = "$ORIGIN:$ORIGIN/../../nvidia/nccl/lib:$ORIGIN/../../nvidia/cuda_runtime/lib"
OPEN = "import ctypes, os\nctypes.CDLL(os.path.join(os.path.dirname(__file__), {!r}), ctypes.RTLD_GLOBAL)\n"


def fat_binary(sm):
    entry = struct.pack("<HHIQ12xI32x", 2, 0, 64, 8, sm) + bytes(8)
    return struct.pack("<IHHQ", 0xBA55ED50, 1, 16, len(entry)) + entry


@functools.cache
def library(name, gives="", takes="", needs="", rpath="", version="", sm=0, flags="", compiler="gcc"):
    """Its bytes. `needs` are sonames; the first is linked as if it gave `takes`, in this `version`."""
    with tempfile.TemporaryDirectory() as place:
        folder = Path(place)
        source = "".join(f"void {each}(void);" for each in takes.split())
        source += "".join(f"void {each}(void) {{}}" for each in gives.split())
        source += f"void uses(void) {{ {''.join(f'{each}();' for each in takes.split())} }}"
        source += "int getpid(void); int own(void) { return getpid(); }" * ("-lc" in flags)
        if sm:
            code = ",".join(map(str, fat_binary(sm)))
            source += f'__attribute__((section(".nv_fatbin"))) unsigned char code[] = {{{code}}};'
        command = [
            compiler,
            "-shared",
            "-nostdlib",
            write(folder / "a.c", source),
            "-o",
            name,
            *flags.split(),
        ]
        command += ["-fPIC", f"-Wl,--no-as-needed,--disable-new-dtags,-soname,{name}"] * (compiler == "gcc")
        command += [f"-Wl,-rpath,{rpath}"] if rpath else []
        if version and gives:
            command += ["-Wl,--version-script", write(folder / "map", f"{version} {{ global: *; }};")]
        for index, need in enumerate(needs.split()):
            contents = library(need, takes * (not index), version=version * (not gives), compiler=compiler)
            command.append(write(folder / "needs" / need, contents))
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return (folder / name).read_bytes()


class Distribution:
    def __init__(self, name, version, files, requires=()):
        self.stem = f"{name.replace('-', '_')}-{version}"
        metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        metadata += "".join(f"Requires-Dist: {each}\n" for each in requires)
        info = f"{self.stem}.dist-info"
        self.files = {**files, f"{info}/METADATA": metadata}
        self.files[f"{info}/WHEEL"] = "Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: py3-none-any\n"
        self.files[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in [*self.files, f"{info}/RECORD"])

    def unpack(self, site):
        for path, contents in self.files.items():
            write(site / path, contents)

    def pack(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(folder / f"{self.stem}-py3-none-any.whl", "w") as wheel:
            for path, contents in self.files.items():
                wheel.writestr(path, contents)


def nccl(version="2.21.5"):
    gives = "ncclInit" + " ncclCommRegister" * (version > "2.19")
    return Distribution(
        "nvidia-nccl-cu12", version, {"nvidia/nccl/lib/libnccl.so.2": library("libnccl.so.2", gives)}
    )


def runtime():
    files = {"nvidia/cuda_runtime/lib/libcudart.so.12": library("libcudart.so.12", "cudaFree")}
    return Distribution("nvidia-cuda-runtime-cu12", "12.4.127", files)


def torch(tag="cu124"):
    needs = "libnccl.so.2 libcudart.so.12"
    files = {
        "torch/__init__.py": OPEN.format("lib/libtorch.so"),
        "torch/version.py": f"__version__ = '2.6.0+{tag}'\ncuda = '{tag[2:4]}.{tag[4:]}'\n",
        "torch/lib/libtorch.so": library(
            "libtorch.so", "_ZN2at3newEv", "ncclCommRegister", needs, WHEEL_PATH
        ),
    }
    pins = ["nvidia-nccl-cu12 (==2.21.5) ; platform_system == 'Linux'", "nvidia-cuda-runtime-cu12==12.4.127"]
    return Distribution("torch", "2.6.0", files, pins)


def extension_of_torch(symbol="_ZN2at3newEv", sm=0):
    return library("_C.so", takes=symbol, needs="libtorch.so libcudart.so.12", sm=sm)


def torchvision(version="0.21.0", symbol=None, tag="cu124"):
    fits = version == "0.21.0"
    files = {
        "torchvision/__init__.py": "import torch\n" + OPEN.format("_C.so"),
        "torchvision/version.py": f"__version__ = '{version}+{tag}'\n",
        "torchvision/_C.so": extension_of_torch(symbol or ("_ZN2at3newEv" if fits else "_ZN2at3oldEv")),
    }
    return Distribution("torchvision", version, files, [f"torch=={'2.6.0' if fits else '2.5.1'}"])


def install(site, *distributions):
    for each in distributions:
        each.unpack(site)
    return site
