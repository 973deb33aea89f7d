"""Each fault of the GPU or its driver gives one finding, and each healthy oddity none."""

import shutil
import subprocess

import pytest
from harness import expect, link
from staged_machine import KERNEL, LIBRARIES

CLOSED = "x86_64 Kernel Module"
SECURE_BOOT = "/sys/firmware/efi/efivars/SecureBoot-8be4df61-93ca-11d2-aa0d-00e098032b8c"


def test_healthy_machine(machine):
    result = machine.make_healthy().doctor()
    expect(result, "ready")
    assert result.probes == ["passed"] * 3
    (gpu,) = result.snapshot["gpus"]
    assert (gpu["name"], gpu["sm"], gpu["pci"], gpu["device"]) == ("NVIDIA H200", 90, "0000:0a:00.0", 0)
    assert (result.snapshot["driver"]["version"], result.snapshot["driver"]["cuda"]) == ("580.95.05", "13.0")
    assert machine.run("probe").status == 0


def test_quick_starts_no_context_and_compiles_nothing(machine):
    machine.add_gpu()
    machine.add_driver()
    machine.add_toolchain(build="echo >/tmp/compiled")
    expect(machine.doctor("--quick", FAKE_CRASH="cuDevicePrimaryCtxRetain"), "unproven")
    assert not list((machine / "/tmp").iterdir())


def test_every_gpu_is_probed_unless_one_is_named(machine):
    machine.make_healthy().add_gpu("Tesla T4")
    result = machine.doctor()
    assert [probe["device"] for probe in result.json["probes"]] == [0, 0, 0, 1, 1, 1]
    assert "sm_75" in result.json["build"]["command"] and "sm_90" in result.json["build"]["command"]
    result = machine.run("probe", "histogram", "--device", "1", "--json")
    assert [(probe["name"], probe["device"]) for probe in result.json["probes"]] == [("histogram", 1)]
    machine.doctor("--device", "2").assert_refused("no GPU 2")


def test_the_driver_corrects_a_guess_from_pci(machine):
    result = machine.make_healthy().doctor(FAKE_SM_0=100)
    assert "sm_100" in result.json["build"]["command"]


def test_no_gpu(machine):
    expect(machine.doctor(), "absent", "toolkit.missing", "gpu.none?")
    machine.add_toolchain()
    machine.add_pci("0000:01:00.1", 0x22BA, "0x040300")  # audio
    machine.add_pci("0000:02:00.0", 0x22A3, "0x068000")  # NVSwitch
    result = machine.doctor()
    expect(result, "build-only", "gpu.none?")
    assert (result.probes, result.snapshot["gpus"], result.snapshot["driver"]) == (["built"] * 3, [], None)
    assert machine.run("probe").status == 3


def test_login_node_with_an_old_drivers_libraries(machine):
    machine.add_toolchain()
    machine.add_driver("535.104.05", 12020, loaded=False)
    expect(machine.doctor(CUDA_VISIBLE_DEVICES=""), "build-only", "gpu.none?")


def test_gpu_given_to_a_virtual_machine(machine):
    machine.add_gpu(bound_to="vfio-pci")
    machine.add_toolchain()
    assert "vfio-pci" in expect(machine.doctor(), "build-only", "gpu.none?")


def test_sandbox_that_shows_no_pci_and_no_module(machine):
    machine.add_gpu(on_pci=False)
    machine.add_libraries("580.95.05")
    machine.add_toolchain()
    result = machine.doctor()
    expect(result, "ready")
    assert len(result.snapshot["gpus"]) == 1 and "sm_90" in result.json["build"]["command"]


def test_runtime_image(machine):
    machine.add_gpu()
    machine.add_driver()
    machine.add_libraries("13.0.96", "/usr/local/cuda/lib64", ["libcuda"])
    (machine / "/usr/local/cuda/lib64/libcuda.so.1").rename(machine / "/usr/local/cuda/lib64/libcudart.so.13")
    result = machine.doctor(
        CUDA_HOME="/usr/local/cuda",
        PATH="/usr/local/nvidia/bin:/usr/local/cuda/bin:/usr/bin",
        LD_LIBRARY_PATH="/usr/local/nvidia/lib:/usr/local/nvidia/lib64:/usr/local/cuda/compat/lib",
    )
    assert "not an installed toolkit" in expect(result, "run-only", "toolkit.missing?")
    assert machine.run("probe").status == 3


@pytest.mark.parametrize(
    ("gpu", "package"),
    [("GeForce RTX 5090", "-open\n"), ("GeForce GTX 1080", "nvidia-driver-580\n"), ("Tesla K80", "470")],
)
def test_no_driver(machine, gpu, package):
    machine.add_gpu(gpu, bound_to="nouveau")
    result = machine.doctor()
    assert package in expect(result, "broken", "driver.missing", "toolkit.missing?") + "\n"
    assert result.finding("driver.missing")["needs_admin"]


def test_driver_libraries_that_the_loader_does_not_know(machine):
    machine.add_gpu()
    machine.load_module("580.95.05")
    machine.add_libraries("580.95.05", "/usr/local/nvidia/lib64")
    machine.add_toolchain()
    assert "export LD_LIBRARY_PATH=/usr/local/nvidia/lib64" in expect(
        machine.doctor(), "broken", "driver.missing"
    )
    expect(machine.doctor(LD_LIBRARY_PATH="/usr/local/nvidia/lib64"), "ready")


@pytest.fixture
def unloaded(machine):
    machine.add_driver(loaded=False)
    machine.add_toolchain()
    return machine


def test_module_only_for_an_older_kernel(unloaded):
    unloaded.add_gpu()
    unloaded.install_module("6.8.0-45-generic")
    unloaded.write(SECURE_BOOT, b"\6\0\0\0\1")
    words = expect(unloaded.doctor(CUDA_VISIBLE_DEVICES="0"), "broken", "driver.not-loaded")
    assert KERNEL in words and "6.8.0-45" in words and "linux-headers" in words and "dkms" in words


@pytest.mark.parametrize(("value", "cause"), [(b"\1", "driver.secure-boot"), (b"\0", "driver.not-loaded")])
def test_module_exists_and_is_not_loaded(unloaded, value, cause):
    unloaded.add_gpu()
    unloaded.install_module()
    unloaded.write(SECURE_BOOT, b"\6\0\0\0" + value)
    expect(unloaded.doctor(), "broken", cause)


def test_nouveau(unloaded):
    unloaded.add_gpu(bound_to="nouveau")
    unloaded.install_module()
    assert "update-initramfs" in expect(unloaded.doctor(), "broken", "driver.nouveau")


@pytest.mark.parametrize("status", [803, 804])
def test_upgrade_without_a_restart(machine, status):
    machine.make_healthy("GeForce RTX 4090").load_module("580.65.06")
    words = expect(machine.doctor(FAKE_INIT=status, FAKE_NVML_INIT=18), "broken", "driver.version-mismatch")
    assert "580.65.06" in words and "580.95.05" in words and "reboot" in words


def test_stray_copy(machine):
    machine.make_healthy().add_libraries("550.54.14", "/opt/old lib", ["libcuda"])
    result = machine.doctor(LD_LIBRARY_PATH="/opt/a b:/opt/old lib/", FAKE_INIT=803)
    words = expect(result, "broken", "driver.version-mismatch")
    assert "/opt/old lib" in words and "export LD_LIBRARY_PATH='/opt/a b'" in words and "reboot" not in words


def test_the_loaders_cache_decides_before_the_system_folders(machine):
    machine.make_healthy().add_libraries("550.54.14", "/opt/old", ["libcuda"])
    machine.write("/etc/ld.so.conf", "/opt/old\n")
    for layout in ["new", "compat"]:
        subprocess.run(
            [shutil.which("ldconfig", path="/sbin"), "-X", "-c", layout, "-r", machine.root], check=True
        )
        for arguments in [(), ("--root", "/")]:
            libcuda = machine.doctor(*arguments, FAKE_INIT=803).snapshot["driver"]["libcuda"]
            assert (libcuda["file"], libcuda["via"]) == ("/opt/old/libcuda.so.550.54.14", "ld.so.cache")


def test_compat_libraries(machine):
    machine.make_healthy(version="535.104.05")
    machine.add_libraries("580.95.05", "/usr/local/cuda-13.0/compat", ["libcuda"])
    compat = {"LD_LIBRARY_PATH": "/usr/local/cuda-13.0/compat"}
    expect(machine.doctor(**compat), "ready")
    words = expect(machine.doctor(**compat, FAKE_INIT=804), "broken", "driver.compat-unsupported")
    assert "unset LD_LIBRARY_PATH" in words


def test_stubs(machine):
    stubs = "/usr/local/cuda-13.0/lib64/stubs"
    machine.make_healthy().write(f"{stubs}/libcuda.so", (machine / f"{LIBRARIES}/libcuda.so.1").read_bytes())
    expect(machine.doctor(LD_LIBRARY_PATH=stubs, LIBRARY_PATH=stubs), "ready")
    link(machine / "/opt/lib/libcuda.so.1", f"{stubs}/libcuda.so")
    assert stubs in expect(
        machine.doctor(LD_LIBRARY_PATH="/opt/lib", FAKE_INIT=34), "broken", "driver.stub-loaded"
    )


@pytest.mark.parametrize(("keep", "why"), [(0, "empty"), (40, "cut short"), (5000, "cut short")])
def test_damaged_library(machine, keep, why):
    whole = (machine.make_healthy() / f"{LIBRARIES}/libcuda.so.1").read_bytes()
    machine.write("/opt/lib/libcuda.so.1", whole[:keep])
    assert why in expect(machine.doctor(LD_LIBRARY_PATH="/opt/lib"), "broken", "driver.library-broken")


def test_library_for_another_architecture_is_passed_over(machine):
    whole = (machine.make_healthy() / f"{LIBRARIES}/libcuda.so.1").read_bytes()
    machine.write("/opt/lib32/libcuda.so.1", whole[:4] + b"\1" + whole[5:])
    expect(machine.doctor(LD_LIBRARY_PATH="/opt/lib32"), "ready")
    machine.remove(f"{LIBRARIES}/libcuda.so.1")
    expect(machine.doctor(LD_LIBRARY_PATH="/opt/lib32"), "broken", "driver.library-broken")


@pytest.mark.parametrize(
    ("gpu", "release", "driver", "needs"),
    [
        ("Tesla K80", "11.4", {"version": "535.104.05", "loaded": False}, "470"),
        ("GeForce GTX 1080", "12.9", {"version": "590.48.01", "loaded": False}, "580"),
        ("GeForce GTX 1080", "12.9", {}, "proprietary"),
        ("GeForce RTX 5090", "13.0", {"flavour": CLOSED}, "open kernel module"),
    ],
)
def test_driver_for_other_gpus(machine, gpu, release, driver, needs):
    result = machine.make_healthy(gpu, release, **driver).doctor(FAKE_INIT=100, FAKE_GPUS=0)
    assert needs in expect(result, "broken", "driver.gpu-unsupported")


def test_old_display_card_beside_a_working_gpu(machine):
    machine.make_healthy().add_gpu("Tesla K80")
    result = machine.doctor(FAKE_GPUS=1)
    expect(result, "ready")
    assert result.ids("info") == ["driver.gpu-unsupported"]


def test_device_files_denied(machine):
    (machine.make_healthy() / "/dev/nvidiactl").chmod(0o000)
    result = machine.doctor(FAKE_INIT=100, FAKE_NVML_INIT=4)
    assert "/dev/nvidiactl has mode 0000" in expect(result, "broken", "driver.no-permission")


def test_device_denied_though_its_mode_allows_it(machine):
    # The owner's bits deny what everyone else's allow, which looks just as a cgroup's refusal does.
    (machine.make_healthy() / "/dev/nvidia0").chmod(0o066)
    result = machine.doctor(FAKE_GPUS=0, SLURM_JOB_ID=7)
    assert "srun" in expect(result, "build-only", "gpu.not-allocated?")


@pytest.mark.parametrize("mask", ["", "NoDevFiles"])
def test_job_without_a_gpu(machine, mask):
    result = machine.make_healthy().doctor(CUDA_VISIBLE_DEVICES=mask, PBS_JOBID="7.head")
    assert "qsub" in expect(result, "build-only", "gpu.not-allocated?")


def test_uvm(machine):
    result = machine.make_healthy(uvm=False).doctor(FAKE_INIT=999)
    assert "modprobe nvidia_uvm" in expect(result, "broken", "driver.uvm-missing")


@pytest.mark.parametrize("gpu", ["H200", "B200"])
def test_fabric_manager(machine, gpu):
    machine.make_healthy(gpu).add_pci("0000:02:00.0", 0x22A3, "0x068000")
    words = expect(machine.doctor(FAKE_INIT=802), "broken", "driver.fabric-manager")
    assert "580.95.05" in words and ("nvlsm" in words) == (gpu == "B200")


@pytest.mark.parametrize(
    ("mask", "why"),
    [
        ("", "empty"),
        ("-1", "negative"),
        ("5", "1 GPU"),
        ("all", "words"),
        ('"0"', "quotes"),
        ("0,0", "twice"),
    ],
)
def test_hidden_gpus(machine, mask, why):
    words = expect(machine.make_healthy().doctor(CUDA_VISIBLE_DEVICES=mask), "broken", "gpu.hidden")
    assert f"'{mask}'" in words and why in words


@pytest.mark.parametrize("mask", ["0", "0,7", "0, 1"])
def test_masks_that_leave_a_gpu(machine, mask):
    expect(machine.make_healthy().doctor(CUDA_VISIBLE_DEVICES=mask), "ready")


def test_busy_is_not_broken(machine):
    machine.make_healthy().env.update(FAKE_HOLDER=4242)
    for arguments in [(), ("--quick",)]:
        taken = machine.doctor(*arguments, FAKE_COMPUTE_MODE=3, FAKE_CONTEXT=46)
        assert "train-4242.py" in expect(taken, "unproven", "gpu.unavailable?")
        full = machine.doctor(*arguments, FAKE_FREE_MIB=12, FAKE_CONTEXT=2)
        assert "train-4242.py" in expect(full, "unproven", "gpu.out-of-memory?")
        assert full.probes == ["skipped"] * 3
    assert machine.run("probe", FAKE_CONTEXT=2).status == 3
    expect(machine.doctor(), "ready")
    machine.add_gpu()
    expect(machine.doctor(FAKE_CONTEXT_1=2), "ready", "gpu.out-of-memory?")


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"FAKE_COMPUTE_MODE": 2, "FAKE_CONTEXT": 46}, "gpu.unavailable"),
        ({"FAKE_MIG_INSTANCES": 0, "FAKE_INIT": 100}, "gpu.mig-unconfigured"),
        ({"FAKE_HANDLE": 15, "FAKE_INIT": 999}, "gpu.lost"),
        ({"FAKE_LAUNCH": 214}, "gpu.ecc"),
        ({"FAKE_LAUNCH": 719}, "probe.failed"),
        ({"FAKE_WRONG_RESULT": 1}, "probe.failed"),
        ({"FAKE_INIT": 304}, "driver.unreadable"),
    ],
)
def test_gpu_faults(machine, fault, cause):
    expect(machine.make_healthy().doctor(**fault), "broken", cause)


def test_mig_with_instances(machine):
    expect(machine.make_healthy().doctor(FAKE_MIG_INSTANCES=2), "ready")


def test_container_without_the_gpu(machine):
    machine.add_gpu(bound_to="nvidia")
    machine.write("/.dockerenv")
    machine.write("/proc/modules", "nvidia 1 1 - Live\n")
    machine.add_toolchain()
    words = expect(machine.doctor(), "build-only", "container.no-gpu?")
    assert "--gpus all" in words and "apt" not in words


def test_wsl(machine):
    machine.write("/proc/sys/kernel/osrelease", "5.15.167.4-microsoft-standard-WSL2")
    machine.write("/dev/dxg", mode=0o666)
    machine.add_gpu(on_pci=False)
    machine.add_toolchain()
    assert "in Windows" in expect(machine.doctor(), "build-only", "gpu.none?")
    machine.add_libraries("1.1", "/usr/lib/wsl/lib")
    expect(machine.doctor(LD_LIBRARY_PATH="/usr/lib/wsl/lib"), "ready")
    machine.add_libraries("535.104.05")
    expect(machine.doctor(LD_LIBRARY_PATH="/usr/lib/wsl/lib"), "ready", "wsl.linux-driver?")
    expect(machine.doctor(FAKE_INIT=100, FAKE_NVML_INIT=9), "broken", "wsl.linux-driver")


def test_jetson(machine):
    machine.write("/etc/nv_tegra_release", "# R36 (release), REVISION: 4.0, GCID: 1, BOARD: generic\n")
    machine.add_toolchain("12.6")
    expect(machine.doctor(), "broken", "driver.missing")
    machine.add_libraries("1.1", names=["libcuda"])
    result = machine.doctor(FAKE_NAME="Orin", FAKE_SM=87, FAKE_CUDA_VERSION=12060)
    expect(result, "ready")
    assert (result.snapshot["host"]["jetson"], result.snapshot["toolkits"][0]["origin"]) == (
        "36.4.0",
        "jetson",
    )
