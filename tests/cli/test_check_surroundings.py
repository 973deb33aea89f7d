"""check and setup on what a project takes from around it: definitions, submodules, compilers and PyTorch."""

import pytest
from mirrors import publish_toolkit
from python_packages import activate

KERNEL = "__global__ void fill() {}\nint main() { fill<<<1, 1>>>(); }\n"
SETUP_PY = """from torch.utils.cpp_extension import CUDAExtension
setup(ext_modules=[CUDAExtension("fill", ["main.cu"],
    extra_compile_args={{"nvcc": [{}]}})])
"""


def check(machine, files, *arguments):
    for name, text in {"main.cu": KERNEL, **files}.items():
        machine.write(f"/project/{name}", text)
    result = machine.run("check", "--json", *arguments, cwd="/project")
    return result.status, [f"{each['id']} {each['file']}:{each['line']}" for each in result.json["findings"]]


def make(flags):
    return {"Makefile": f"ARCH = sm_90\napp: main.cu\n\tnvcc -arch=$(ARCH) {flags} main.cu -o app\n"}


@pytest.fixture
def machine(machine):
    return machine.make_healthy()


def test_a_definition_beats_the_build_file(machine):
    assert check(machine, make("")) == (0, [])
    assert check(machine, make(""), "ARCH=sm_35")[0] == 1
    assert check(machine, {"Makefile": "override " + make("")["Makefile"]}, "ARCH=sm_35") == (0, [])
    machine.remove("/project/Makefile")
    cmake = {"CMakeLists.txt": "project(app CUDA)\nadd_executable(app main.cu)\n"}
    assert check(machine, cmake, "-DCMAKE_CUDA_ARCHITECTURES:STRING=90") == (0, [])
    assert check(machine, cmake, "-DCMAKE_CUDA_ARCHITECTURES=35")[0] == 1


@pytest.mark.parametrize("files", [{"meson.build": ""}, {"configure": ""}, make("$(shell ./flags)")])
def test_a_build_that_was_not_followed_is_no_pass(machine, files):
    assert check(machine, files) == (3, [])


@pytest.mark.parametrize(
    "files, fault, cure",
    [
        (
            {**make("-Iglm"), ".gitmodules": "[submodule]\r\n\tpath = glm\r\n"},
            "build.submodule-missing .gitmodules:2",
            "/project/glm/a.h",
        ),
        (make("-ccbin /opt/gcc/g++"), "compiler.missing Makefile:3", "/opt/gcc/g++"),
        (
            {**make(""), "main.cu": "#include <cudnn.h>\n" + KERNEL},
            "cudnn.missing main.cu:1",
            "/usr/include/cudnn.h",
        ),
        (
            {**make(""), "main.cu": "#include <NvInfer.h>\n" + KERNEL},
            "toolkit.incomplete main.cu:1",
            "/usr/include/NvInfer.h",
        ),
    ],
)
def test_what_is_missing_around_it(machine, files, fault, cure):
    assert check(machine, files) == (1, [fault])
    machine.write(cure)
    assert check(machine, files) == (0, [])


@pytest.mark.parametrize(
    "cuda, flags, faults",
    [
        ("13.0", '"-O3", "-std=c++17"', []),
        ("12.8", "", ["python.toolkit-mismatch setup.py:2"]),
        ("13.0", '"-std=c++14"', ["build.cxx-standard setup.py:3"]),
        ("13.0", '"-gencode", "arch=compute_60,code=sm_60"', ["toolkit.dropped-gpu setup.py:3"]),
        ("13.0", 'f"-arch=sm_{sm}", # "-arch=sm_30"\n', []),
    ],
)
def test_an_extension_is_judged_for_the_active_pytorch(machine, cuda, flags, faults):
    activate(machine).torch(cuda)
    assert check(machine, {"setup.py": SETUP_PY.format(flags)}) == (bool(faults), faults)


def test_advice_names_build_where_that_would_do(machine):
    check(machine, make("-gencode arch=compute_35,code=sm_35"))
    assert "cudaenv build\n" in machine.run("check", cwd="/project").out


def test_setup_chooses_for_the_project_or_its_pytorch(machine):
    for label in ["12.4.1", "13.0.2"]:
        publish_toolkit(machine / "/mirror", label)

    def plan(cwd):
        return machine.run("setup", "--dry-run", "--mirror", "/mirror", "--profile", "minimal", cwd=cwd).out

    check(machine, {**make(""), "main.cu": "int main() { cudaThreadSynchronize(); }"})
    assert "toolkits/12.4.1" in plan("/project") and "CUDA 13.0 removed" in plan("/project")
    assert "toolkits/13.0.2" in plan("/home/user")
    activate(machine).torch("12.8")
    assert "toolkits/12.4.1" in plan("/home/user")
