"""Which imports doctor says will fail, and why."""

import pytest
from compiled_packages import (
    Distribution,
    extension_of_torch,
    install,
    library,
    nccl,
    runtime,
    torch,
    torchvision,
)
from harness import expect, run, script, write
from python_packages import SITE, VENV, activate

TAGGED = "cpython-312-x86_64-linux-gnu.so"


@pytest.fixture
def site(machine):
    return activate(machine.make_healthy(release="12.4")).site


@pytest.fixture
def with_torch(site):
    return install(site, torch(), nccl(), runtime())


def packages(result):
    python = result.snapshot["python"]
    return {each["name"]: each for each in python["frameworks"] + python["gpu_packages"]}


def own(init, files, requires=()):
    return Distribution("own", "1.0", {"own/__init__.py": init, **files}, requires)


def test_packages_that_fit_load(machine, with_torch):
    install(with_torch, torchvision())
    result = machine.doctor()
    expect(result, "ready")
    assert [each["loads"] for each in packages(result).values()] == [True, True]


def test_a_companion_for_another_release(machine, with_torch):
    install(with_torch, torchvision("0.20.1"))
    live = machine.doctor()
    words = expect(live, "broken", "python.import-fails")
    assert "_ZN2at3oldEv" in words and "asks for torch==2.5.1" in words
    assert "pip install 'torchvision==0.21.0' --no-deps" in words
    saved = run("doctor", "--json", "--from", machine.write("/tmp/report.json", live.out))
    assert saved.words("python.import-fails") == words
    assert "'cudaenv fix --packages' repairs this" in machine.run("doctor").out


def test_a_pin_that_is_off_is_no_fault_while_the_import_works(machine, site):
    install(site, torch(), nccl("2.20.5"), runtime(), torchvision("0.20.1", symbol="_ZN2at3newEv"))
    expect(machine.doctor(), "ready")


def test_a_companion_comes_from_its_frameworks_index(machine, site):
    install(site, torch("cu126"), nccl(), runtime(), torchvision("0.20.1"))
    words = expect(machine.doctor(), "broken", "python.import-fails")
    assert "'torchvision==0.21.0+cu126' --no-deps --index-url https://download.pytorch.org/whl/cu126" in words


def test_an_old_wheel_and_an_old_companion_are_named_at_once(machine, site):
    install(site, torch(), nccl("2.16.2"), runtime(), torchvision("0.20.1"))
    result = machine.doctor()
    assert result.problems == ["python.import-fails"] * 2
    wheel, companion = result.json["findings"][:2]
    assert (
        "ncclCommRegister" in wheel["evidence"][0] and "'nvidia-nccl-cu12==2.21.5' --no-deps" in wheel["fix"]
    )
    assert "torchvision==0.21.0" in companion["fix"]


def test_every_missing_wheel_is_named_at_once(machine, site):
    install(site, torch(), torchvision())
    words = expect(machine.doctor(), "broken", "python.import-fails")
    assert "'nvidia-nccl-cu12==2.21.5' 'nvidia-cuda-runtime-cu12==12.4.127'" in words


@pytest.mark.parametrize("contents", [None, b"", b"\x7fELF\2\1"])
def test_a_wheels_library_that_is_damaged_or_gone(machine, with_torch, contents):
    file = with_torch / "nvidia/nccl/lib/libnccl.so.2"
    file.unlink() if contents is None else write(file, contents)
    words = expect(machine.doctor(), "broken", "python.import-fails")
    assert "'nvidia-nccl-cu12==2.21.5' --no-deps --force-reinstall" in words


def test_an_old_library_counts_only_where_the_loader_takes_it(machine, with_torch):
    machine.write("/opt/old/libnccl.so.2", library("libnccl.so.2", "ncclInit"))
    expect(machine.doctor(LD_LIBRARY_PATH="/opt/old"), "ready")
    words = expect(machine.doctor(LD_PRELOAD="/opt/old/libnccl.so.2"), "broken", "env.library-shadowed")
    assert "ncclCommRegister" in words and "unset LD_PRELOAD" in words


def test_the_packages_own_check_of_cudas_minor(machine, with_torch):
    files = {
        "torchaudio/version.py": "__version__ = '2.6.0+cu126'",
        "torchaudio/lib/libtorchaudio.so": extension_of_torch(),
    }
    install(with_torch, Distribution("torchaudio", "2.6.0+cu126", files))
    words = expect(machine.doctor(), "broken", "python.import-fails")
    assert "finds 12.4 where it needs 12.6" in words
    assert "uninstall -y torchaudio" in words and "install 'torchaudio==2.6.0'" in words


def test_a_jax_plugin_of_another_release(machine):
    activate(machine.make_healthy()).add("jaxlib", "0.10.2", "jaxlib").add(
        "jax-cuda13-plugin", "0.9.2"
    ).cudnn()
    words = expect(machine.doctor(), "broken", "python.import-fails")
    assert "'jax-cuda13-plugin==0.10.2' 'jax-cuda13-pjrt==0.10.2'" in words


def test_cupy_for_a_cuda_that_is_not_here(machine):
    core = {f"cupy/_core/core.{TAGGED}": library("core.so")}
    install(activate(machine.make_healthy()).site, Distribution("cupy-cuda12x", "13.6.0", core))
    words = expect(machine.doctor(), "broken", "python.import-fails")
    assert "libnvrtc.so.12" in words and "install 'cupy-cuda13x==13.6.0'" in words
    machine.write("/opt/nvrtc/libnvrtc.so.12", library("libnvrtc.so.12"))
    expect(machine.doctor(LD_LIBRARY_PATH="/opt/nvrtc"), "ready")


def test_a_cupy_that_finds_its_libraries_may_be_for_another_cuda(machine, with_torch):
    install(
        with_torch, Distribution("cupy-cuda13x", "13.6.0", {f"cupy/_core/core.{TAGGED}": library("core.so")})
    )
    machine.write("/opt/nvrtc/libnvrtc.so.13", library("libnvrtc.so.13"))
    expect(machine.doctor(LD_LIBRARY_PATH="/opt/nvrtc"), "ready")


def test_a_package_that_survives_its_failure_only_warns(machine, with_torch):
    install(
        with_torch, Distribution("xformers", "0.0.28", {"xformers/_C.so": extension_of_torch("_ZN2at3oldEv")})
    )
    assert "xformers==0.0.29.post3" in expect(machine.doctor(), "ready", "python.import-fails?")


def test_flash_attention_is_built_again(machine, with_torch):
    files = {f"flash_attn_2_cuda.{TAGGED}": extension_of_torch("_ZN2at3oldEv")}
    install(with_torch, Distribution("flash-attn", "2.7.3", files))
    words = expect(machine.doctor(), "broken", "python.import-fails")
    assert "'flash-attn==2.7.3' --no-deps --force-reinstall --no-build-isolation" in words


@pytest.mark.parametrize("tag, problems", [("124", []), ("118", ["python.import-fails?"])])
def test_bitsandbytes_needs_a_library_for_torchs_cuda(machine, with_torch, tag, problems):
    files = {f"bitsandbytes/libbitsandbytes_cuda{tag}.so": library("bnb.so", needs="libcudart.so.12")}
    install(with_torch, Distribution("bitsandbytes", "0.45.5", files))
    expect(machine.doctor(), "ready", *problems)


@pytest.mark.parametrize(
    "init, problem",
    [
        ("from . import _C", "python.import-fails"),
        ("from .inner import (\n  a,\n  b as c,\n)", "python.import-fails"),
        ("import torch\ntorch.ops.load_library(path)", "python.import-fails"),
        (
            "try:\n    from . import _C\nexcept ImportError as e:\n    raise OSError from e",
            "python.import-fails",
        ),
        (
            "def f(a):\n  try:\n    CDLL(a)\n  except OSError:\n    raise\nfor a in b:\n  f(a)",
            "python.import-fails",
        ),
        ("def f(a):\n  try:\n    CDLL(a)\n  except OSError:\n    pass\nf(a)", "python.import-fails?"),
        ("try:\n    from . import _C\nexcept ImportError:\n    pass", "python.import-fails?"),
        ('"""Use it so:\nimport own._C\n"""', "python.import-fails?"),
        ("def late():\n    torch.ops.load_library(path)\n", "python.import-fails?"),
    ],
)
def test_an_unknown_package_is_an_error_when_its_import_reaches_the_failure(
    machine, with_torch, init, problem
):
    files = {
        "own/inner.py": "import os, own._C as native",
        f"own/_C.{TAGGED}": extension_of_torch("_ZN2at3oldEv"),
    }
    install(with_torch, own(init, files))
    assert "own 1.0" in expect(machine.doctor(), "ready" if "?" in problem else "broken", problem)


def test_a_package_with_a_module_for_each_cuda_needs_only_one(machine, with_torch):
    files = {
        f"own/cu{major}.so": library("a.so", needs=f"libtorch.so libcudart.so.{major}") for major in (11, 12)
    }
    install(with_torch, own("", files))
    expect(machine.doctor(), "ready")


@pytest.mark.parametrize(
    "init, requires, problems",
    [
        ("from . import _C", [], ["python.import-fails"]),
        ("import torch\nfrom . import _C", [], []),
        ("import ctypes\ntry: ctypes.CDLL(x)\nexcept: pass\nfrom . import _C", [], []),
        ("from . import _C", ["nvidia-cuda-runtime-cu12"], []),
    ],
)
def test_a_wheels_library_is_found_only_when_something_loads_it(
    machine, with_torch, init, requires, problems
):
    install(with_torch, own(init, {"own/_C.so": library("_C.so", needs="libcudart.so.12")}, requires))
    words = expect(machine.doctor(), "broken" if problems else "ready", *problems)
    assert ("Import torch first" in words) == bool(problems)


@pytest.mark.parametrize("other, problems", [("ops25", []), ("config", ["python.import-fails?"])])
def test_a_file_for_another_torch_counts_unless_it_is_a_variant(machine, with_torch, other, problems):
    install(
        with_torch,
        own(
            "", {"own/ops26.so": extension_of_torch(), f"own/{other}.so": extension_of_torch("_ZN2at3oldEv")}
        ),
    )
    expect(machine.doctor(), "ready", *problems)


def test_a_symbol_may_come_from_another_file_of_the_package(machine, with_torch):
    files = {"own/libfirst.so": library("libfirst.so", "shared"), "own/_C.so": extension_of_torch("shared")}
    install(with_torch, own("from . import _C", files))
    expect(machine.doctor(), "ready")


def test_a_wheel_that_was_built_elsewhere_is_not_built_again(machine, with_torch):
    install(
        with_torch,
        own("from . import _C", {"own/_C.so": extension_of_torch("_ZN2at3oldEv")}, ["torch==2.5.1"]),
    )
    assert "--no-binary own" in expect(machine.doctor(), "broken", "python.import-fails")
    write(with_torch / "own-1.0.dist-info/WHEEL", "Tag: cp312-cp312-manylinux_2_28_x86_64")
    words = expect(machine.doctor(), "broken", "python.import-fails")
    assert "pip install" not in words and "of its own, with torch==2.5.1" in words


def test_a_package_that_only_its_name_shows_to_be_for_cuda(machine, site):
    files = {"own/__init__.py": "from . import _C", "own/_C.so": library("_C.so", needs="libown.so")}
    install(site, Distribution("own-cu12", "1", files, ["libown-cu12>=1.2.3"]))
    assert "install 'libown-cu12==1.2.3'" in expect(machine.doctor(), "broken", "python.import-fails")


def test_a_module_for_another_python(machine, with_torch):
    install(
        with_torch, own("from . import _C", {"own/_C.cpython-310-x86_64-linux-gnu.so": extension_of_torch()})
    )
    assert "Python 3.10, and this is 3.12" in expect(machine.doctor(), "broken", "python.import-fails")


@pytest.mark.parametrize("sm, problems", [(90, []), (80, ["run.no-kernel-image?"])])
def test_whether_a_package_has_code_for_the_gpu(machine, with_torch, sm, problems):
    install(with_torch, own("", {"own/_C.so": extension_of_torch(sm=sm)}))
    result = machine.doctor()
    expect(result, "ready", *problems)
    assert packages(result)["own"]["architectures"] == [sm]


def test_gpu_code_that_cannot_be_read_is_unknown(machine, with_torch):
    garbled = extension_of_torch(sm=80).replace(b"\x50\xed\x55\xba", b"junk")
    install(with_torch, own("", {"own/_C.so": garbled}))
    result = machine.doctor()
    expect(result, "ready")
    assert packages(result)["own"]["architectures"] == []


def test_a_package_without_cuda_is_not_looked_at(machine, site):
    install(site, own("from . import _C", {"own/_C.so": library("_C.so", needs="libabsent.so")}))
    result = machine.doctor()
    expect(result, "ready")
    assert not packages(result)


def test_the_rest_is_judged_without_a_driver(machine):
    site = install(activate(machine).site, torch(), nccl(), runtime())
    machine.add_toolchain("12.4")
    for symbol, problems in [("_ZN2at3newEv", []), ("_ZN2at3oldEv", ["python.import-fails"])]:
        module = library("_C.so", takes=f"cuInit {symbol}", needs="libcuda.so.1 libtorch.so")
        install(site, own("from . import _C", {"own/_C.so": module}))
        assert machine.doctor().ids("error") == problems


@pytest.mark.parametrize(
    "name, text",
    [
        ("own.pth", "# sources\r\nimport os\r\n/src/own\r\n"),
        ("__editable___own_1_0_finder.py", "MAPPING: dict[str, str] = {'own': '/src/own/own'}\n"),
    ],
)
def test_an_editable_install_is_followed(machine, with_torch, name, text):
    install(with_torch, Distribution("own", "1.0", {name: text}))
    machine.write("/src/own/own/__init__.py", "from ._C import *")
    machine.write(f"/src/own/own/_C.{TAGGED}", extension_of_torch("_ZN2at3oldEv"))
    assert "/src/own/own/_C." in expect(machine.doctor(), "broken", "python.import-fails")


@pytest.mark.parametrize(
    "body, verdict, problems",
    [
        ("echo 'cudaenv: imported'", "ready", []),
        ("echo 'cudaenv: importing'; echo 'OSError: no'; exit 1", "broken", ["python.import-fails"]),
    ],
)
def test_a_real_import_settles_the_prediction(machine, site, body, verdict, problems):
    install(site, own("from . import _C", {"own/_C.so": library("_C.so", needs="libcudart.so.11")}))
    script(machine / f"{VENV}/bin/python", body)
    expect(machine.doctor("--deep"), verdict, *problems)


@pytest.fixture
def with_triton(machine, with_torch):
    driver = {"triton/backends/nvidia/driver.py": "libraries = ['libcuda.so.1']"}
    install(with_torch, Distribution("triton", "3.2.0", driver))
    script(with_torch / "triton/backends/nvidia/bin/ptxas", "")
    machine.write("/usr/include/python3.12/Python.h")
    machine.env["TRITON_LIBCUDA_PATH"] = "/usr/lib/x86_64-linux-gnu"
    expect(machine.doctor(), "ready")
    return with_torch


@pytest.mark.parametrize("compiler", ["/opt/gone/gcc", "gcc-99", "ccache gcc", ""])
def test_cc_must_name_one_program(machine, with_triton, compiler):
    assert "unset CC" in expect(machine.doctor(CC=compiler), "broken", "python.compile-fails")
    expect(machine.doctor(CC="gcc"), "ready")


def test_an_older_triton_imports_setuptools(machine, with_triton):
    write(with_triton / "triton/runtime/build.py", "import os\nimport setuptools\n")
    assert "install 'setuptools==" in expect(machine.doctor(), "ready", "python.import-fails?")
    install(with_triton, Distribution("setuptools", "80", {}))
    expect(machine.doctor(), "ready")


def test_what_the_machine_lacks_for_triton_only_warns(machine, with_triton):
    write(with_triton / "triton/backends/nvidia/driver.py", "libraries = ['cuda']")
    assert "no libcuda.so to link" in expect(machine.doctor(), "ready", "python.compile-fails?")
    machine.remove("/usr/include/python3.12")
    assert "install python3.12-dev" in expect(machine.doctor(), "ready", "python.compile-fails?")
    machine.remove(f"{VENV}/{SITE}/triton-3.2.0.dist-info")
    expect(machine.doctor(), "ready")


@pytest.mark.parametrize(
    "value, words",
    [
        *[(value, "") for value in ["9.0", "8.0;9.0a", "7.5 8.6+PTX", "Hopper", "native", ""]],
        ("6.1", "leaves out sm_90"),
        ("3.5;9.0", "nvcc 12.4 does not build"),
        ("sm_90", "no architecture"),
        ("8.0,9.0", "no architecture"),
    ],
)
def test_the_list_of_architectures_for_extensions(machine, with_torch, value, words):
    result = machine.doctor(TORCH_CUDA_ARCH_LIST=value)
    assert words in expect(result, "broken" if words else "ready", *["python.compile-fails"] * bool(words))
