"""What doctor says of the frameworks in a Python environment."""

import json
import subprocess
import sys

import pytest
from harness import SOURCE, expect, link, run, script, write
from mirrors import Server, small_mirror
from python_packages import RIGHT, SITE, VENV, Packages, activate, make_venv

OLD_DRIVER = {"version": "550.54.15", "cuda": 12040, "release": "12.4"}


def builds(result):
    return {each["name"]: each.get("cuda") for each in result.snapshot["python"]["frameworks"]}


def test_a_healthy_environment_is_listed_and_never_run(machine):
    packages = activate(machine.make_healthy(), "echo > /tmp/ran")
    packages.torch().torchvision("cu130").jax().cupy().cudnn()
    result = machine.doctor()
    expect(result, "ready")
    assert builds(result) == {"PyTorch": "13.0", "torchvision": "13.0", "JAX": "13", "CuPy": "13"}
    assert "PyTorch 2.11.0+cu130, for CUDA 13.0" in machine.run("doctor").out
    assert "nvidia-cudnn-cu13 9.19.0.56" in machine.run("detect").out
    assert not (machine / "/tmp/ran").exists()


def test_a_cpu_build_matters_only_beside_a_gpu(machine):
    activate(machine).torch(None).torchvision("cpu")
    machine.add_toolchain()
    assert "python.cpu-only?" not in machine.doctor().problems
    machine.add_gpu(bound_to="nvidia")
    machine.add_driver()
    words = expect(machine.doctor(), "ready", "python.cpu-only?")
    assert f"'{VENV}/bin/python' -m pip install 'torch==2.11.0' 'torchvision==0.26.0'" in words


@pytest.mark.parametrize(
    "gpu, driver, wanted", [("H200", {}, "jax[cuda13]"), ("Tesla T4", OLD_DRIVER, "jax[cuda12]")]
)
def test_the_build_to_install_suits_the_driver(machine, gpu, driver, wanted):
    activate(machine.make_healthy(gpu, **driver)).jax(None)
    assert wanted in expect(machine.doctor(), "ready", "python.cpu-only?")


def test_an_environment_without_pip_gets_uvs_commands(machine):
    activate(machine.make_healthy()).torch(None)
    machine.remove(f"{VENV}/{SITE}/pip-25.0.dist-info")
    assert "uv pip install --python" in expect(machine.doctor(), "ready", "python.cpu-only?")


def test_a_build_for_other_hardware_is_left_alone(machine):
    activate(machine.make_healthy()).torch(None, hip="6.4")
    expect(machine.doctor(), "ready")


def test_a_build_too_new_for_the_driver(machine):
    packages = activate(machine.make_healthy(**OLD_DRIVER)).torch("13.0").cudnn()
    words = expect(machine.doctor(), "broken", "driver.too-old")
    assert "uninstall -y nvidia-cudnn-cu13" in words
    assert "'torch==2.11.0+cu128' --index-url https://download.pytorch.org/whl/cu128" in words
    packages.torch("12.8")
    expect(machine.doctor(), "ready")


def test_the_systems_python_only_warns_unless_it_is_named(machine):
    script(machine.make_healthy(**OLD_DRIVER) / "/usr/bin/python3.12", "exit 99")
    link(machine / "/usr/bin/python3", "python3.12")
    Packages(machine / f"/home/user/.local/{SITE}").torch("13.0")
    expect(machine.doctor(), "ready", "driver.too-old?")
    expect(machine.doctor("--python", "python3"), "broken", "driver.too-old")
    expect(machine.doctor(PYTHONNOUSERSITE="1"), "ready")


@pytest.mark.parametrize(
    "gpu, release, build, advice",
    [
        ("GeForce RTX 5090", "13.0", {"cuda": "12.4", "code": (50, 80, 90)}, "pip install 'torch==2.11.0'"),
        ("GeForce GTX 1080", "12.4", {"cuda": "12.8", "code": (70, 80, 120)}, "cu126"),
    ],
)
def test_a_build_without_code_for_the_gpu(machine, gpu, release, build, advice):
    packages = activate(machine.make_healthy(gpu, release)).torch(**build)
    assert advice in expect(machine.doctor(), "broken", "run.no-kernel-image")
    packages.torch(release, build["code"], ptx=[50])
    expect(machine.doctor(), "ready")


def test_code_for_an_earlier_minor_architecture_runs(machine):
    activate(machine.make_healthy("GeForce RTX 4090")).torch(code=[86])
    expect(machine.doctor(), "ready")


@pytest.mark.parametrize(
    "spoil, words",
    [
        (lambda packages: packages.torchvision("cu126"), "install 'torchvision==0.26.0'"),
        (lambda packages: packages.torchvision("cpu"), "built for the CPU"),
        (lambda packages: packages.cupy(12), "install 'cupy-cuda13x==14.2.0'"),
        (lambda packages: packages.cupy(12).cupy(13), "two CUDA majors at once"),
        (lambda packages: packages.cudnn(12), "install 'nvidia-cudnn-cu13==9.19.0.56"),
        (lambda packages: packages.tensorflow(), "an environment of its own"),
    ],
)
def test_mixed_cuda_majors(machine, spoil, words):
    spoil(activate(machine.make_healthy()).torch().cudnn())
    assert words in expect(machine.doctor(), "ready", "python.mixed-cuda?")


def test_a_left_over_runtime_is_harmless(machine):
    activate(machine.make_healthy()).torch().add("nvidia-cuda-runtime-cu12", "12.4.127")
    result = machine.doctor()
    expect(result, "ready")
    assert "python.mixed-cuda" in result.ids("info")


@pytest.mark.parametrize("version, problems", [("9.14.0", ["cudnn.mismatch?"]), ("9.19.0", [])])
def test_another_cudnn_counts_only_on_the_library_path(machine, version, problems):
    activate(machine.make_healthy()).torch().cudnn()
    machine.write(f"/opt/cudnn/libcudnn_graph.so.{version}")
    link(machine / "/opt/cudnn/libcudnn_graph.so.9", f"libcudnn_graph.so.{version}")
    expect(machine.doctor(), "ready")
    expect(machine.doctor(LD_LIBRARY_PATH="/opt/cudnn"), "ready", *problems)
    expect(machine.doctor(LD_LIBRARY_PATH=f"{VENV}/{SITE}/nvidia/cudnn/lib:/opt/cudnn"), "ready")


@pytest.mark.parametrize(
    "name, version, problems",
    [
        ("nvJitLink", "12.1.105", ["env.library-shadowed?"]),
        ("cublasLt", "12.1.3.1", ["env.library-shadowed?"]),
        ("nvJitLink", "12.4.99", []),
        ("nvJitLink", "12.6.85", []),
    ],
)
def test_an_older_library_on_the_library_path_hides_the_wheels(machine, name, version, problems):
    packages = activate(machine.make_healthy(**OLD_DRIVER)).torch("12.4")
    packages.add("nvidia-nvjitlink-cu12", "12.4.127").add("nvidia-cublas-cu12", "12.4.5.8")
    write(packages.site / f"nvidia/any/lib/lib{name}.so.12")
    machine.write(f"/opt/old/lib{name}.so.{version}")
    link(machine / f"/opt/old/lib{name}.so.12", f"lib{name}.so.{version}")
    expect(machine.doctor(), "ready")
    expect(machine.doctor(LD_LIBRARY_PATH="/opt/old"), "ready", *problems)


def test_jax_without_cudnn(machine):
    activate(machine.make_healthy()).jax()
    assert "jax[cuda13]" in expect(machine.doctor(), "ready", "cudnn.missing?")


def test_an_nvcc_that_cannot_build_extensions(machine):
    activate(machine.make_healthy()).torch("12.8")
    assert "install auto --for-python" in expect(machine.doctor(), "ready", "python.toolkit-mismatch?")
    older = machine.add_toolkit("12.4", on_path=False, default=False)
    assert "installed already" in expect(machine.doctor(), "ready", "python.toolkit-mismatch?")
    expect(machine.doctor(CUDA_HOME=older, PATH=f"{older}/bin:/usr/bin:/bin"), "ready")


def test_a_saved_report_is_judged_alike(machine):
    activate(machine.make_healthy(**OLD_DRIVER)).torch().cupy().cudnn()
    live = machine.doctor()
    saved = run("doctor", "--json", "--from", machine.write("/tmp/report.json", live.out))
    assert saved.problems == ["driver.too-old"] * 2
    assert saved.snapshot["python"] == live.snapshot["python"]
    assert "/home/user" not in machine.doctor("--redact").out


@pytest.mark.parametrize(
    "body, problems, trial",
    [
        (RIGHT, [], "passed"),
        ("echo 'RuntimeError: CUDA error: out of memory'; exit 1", [], "skipped"),
        ("echo 'ImportError: libnccl.so.2: undefined symbol'; exit 1", ["probe.failed"], "failed"),
        ("kill -SEGV $$", ["probe.failed"], "failed"),
        ("exit 0", ["probe.failed"], "failed"),
    ],
)
def test_deep(machine, body, problems, trial):
    activate(machine.make_healthy(), body).torch()
    result = machine.doctor("--deep")
    expect(result, "broken" if problems else "ready", *problems)
    assert result.snapshot["python"]["frameworks"][0]["trial"] == trial


def test_a_trial_settles_a_prediction(machine):
    activate(machine.make_healthy(), RIGHT).torch(code=[80])
    expect(machine.doctor("--deep"), "ready")
    activate(machine, "echo 'RuntimeError: no kernel image is available'; exit 1")
    assert "PyTorch said: RuntimeError" in expect(machine.doctor("--deep"), "broken", "run.no-kernel-image")


@pytest.mark.once
@pytest.mark.parametrize("total, status", [(64**3, 0), (0, 1)])
def test_the_trial_checks_its_result(tmp_path, total, status):
    stand_in = f"""from unittest.mock import MagicMock
cuda, ones = MagicMock(), MagicMock()
(ones() @ ones()).sum.return_value = {total}
"""
    write(tmp_path / "site/cupy.py", stand_in)
    command = [sys.executable, "-Bc", (SOURCE / "probes/frameworks.py").read_text(), "cupy", "0"]
    trial = subprocess.run(command, env={"PYTHONPATH": tmp_path / "site"}, cwd=tmp_path, capture_output=True)
    assert (trial.returncode, b"the result is right" in trial.stdout) == (status, not status), trial.stderr


def chosen(machine, *arguments, **variables):
    python = machine.run("detect", "--json", *arguments, **variables).json["python"]
    return python["prefix"], [each["name"] for each in python.get("frameworks", [])]


def test_which_python_is_meant(machine):
    make_venv(machine / VENV).torch()
    script(machine / "/opt/conda/bin/python", "exit 99")
    Packages(machine / f"/opt/conda/{SITE}").cupy()
    venv, conda = (VENV, ["PyTorch"]), ("/opt/conda", ["CuPy"])
    assert machine.run("detect", "--json").json["python"] is None
    assert chosen(machine, CONDA_PREFIX="/opt/conda") == conda
    assert chosen(machine, CONDA_PREFIX="/opt/conda", VIRTUAL_ENV=VENV) == venv
    assert chosen(machine, CONDA_PREFIX="/opt/conda", PATH=f"{VENV}/bin") == venv
    assert chosen(machine, "--python", "/opt/conda/bin/python", VIRTUAL_ENV=VENV) == conda
    assert chosen(machine, "--python", "my env") == venv
    assert chosen(machine, "--python", f"{VENV}/{SITE}")[1] == ["PyTorch"]
    assert chosen(machine, VIRTUAL_ENV=VENV, PYTHONPATH=f"/opt/conda/{SITE}")[1] == ["PyTorch", "CuPy"]
    make_venv(machine / VENV, settings="include-system-site-packages = true")
    Packages(machine / "/usr/local/lib/python3.12/dist-packages").jax()
    assert chosen(machine, VIRTUAL_ENV=VENV)[1] == ["PyTorch", "JAX"]


def test_pyenvs_choice_is_read_from_its_files(machine):
    for folder in ["shims", "versions/3.12.9/bin", "versions/3.12.10/bin", "versions/3.11.2/bin"]:
        script(machine / f"/pyenv/{folder}/python", "exit 99")
    machine.write("/pyenv/version", "3.11.2\n")
    assert chosen(machine, PATH="/pyenv/shims")[0] == "/pyenv/versions/3.11.2"
    machine.write("/home/.python-version", "3.12\n")
    assert chosen(machine, PATH="/pyenv/shims")[0] == "/pyenv/versions/3.12.10"


@pytest.mark.parametrize(
    "facts", [b"", b"\xff\0" * 5000, b"__version__ = '\x1b[2J'\ncuda = '99999999999.1'\n"]
)
def test_a_damaged_package_is_survived(machine, facts):
    packages = activate(machine.make_healthy()).torch().add("cupy-cuda", "", "cupy").add("", "")
    write(packages.site / "torch/version.py", facts)
    assert "\x1b" not in machine.run("doctor", "--quick").out


@pytest.mark.parametrize(
    "arguments, words",
    [
        (["doctor", "--python", "/nowhere"], "is no Python"),
        (["doctor", "--python", "/etc/passwd"], "is no Python"),
        (["doctor", "--deep", "--quick"], "--quick"),
        (["install", "12.4", "--for-python"], "'auto'"),
        (["install", "auto", "--python", "python3"], "--for-python"),
    ],
)
def test_wrong_usage(tmp_path, arguments, words):
    run(*arguments, env={"CUDAENV_HOME": tmp_path, "CUDAENV_MIRROR": tmp_path}).assert_refused(words)


@pytest.mark.parametrize(
    "cuda, words", [("12.4", "built with CUDA 12.4."), ("12.8", "any of that major"), (None, "no CUDA build")]
)
def test_install_picks_the_toolkit_for_pytorch(tmp_path, cuda, words):
    make_venv(tmp_path / "env").torch(cuda)
    with Server(small_mirror(tmp_path / "mirror")) as server:
        env = {"CUDAENV_HOME": tmp_path / "home", "CUDAENV_MIRROR": server.url}
        here = ["install", "auto", "--for-python", "--python", tmp_path / "env"]
        result = run(*here, env=env)
        assert words in result.out + result.err
        assert (tmp_path / "home/toolkits/12.4.1/bin/nvcc").exists() == bool(cuda) == (result.status == 0)
        snapshot = run("detect", "--json", "--python", tmp_path / "env").json
        saved = write(tmp_path / "node.json", json.dumps(snapshot))
        elsewhere = run(*here[:3], "--for", saved, "--dry-run", env=env)
        assert words in elsewhere.out + elsewhere.err
