"""inspect, on what real nvcc, ar and MinGW build. tests/gpu/which_code_runs.py has a real GPU agree."""

import random
import re
import shutil
import struct
import subprocess
import zipfile
from collections import Counter
from pathlib import Path

import pytest
from harness import run, write
from outside import cached
from staged_machine import LIBRARIES

RECIPE = r"""
set -eu
mkdir -p "$0" && cd "$0"
printf '__global__ void k(int *p) { *p = 1; }\nint main() { k<<<1, 1>>>(0); }\n' >main.cu
printf '__global__ void other(int *p) { *p = 2; }\n' >other.cu
PATH=$1/bin:$PATH
sm() { echo "-gencode arch=compute_$1,code=sm_$1"; }
ptx() { echo "-gencode arch=compute_$1,code=compute_$1"; }
for target in 80 90 90a 100f; do
    nvcc $(sm $target) -cubin main.cu -o sm_$target.cubin
    nvcc $(sm $target) -fatbin main.cu -o sm_$target.fatbin
done
for target in 80 90a 100; do nvcc $(ptx $target) -fatbin main.cu -o compute_$target.fatbin; done
nvcc -arch=compute_80 -ptx main.cu -o compute_80.ptx
nvcc $(sm 90) -c main.cu -o sm_90.o
nvcc $(sm 80) -Xcompiler -fPIC -c other.cu -o sm_80.o
nvcc sm_90.o -o program
nvcc sm_90.o sm_80.o -o mixed
nvcc sm_90.o -cudart shared -o shared-runtime
nvcc -shared sm_80.o -cudart shared -o libother.so
nvcc -arch=sm_80 -rdc=true main.cu other.cu -o separable
ar rc libboth.a sm_90.o sm_80.o
PATH=$2/bin:$PATH
nvcc -arch=sm_80 main.cu -o cuda-12
nvcc $(sm 90a) -cubin main.cu -o cuda-12.cubin
nvcc $(sm 90) -Xfatbin -compress-all -c main.cu -o packed.o
nvcc -Xfatbin -compress-all packed.o -o packed
"""
ANY_DRIVER = ["--driver", "580.95.05"]


@pytest.fixture(scope="session")
def built(conda_toolkit):
    toolkits = conda_toolkit("13.0"), conda_toolkit("12.4")
    return cached(
        f"binaries-{zipfile.crc32(RECIPE.encode()):x}", lambda to: ["sh", "-c", RECIPE, to, *toolkits]
    )


def inspect(*arguments, **options):
    return run("inspect", "--json", *arguments, **options)


def described(path):
    (file,) = inspect(path, "--gpu", "sm_90").json["files"]
    return file


def targets(file, role="loaded"):
    return [code["target"] for code in file["code"] if code["role"] == role]


def for_windows(built, tmp_path, output, *flags):
    """nvcc's fat binary in the section where MSVC puts it."""
    write(tmp_path / "code.s", f'.section .nv_fatbin,"dr"\n.incbin "{built}/sm_90.fatbin"\n')
    write(tmp_path / "main.c", "int cudaFree(void *);\nint main(void) { return cudaFree(0); }\n")
    write(tmp_path / "cudart.def", "LIBRARY cudart64_13.dll\nEXPORTS\ncudaFree\n")
    subprocess.run(["x86_64-w64-mingw32-dlltool", "-d", "cudart.def", "-l", "rt.a"], cwd=tmp_path, check=True)
    subprocess.run(["x86_64-w64-mingw32-gcc", *flags, "code.s", "-o", output], cwd=tmp_path, check=True)
    return tmp_path / output


def wheel(path, **members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("package/__init__.py", "")
        for name, file in members.items():
            archive.write(file, f"package/{name}.so")
    return path


@pytest.mark.parametrize(
    ("name", "kind", "cuda", "code"),
    [
        ("program", "program", "13.0", ["sm_90"]),
        ("cuda-12", "program", "12.4", ["sm_80", "compute_80"]),
        ("libother.so", "shared-library", "13.0", ["sm_80"]),
        ("libboth.a", "static-library", "13.0", ["sm_80", "sm_90"]),
        ("sm_90.o", "object", "13.0", ["sm_90"]),
        ("sm_90.cubin", "cubin", "13.0", ["sm_90"]),
        ("sm_90a.cubin", "cubin", "13.0", ["sm_90a"]),
        ("cuda-12.cubin", "cubin", "12.4", ["sm_90a"]),
        ("sm_100f.fatbin", "fatbin", "13.0", ["sm_100f"]),
        ("compute_80.ptx", "ptx", "13.0", ["compute_80"]),
        ("separable", "program", "13.0", ["sm_80"]),
    ],
)
def test_each_kind_of_file(built, tmp_path, name, kind, cuda, code):
    file = described(shutil.copy(built / name, tmp_path / "no telling name"))
    assert (file["kind"], file["cuda"], targets(file)) == (kind, cuda, code)


def test_the_link_steps_stub_and_the_linkers_input_are_apart(built):
    assert targets(described(built / "program"), "empty") == ["sm_75"]
    assert targets(described(built / "separable"), "link-input") == ["sm_80", "compute_80"]


@pytest.mark.once
@pytest.mark.parametrize("name", ["program", "mixed", "separable", "libboth.a", "cuda-12", "sm_90a.fatbin"])
def test_it_agrees_with_cuobjdump(built, conda, name):
    cuobjdump = conda("cuobjdump-13.0", "cuda-version=13.0", "cuda-cuobjdump") / "bin/cuobjdump"
    listing = subprocess.run(
        [cuobjdump, "-all", "-lelf", "-lptx", built / name], capture_output=True, text=True
    )
    ours = Counter()
    for code in described(built / name)["code"]:
        ours["ELF" if code["kind"] == "machine" else "PTX", str(code["sm"])] += code["images"]
    assert ours and ours == Counter(re.findall(r"^(ELF|PTX) file.*sm_(\d+)", listing.stdout, re.MULTILINE))


@pytest.mark.parametrize(
    ("name", "gpu", "verdict"),
    [
        ("sm_90.fatbin", "H100", "runs"),
        ("sm_90a.fatbin", "H100", "runs"),
        ("compute_80.fatbin", "H100", "runs-after-jit"),
        ("compute_90a.fatbin", "H100", "runs-after-jit"),
        ("sm_80.fatbin", "H100", "fails"),
        ("sm_100f.fatbin", "H100", "fails"),
        ("compute_100.fatbin", "H100", "fails"),
        ("sm_80.cubin", "RTX 4090", "runs"),
        ("sm_100f.fatbin", "sm_103", "runs"),
        ("sm_100f.fatbin", "sm_120", "fails"),
        ("compute_90a.fatbin", "sm_100", "fails"),
        ("program", "sm_90", "runs"),
        ("program", "sm_75", "fails"),
        ("libboth.a", "sm_90", "partly"),
        ("packed", "sm_90", "runs"),
        ("separable", "sm_90", "runs-after-jit"),
    ],
)
def test_which_code_runs(built, name, gpu, verdict):
    result = inspect(built / name, "--gpu", gpu, *ANY_DRIVER)
    problems = {"fails": ["run.no-kernel-image"], "partly": ["run.no-kernel-image?"]}.get(verdict, [])
    assert (result.verdict, result.problems, result.status) == (verdict, problems, verdict == "fails")


@pytest.mark.parametrize("gpus", [("sm_75", "sm_90"), ("sm_90", "sm_75")])
def test_every_named_gpu_is_judged(built, gpus):
    result = inspect(built / "sm_90.fatbin", "--gpu", gpus[0], "--gpu", gpus[1], *ANY_DRIVER)
    assert result.status == 1 and "sm_75" in result.words("run.no-kernel-image")


def test_separable_code_fails_with_an_error_of_its_own(built):
    assert "error 500" in inspect(built / "separable", "--gpu", "sm_75").words("run.no-kernel-image")


def test_a_program_with_one_file_built_for_another_gpu(built):
    result = inspect(built / "mixed", "--gpu", "sm_90")
    assert (result.verdict, result.problems) == ("partly", ["run.no-kernel-image"])
    assert "1 of its 2" in result.words("run.no-kernel-image")


@pytest.mark.parametrize(
    ("name", "gpu", "driver", "problems"),
    [
        ("program", "sm_90", "575", ["driver.too-old"]),
        ("separable", "sm_90", "575", ["driver.too-old"]),
        ("program", "sm_90", "580", []),
        ("cuda-12", "sm_80", "535", []),
        ("cuda-12", "sm_90", "535", ["driver.ptx-too-new"]),
        ("cuda-12", "sm_90", "550", []),
        ("cuda-12", "sm_80", "470", ["driver.too-old"]),
        ("cuda-12", "sm_120", "550", ["driver.gpu-unsupported"]),
    ],
)
def test_the_driver(built, name, gpu, driver, problems):
    assert inspect(built / name, "--gpu", gpu, "--driver", driver).problems == problems


@pytest.mark.parametrize(
    ("name", "variables", "error"),
    [
        ("sm_90.fatbin", {}, None),
        ("sm_80.fatbin", {}, "209"),
        ("sm_90.fatbin", {"CUDA_FORCE_PTX_JIT": 1}, "209"),
        ("sm_90.fatbin", {"CUDA_DISABLE_PTX_JIT": 1}, None),
        ("compute_80.fatbin", {"CUDA_FORCE_PTX_JIT": 1}, None),
        ("compute_80.fatbin", {"CUDA_DISABLE_PTX_JIT": 1}, "223"),
    ],
)
def test_this_machine(built, machine, name, variables, error):
    result = machine.make_healthy().run("inspect", "--json", f"/host{built}/{name}", **variables)
    assert result.json["driver"] == {"version": "580.95.05", "cuda": "13.0"}
    assert (result.status, re.findall(r"error (\d+)", result.out)) == ((1, [error]) if error else (0, []))


def test_with_no_gpu_the_verdict_is_unknown(built, machine):
    result = machine.run("inspect", "--json", f"/host{built}/program")
    assert (result.status, result.verdict, result.problems) == (0, "unknown", [])
    assert "--gpu" in machine.run("inspect", f"/host{built}/program").out


def test_a_library_that_the_loader_does_not_find(built, machine, conda_toolkit):
    machine.make_healthy()
    folder = "/usr/local/cuda-13.0/lib64"
    runtime = (conda_toolkit("13.0") / "lib/libcudart.so.13").read_bytes()
    machine.write("/usr/local/cuda-13.0/lib64/libcudart.so.13", runtime)
    for name in ("libdl.so.2", "libpthread.so.0", "librt.so.1"):
        machine.write(f"{LIBRARIES}/{name}", Path(LIBRARIES, name).read_bytes())
    program = ["inspect", "--json", f"/host{built}/shared-runtime"]
    result = machine.run(*program)
    assert result.problems == ["env.library-path"]
    assert f"env LD_LIBRARY_PATH={folder}" in result.words("env.library-path")
    assert machine.run(*program, LD_LIBRARY_PATH=folder).verdict == "runs"


@pytest.mark.parametrize(
    ("flags", "kind", "needs"),
    [
        (["main.c", "rt.a", "-s"], "program", ["cudart64_13.dll"]),
        (["main.c", "rt.a", "-s", "-shared"], "shared-library", ["cudart64_13.dll"]),
        (["-c"], "object", []),
        (["-c", "-Wa,-mbig-obj"], "object", []),
    ],
)
def test_windows_files(built, tmp_path, flags, kind, needs):
    file = described(for_windows(built, tmp_path, "out.exe", *flags))
    assert (file["kind"], file["os"], targets(file)) == (kind, "windows", ["sm_90"])
    assert [library["name"] for library in file["libraries"]] == needs


def test_a_wheel(built, tmp_path):
    path = wheel(tmp_path / "a.whl", kernels=built / "libother.so")
    file = described(path)
    assert [member["path"] for member in file["members"]] == ["package/kernels.so"]
    assert [library["name"] for library in file["libraries"]] == ["libcudart.so.13"]
    assert (file["verdict"], inspect(path, "--gpu", "A100").verdict) == ("fails", "runs")


def test_a_member_with_a_name_beyond_ascii(built, tmp_path):
    file = described(wheel(tmp_path / "a.whl", **{"Zoë 张": built / "libother.so"}))
    assert [member["path"] for member in file["members"]] == ["package/Zoë 张.so"]


def test_a_member_larger_than_what_is_kept_of_it(built, tmp_path):
    write(tmp_path / "filler.s", '.section .rodata\n.zero 30000000\n.section .tail,"aw"\n.zero 30000000\n')
    link = ["gcc", "-shared", "-z", "noexecstack", "filler.s", built / "sm_80.o", "-o", "big.so"]
    subprocess.run(link, cwd=tmp_path, check=True)
    assert targets(described(wheel(tmp_path / "a.whl", big=tmp_path / "big.so"))) == ["sm_80"]


def test_an_unknown_kind_of_code_is_no_verdict(built, tmp_path):
    fatbin = bytearray((built / "sm_90.fatbin").read_bytes())
    struct.pack_into("<H", fatbin, 16, 0x80)
    result = inspect(write(tmp_path / "tile", bytes(fatbin)), "--gpu", "sm_90")
    assert (result.status, result.verdict, result.problems) == (3, "unknown", [])


def test_a_file_without_kernels():
    result = inspect("/bin/true", "--gpu", "sm_90")
    assert (result.status, result.verdict) == (0, "no-gpu-code")


@pytest.mark.parametrize("name", ["program", "libboth.a", "sm_90.o", "sm_90.cubin", "sm_90.fatbin", "wheel"])
def test_a_file_that_is_cut_short(built, tmp_path, name):
    whole = wheel(tmp_path / name, a=built / "libother.so") if name == "wheel" else built / name
    contents = whole.read_bytes()
    for size in [len(contents) - 9, *random.Random(1).sample(range(200, len(contents) - 9), 4)]:
        run("inspect", write(tmp_path / "cut", contents[:size])).assert_refused("cut", "damaged", "again")


def test_what_is_no_compiled_file(built, tmp_path):
    run("inspect").assert_refused("needs a file")
    run("inspect", tmp_path).assert_refused("folder", "cudaenv check")
    run("inspect", tmp_path / "gone").assert_refused("gone", "No such file")
    run("inspect", write(tmp_path / "empty")).assert_refused("empty")
    run("inspect", built / "main.cu").assert_refused("no program")
    result = inspect(built / "main.cu", built / "program", "--gpu", "sm_90")
    assert (result.status, len(result.json["files"])) == (2, 1)
