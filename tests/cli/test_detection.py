"""Toolkits are found however they came, once each, and the right one is active."""

import pytest
from harness import expect, link, run, script


def toolkits(result):
    snapshot = result.json.get("snapshot", result.json)
    return {toolkit["path"]: toolkit for toolkit in snapshot["toolkits"]}


def active(result):
    (toolkit,) = [toolkit for toolkit in toolkits(result).values() if toolkit["active"]]
    return toolkit["version"], toolkit["selected_by"]


def add_unlisted(machine, release, place):
    return machine.add_toolkit(release, place, on_path=False, default=False)


def test_every_kind_of_toolkit_is_found_once(machine):
    places = {
        "/usr/local/cuda-13.0": ("13.0", "nvidia"),
        "/usr/lib/nvidia-cuda-toolkit": ("11.8", "distribution"),
        "/opt/nvidia/hpc_sdk/Linux_x86_64/24.7/cuda/12.5": ("12.5", "hpc-sdk"),
        "/home/user/miniforge3/envs/ml": ("12.4", "conda"),
        "/data/registered env": ("12.1", "conda"),
        "/project/venv/lib/python3.12/site-packages/nvidia/cu13": ("13.1", "pip"),
    }
    for place, (release, origin) in places.items():
        add_unlisted(machine, release, place)
        if origin == "conda":
            machine.write(f"{place}/conda-meta/history")
    machine.write("/home/user/.conda/environments.txt", "/data/registered env\r\n/data/gone\r\n")
    link(machine / "/etc/alternatives/cuda", "/usr/local/cuda-13.0")
    for name in ["cuda", "cuda-13"]:
        link(machine / f"/usr/local/{name}", "/etc/alternatives/cuda")
    script(machine / "/usr/local/bin/nvcc", 'exec /usr/local/cuda/bin/nvcc "$@"')
    result = machine.run(
        "detect", "--json", PATH="/usr/local/bin:/usr/local/cuda-13/bin", VIRTUAL_ENV="/project/venv"
    )
    found = {path: (toolkit["version"], toolkit["origin"]) for path, toolkit in toolkits(result).items()}
    assert found == {place: (f"{release}.99", origin) for place, (release, origin) in places.items()}
    assert len(result.json["toolkits"]) == len(places)


def test_only_the_active_nvcc_is_run(machine):
    machine.add_toolchain()
    machine.add_toolkit("12.4", on_path=False, default=False, version_answer="echo >/tmp/ran")
    machine.doctor()
    assert not (machine / "/tmp/ran").exists()


def test_order_of_choice(machine):
    for release in ["12.0", "12.1", "12.4", "12.6", "12.9"]:
        add_unlisted(machine, release, f"/usr/local/cuda-{release}")
    assert active(machine.doctor("--quick")) == ("12.9.99", "default")
    link(machine / "/usr/local/cuda", "cuda-12.6")
    assert active(machine.doctor("--quick")) == ("12.6.99", "default")
    machine.write("/home/.cuda-version", "12.4\n")
    assert active(machine.doctor("--quick")) == ("12.4.99", "pin")
    for variable, release in [("CUDA_HOME", "12.1"), ("CUDA_PATH", "12.0")]:
        machine.env[variable] = f"/usr/local/cuda-{release}"
        assert active(machine.doctor("--quick")) == (f"{release}.99", variable)
    machine.env["PATH"] = "/usr/local/cuda-12.9/bin"
    assert active(machine.doctor("--quick")) == ("12.9.99", "PATH")
    for named in [
        "12.1",
        "/usr/local/cuda-12.1",
        "/usr/local/cuda-12.1/bin/",
        "../../usr/local/cuda-12.1/bin/nvcc",
    ]:
        assert active(machine.doctor("--quick", "--toolkit", named)) == ("12.1.99", "--toolkit")
    machine.doctor("--toolkit", "11.8").assert_refused("11.8 is not installed", "12.4.99")
    machine.doctor("--toolkit", "/tmp").assert_refused("/tmp", "bin/nvcc")


def test_a_wrapper_that_hides_its_nvcc_is_asked(machine):
    machine.add_gcc()
    machine.add_toolkit("12.4", "/hidden", on_path=False, default=False)
    wrapper = (
        'at=/hidden/bin; [ "$1" != --dryrun ] || { echo "#\\$ _HERE_=$at"; exit; }; exec "$at"/nvcc "$@"'
    )
    script(machine / "/usr/bin/nvcc", wrapper)
    result = machine.doctor(CUDA_HOME="/usr")
    expect(result, "build-only", "gpu.none?")
    assert list(toolkits(result)) == ["/hidden"]


@pytest.mark.parametrize(
    "pin",
    [
        b"12.4",
        b"\xef\xbb\xbf12.4\r\n",
        "12.4\r\n".encode("utf-16"),
        b"# ours\n\n  CUDA=12.4 # why\ncudnn=9.1\n",
        b"12",
    ],
)
def test_pins_as_people_save_them(machine, pin):
    machine.add_toolchain("12.4")
    machine.write("/home/user/.cuda-version", pin)
    assert machine.doctor("--quick").problems == ["gpu.none?"]
    machine.add_toolkit("13.0", default=False)
    assert "12.4" in machine.doctor("--quick").finding("env.pin-mismatch")["fix"]


@pytest.mark.parametrize(
    ("pin", "why"), [("twelve", "'twelve'"), ("12.4\n12.6", "both"), ("# none", "no version")]
)
def test_unreadable_pins(machine, pin, why):
    machine.add_toolchain()
    machine.write("/home/user/.cuda-version", pin)
    assert why in machine.doctor("--quick").words("env.pin-mismatch")


def test_an_image_is_read_and_nothing_in_it_runs(machine, tmp_path):
    witness = tmp_path / "ran"
    machine.remove("/proc", "/sys")
    machine.add_libraries("580.95.05")
    machine.add_toolkit(
        "12.4", version_answer=f"echo >{witness}; : Cuda compilation tools, release 12.4, V12.4.131"
    )
    machine.write("/usr/bin/x86_64-linux-gnu-gcc-14", b"\177ELF", 0o755)
    for name in ["gcc", "g++"]:
        link(machine / f"/usr/bin/{name}", "/usr/bin/x86_64-linux-gnu-gcc-14")
    machine.write("/usr/libexec/gcc/x86_64-linux-gnu/14/cc1plus")
    # Links that lead out of the image or round in a circle.
    link(machine / "/opt/cuda", "../../../../../../usr/bin/..")
    link(machine / "/opt/cuda-loop", "cuda-loop")
    result = run("doctor", "--json", "--root", machine.root, env={"CUDA_HOME": "/gone"})
    expect(result, "broken", "compiler.too-new")
    assert active(result) == ("12.4.131", "default") and list(toolkits(result)) == ["/usr/local/cuda-12.4"]
    assert result.snapshot["driver"]["version"] == "580.95.05" and "gpus" not in result.snapshot
    assert not witness.exists()
    write_guard = machine / "/usr/local/cuda-12.4/include/crt/host_config.h"
    write_guard.write_text(write_guard.read_text().replace("13", "14"))
    expect(run("doctor", "--json", "--root", machine.root), "unproven")


def test_an_empty_image(tmp_path):
    assert run("doctor", "--json", "--root", tmp_path).verdict == "absent"
    run("doctor", "--root", tmp_path / "gone").assert_refused("not a folder")


def test_secrets_stay_out_of_a_snapshot(machine):
    assert "hunter2" not in machine.run("detect", "--json", CUDA_API_TOKEN="hunter2").out


def test_names_that_are_not_utf8_or_steer_a_terminal(machine):
    machine.add_toolchain(place="/opt/caf\udce9\033[2J")
    assert "/opt/caf\ufffd\033[2J" in toolkits(machine.doctor())
    for command in ["doctor", "detect"]:
        assert "\033" not in machine.run(command).out


def test_a_pci_domain_of_five_digits_is_kept_whole(machine):
    """As behind Intel's VMD. NVML and sysfs give all its digits."""
    machine.make_healthy()
    gpus = machine.doctor("--quick", FAKE_PCI_DOMAIN=0x10000).snapshot["gpus"]
    assert "10000:0a:00.0" in [gpu["pci"] for gpu in gpus]
