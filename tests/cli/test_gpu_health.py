"""Memory faults and the fabric as NVML shows them, and probe --bench, on staged machines."""

import subprocess

import pytest
from fake_tools import PROBES_PASS, write_toolkit, writes_program
from harness import SOURCE, expect

# As measured on an H100.
HEALTHY = {"copy": "3002902 3352320", "to-device": "41656 0", "to-host": "31029 0", "clock": "1980 1980"}
POWER_LIMIT, HEAT = 4, 64


def bench(machine, figures=None, ending="passed: all checked", **variables):
    rows = {**HEALTHY, **(figures or {})}
    lines = [f"figure {name} 0 {1 if 'peer' in name else -1} {numbers}" for name, numbers in rows.items()]
    printing = "\n".join(f"echo '{line}'" for line in ["measuring 0", *lines, "under load", ending])
    build = writes_program(PROBES_PASS) + "\n" + writes_program(printing).replace("probes", "bench")
    write_toolkit(machine / "/usr/local/cuda-13.0", "13.0", build=build)
    machine.text = lambda: machine.run("probe", "--bench", **variables).out
    return machine.run("probe", "--bench", "--json", **variables)


@pytest.mark.parametrize(
    ("variables", "words"),
    [
        ({"FAKE_REMAP_PENDING": 1}, "--gpu-reset"),
        ({"FAKE_REMAP_STATUS": 3, "FAKE_RETIREMENT_PENDING": 1}, "--gpu-reset"),
        ({"FAKE_ECC_ERRORS": 2}, "could not correct"),
    ],
)
def test_failing_memory_is_a_warning_while_the_gpu_works(machine, variables, words):
    assert words in expect(machine.make_healthy().doctor(**variables), "ready", "gpu.ecc?")


def test_a_failed_row_remap_is_an_error_though_the_probes_pass(machine):
    result = machine.make_healthy().doctor(FAKE_REMAP_FAILED=1)
    assert "replaced" in expect(result, "broken", "gpu.ecc") and result.probes == ["passed"] * 3
    expect(machine.doctor("--quick", FAKE_REMAP_FAILED=1), "broken", "gpu.ecc")
    metrics = machine.run("doctor", "--format", "prometheus", FAKE_REMAP_FAILED=1)
    (ok,) = [line for line in metrics.out.splitlines() if line.startswith("cudaenv_ok")]
    assert ok.endswith(" 0") and metrics.status == 1


def test_a_gpu_that_waits_for_its_fabric_explains_any_failure_to_start(machine):
    machine.make_healthy()
    expect(machine.doctor(FAKE_FABRIC_STATE=2), "ready")
    assert "still waits" in expect(
        machine.doctor(FAKE_FABRIC_STATE=2, FAKE_INIT=3), "broken", "driver.fabric-manager"
    )
    assert "driver.fabric-manager" not in machine.doctor(FAKE_FABRIC_STATE=3, FAKE_INIT=3).problems


def test_a_gpu_that_failed_to_join_its_fabric_is_named_though_it_runs_kernels(machine):
    expect(machine.make_healthy().doctor(FAKE_FABRIC_STATE=3), "ready")
    failed = machine.doctor(FAKE_FABRIC_STATE=3, FAKE_FABRIC_STATUS=15)
    assert "failed to join" in expect(failed, "ready", "driver.fabric-manager?")


def test_a_healthy_gpu_shows_each_figure_beside_its_limit(machine):
    result = bench(machine.make_healthy())
    assert expect(result, "ready") == "" and "gpu." not in " ".join(result.ids("info"))
    assert "41.7 GB/s   66% of 63.0" in machine.text() and "(PCIe 5.0 x16)" in machine.text()


@pytest.mark.parametrize(
    ("figures", "variables", "found", "words"),
    [
        (
            {"to-device": "13000 0", "to-host": "12000 0"},
            {"FAKE_LINK_WIDTH": 4},
            "warning gpu.slow",
            "4 of",
        ),
        (
            {"to-device": "26000 0", "to-host": "26000 0"},
            {"FAKE_LINK_WIDTH": 8},
            "info gpu.slow",
            "8 of",
        ),
        ({"to-device": "6000 0", "to-host": "6000 0"}, {}, "warning gpu.slow", "firmware"),
        ({"to-device": "24000 0", "to-host": "24000 0"}, {}, None, ""),
        ({"to-device": "400000 0"}, {"FAKE_LINK_WIDTH": 1}, None, ""),
        ({"clock": "1200 1980"}, {"FAKE_SLOWED_BY": HEAT}, "warning gpu.slow", "too hot"),
        ({"clock": "1200 1980"}, {"FAKE_SLOWED_BY": POWER_LIMIT}, None, ""),
        (
            {"clock": "1200 1980"},
            {"FAKE_SLOWED_BY": POWER_LIMIT, "FAKE_POWER_LIMIT": 200000},
            "warning gpu.slow",
            "--power-limit=700",
        ),
        ({}, {"FAKE_POWER_LIMIT": 500000}, "info gpu.slow", "500 W"),
        ({"clock": "500 1980", "copy": "900000 3352320"}, {}, "warning gpu.slow", "500 of 1980 MHz"),
        ({"copy": "900000 3352320"}, {}, "warning gpu.slow", "memory"),
        ({"copy": "900000 3352320"}, {"FAKE_BUSY": 90}, "info gpu.unavailable", "90% busy"),
    ],
)
def test_what_is_slow_is_named_and_what_is_usual_is_not(machine, figures, variables, found, words):
    result = bench(machine.make_healthy(), figures, **variables)
    about_gpus = [
        f"{each['severity']} {each['id']}" for each in result.json["findings"] if "gpu." in each["id"]
    ]
    assert (result.status, about_gpus) == (0, [found] if found else [])
    assert not found or words in result.words(found.split()[1])


def test_a_slow_peer_copy(machine):
    machine.make_healthy().add_gpu(bound_to="nvidia")
    expect(bench(machine, {"to-peer": "300000 0"}), "ready")
    assert "to GPU 1" in expect(bench(machine, {"to-peer": "2000 0"}), "ready", "gpu.slow?")


def test_a_wrong_result_is_an_error_and_no_result_proves_nothing(machine):
    machine.make_healthy()
    assert "bin 3" in expect(bench(machine, ending="failed: wrong result: bin 3"), "broken", "probe.failed")
    assert bench(machine, ending="failed: cudaMalloc gave error 2 (out of memory)").status == 3
    assert bench(machine, ending="").status == 3


@pytest.mark.once
def test_the_real_program_builds_as_plain_cpp03(conda_toolkit, tmp_path):
    command = [
        conda_toolkit("12.4") / "bin/nvcc",
        "-std=c++03",
        "-Werror",
        "all-warnings",
        "-c",
        "-o",
        tmp_path / "o",
    ]
    subprocess.run([*command, SOURCE / "probes/bench.cu"], check=True)
