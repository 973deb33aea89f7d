"""doctor's predictions against real imports of real wheels.

Usage: python_environments.py CUDAENV FOLDER [NAME...]

It builds each environment in FOLDER with uv, which takes some 45 GB, and needs no GPU. A prediction is right
when doctor raises an error exactly if an import fails, and names a failure exactly if the GPU code does
not load.
"""

import json
import os
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

SITE = "lib/python3.11/site-packages"
TORCH = "torch==2.6.0 numpy pillow setuptools<80"
TORCH_11 = "torch==2.11.0 torchvision==0.26.0 torchaudio==2.11.0"
JAX = "jax[cuda12]==0.6.2"
# Each fails when the package's GPU code does not load, and needs no GPU to say so.
XFORMERS = "import xformers._cpp_lib as lib; assert not lib._cpp_library_load_exception"
TRITON = "import triton"
NVRTC = "from cupy_backends.cuda.libs import cublas, nvrtc; nvrtc.getVersion(); from cupy.cuda import cufft"
PLUGIN = "from jaxlib import gpu_solver; assert gpu_solver._cusolver"
CUBLAS = "import ctypes; ctypes.CDLL('libcublas.so.12')"
CUDNN = CUBLAS + "; ctypes.CDLL('libcudnn_ops.so.9')"
CUDART = "assert 'libcudart.so.12' in open('/proc/self/maps').read()"
# The provider crashes unless onnxruntime itself opens it, so it is only linked.
PROVIDER = """
import glob, os, subprocess, onnxruntime
site = os.path.dirname(onnxruntime.__path__[0])
provider = f"{site}/onnxruntime/capi/libonnxruntime_providers_cuda.so"
found = subprocess.check_output(["ldd", provider], text=True,
                                env={"LD_LIBRARY_PATH": ":".join(glob.glob(f"{site}/nvidia/*/lib"))})
assert not [line for line in found.splitlines() if "not found" in line and "libcuda.so" not in line]
"""


@dataclass
class Case:
    name: str
    packages: str
    imports: str
    forced: str = ""  # installed afterwards, whatever the others ask for
    loads: str = ""
    removed: str = ""
    variables: dict = field(default_factory=dict)  # {NAME} is another case's site-packages


OLD_NCCL = "{t26-old-nccl}/nvidia/nccl/lib"
OLD_JITLINK = "{t26-old-jitlink}/nvidia/nvjitlink/lib"
CASES = [
    Case("t26", f"{TORCH} torchvision==0.21.0 torchaudio==2.6.0", "torch, torchvision, torchaudio"),
    Case("t26-old-vision", TORCH, "torchvision", "torchvision==0.20.1"),
    Case("t26-new-vision", TORCH, "torchvision", "torchvision==0.22.0"),
    Case("t26-vision-for-13", TORCH, "torchvision", "torchvision==0.26.0"),
    Case("t26-old-audio", TORCH, "torchaudio", "torchaudio==2.5.1"),
    Case("t26-new-audio", TORCH, "torchaudio", "torchaudio==2.11.0"),
    Case("t26-old-jitlink", TORCH, "torch", "nvidia-nvjitlink-cu12==12.1.105"),
    Case("t26-new-jitlink", TORCH, "torch", "nvidia-nvjitlink-cu12==12.8.93"),
    Case("t26-old-nccl", TORCH, "torch", "nvidia-nccl-cu12==2.16.2"),
    Case("t26-near-nccl", TORCH, "torch", "nvidia-nccl-cu12==2.20.5"),
    Case("t26-cudnn-8", TORCH, "torch", "nvidia-cudnn-cu12==8.9.2.26"),
    Case("t26-old-cupti", TORCH, "torch", "nvidia-cuda-cupti-cu12==12.1.105"),
    Case("t26-no-cusparselt", TORCH, "torch", removed="nvidia-cusparselt-cu12"),
    Case("t26-no-wheels", TORCH, "torch", removed="nvidia-cublas-cu12 nvidia-cuda-runtime-cu12"),
    Case("t26-preload", TORCH, "torch", variables={"LD_PRELOAD": f"{OLD_NCCL}/libnccl.so.2"}),
    Case("t26-nccl-on-path", TORCH, "torch", variables={"LD_LIBRARY_PATH": OLD_NCCL}),
    Case("t26-jitlink-on-path", TORCH, "torch", variables={"LD_LIBRARY_PATH": OLD_JITLINK}),
    Case("t26-xformers", f"{TORCH} xformers==0.0.29.post3 bitsandbytes==0.45.5", "xformers", loads=XFORMERS),
    Case("t26-old-xformers", TORCH, "xformers", "xformers==0.0.28.post3", XFORMERS),
    Case("t26-ctranslate2", f"{TORCH} ctranslate2==4.5.0", "ctranslate2", loads=CUDNN),
    Case(
        "t26-vllm", "vllm==0.8.5 transformers<4.52", "vllm, torchvision, torchaudio, xformers", loads=TRITON
    ),
    Case("t26-torchtext", TORCH, "torchtext", "torchtext==0.18.0 tqdm requests urllib3 idna certifi"),
    Case("t26-torchao", f"{TORCH} torchao==0.9.0", "torchao"),
    Case(
        "t23",
        "torch==2.3.1 torchvision==0.18.1 torchaudio==2.3.1 numpy<2",
        "torchvision, torchaudio",
        loads=TRITON,
    ),
    Case("t23-near-vision", "torch==2.3.1 numpy<2 pillow", "torchvision", "torchvision==0.18.0", TRITON),
    Case("t23-torchtext", "torch==2.3.1 torchtext==0.18.0 numpy<2", "torchtext", loads=TRITON),
    Case("t28", "torch==2.8.0 torchvision==0.23.0 torchaudio==2.8.0", "torchvision, torchaudio"),
    Case("t28-old-nccl", "torch==2.8.0", "torch", "nvidia-nccl-cu12==2.21.5"),
    Case("t28-old-runtime", "torch==2.8.0", "torch", "nvidia-cuda-runtime-cu12==12.4.127"),
    Case("t28-old-audio", "torch==2.8.0", "torchaudio", "torchaudio==2.6.0"),
    Case("t211", TORCH_11, "torchvision, torchaudio"),
    Case("t211-old-vision", TORCH_11, "torchvision", "torchvision==0.25.0"),
    Case("t211-preload", TORCH_11, "torch", variables={"LD_PRELOAD": f"{OLD_NCCL}/libnccl.so.2"}),
    Case(
        "t216",
        "torch==2.16.0 torchvision==0.29.2 torchaudio==2.11.1 bitsandbytes==0.51.0",
        "torchvision, torchaudio, bitsandbytes",
    ),
    Case("t216-old-audio", "torch==2.16.0", "torchaudio", "torchaudio==2.11.0"),
    Case("jax", JAX, "jax", loads=PLUGIN),
    Case("jax-old-plugin", JAX, "jax", "jax-cuda12-plugin==0.5.3 jax-cuda12-pjrt==0.5.3", PLUGIN),
    Case("jax-old-jaxlib", JAX, "jax", "jaxlib==0.5.3"),
    Case("jax-13", "jax[cuda13]==0.10.2", "jax", loads=PLUGIN),
    Case("tf218", "tensorflow[and-cuda]==2.18.0", "tensorflow", loads=CUDART),
    Case("tf218-alone", "tensorflow==2.18.0", "tensorflow", loads=CUDART),
    Case("tf222-alone", "tensorflow==2.22.0", "tensorflow", loads=CUBLAS),
    Case("cupy13-for-12", "cupy-cuda12x==13.6.0", "cupy", loads=NVRTC),
    Case("cupy14-for-12", "cupy-cuda12x==14.3.0", "cupy", loads=NVRTC),
    Case("cupy14-for-12-wheels", f"{TORCH} cupy-cuda12x==14.3.0", "cupy", loads=NVRTC),
    Case("cupy14-for-13", "cupy-cuda13x==14.2.0", "cupy", loads=NVRTC),
    Case("cupy12-for-11", "cupy-cuda11x==12.3.0 numpy<2", "cupy"),
    Case("ort120-alone", "onnxruntime-gpu==1.20.2", "onnxruntime", loads=PROVIDER),
    Case("ort120-torch", f"{TORCH} onnxruntime-gpu==1.20.2", "onnxruntime", loads=PROVIDER),
    Case("ort127", "onnxruntime-gpu==1.27.0", "onnxruntime", loads=PROVIDER),
    Case("ort132", "onnxruntime-gpu==1.32.0", "onnxruntime", loads=PROVIDER),
]


def build(case, folder):
    if (folder / "built").exists():
        return
    subprocess.run(["uv", "-q", "venv", "--clear", "--python", "3.11", folder], check=True)
    steps = [("install", case.packages), ("install --no-deps", case.forced), ("uninstall", case.removed)]
    for verb, packages in steps:
        if packages:
            subprocess.run(
                ["uv", "-q", "pip", *verb.split(), "--python", folder, *packages.split()], check=True
            )
    (folder / "built").touch()


def judge(cudaenv, case, root):
    folder = root / case.name
    sites = {other.name: root / other.name / SITE for other in CASES}
    env = {**os.environ, **{name: value.format_map(sites) for name, value in case.variables.items()}}

    def works(code):
        return not subprocess.run(
            [folder / "bin/python", "-c", code], env=env, capture_output=True
        ).returncode

    imports = works(f"import {case.imports}")
    truth = "fails" if not imports else "works" if works(f"import {case.imports}\n{case.loads}") else "no-gpu"
    command = [cudaenv, "doctor", "--quick", "--json", "--python", folder]
    report = json.loads(subprocess.run(command, env=env, capture_output=True).stdout)
    python = report["snapshot"]["python"]
    errors = [each["id"] for each in report["findings"] if each["severity"] == "error"]
    failed = [each["name"] for each in python["frameworks"] + python["gpu_packages"] if each["failure"]]
    predicted = "fails" if errors else "no-gpu" if failed else "works"
    print(f"{'right' if predicted == truth else 'WRONG'}  {case.name}: {truth}; doctor: {predicted}", *failed)
    return predicted == truth, bool(errors) and imports


def main():
    cudaenv, root = sys.argv[1], Path(sys.argv[2]).absolute()
    cases = [case for case in CASES if case.name in sys.argv[3:] or len(sys.argv) == 3]
    for case in cases:
        build(case, root / case.name)
    right, false_errors = map(sum, zip(*[judge(cudaenv, case, root) for case in cases], strict=True))
    print(f"{right} of {len(cases)} right, {false_errors} false errors")
    return false_errors or right < 0.95 * len(cases)


if __name__ == "__main__":
    sys.exit(main())
