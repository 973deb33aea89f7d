"""Made-up hosts, each a variation on one real report."""

import json
from pathlib import Path

REPORT = (Path(__file__).parents[1] / "data/h100-report.json").read_text()
DRIVER_LEVELS = {"470": "11.4", "535": "12.2", "550": "12.4", "570": "12.8", "580": "13.0"}
HOSTILE_NAMES = [
    "<script>alert(1)</script>",
    "=cmd|x",
    "a \"b\" 'c'\nd\r\x1b[31m",
    "back\\slash\\",
    "]]><!-- &amp;",
    "![x](y) *z* `w` ~~v~~",
    "```",
    "Zoë \U0001f600, {}; %s%n",
]


def host(name, driver="580.178.04", toolkit="13.0.88", gpu=("NVIDIA H100 80GB HBM3", 90), gpus=1, ran=True):
    """A doctor report. Unless the probes `ran`, it is as --quick gives it."""
    release = toolkit.rpartition(".")[0]
    text = REPORT.replace("580.178.04", driver).replace("13.0.88", toolkit).replace("13.0.96", toolkit)
    report = json.loads(text.replace("cuda-13.0", f"cuda-{release}"))
    snapshot = report["snapshot"]
    snapshot["host"]["name"] = name
    snapshot["driver"]["cuda"] = DRIVER_LEVELS[driver[:3]]
    snapshot["toolkits"][0]["header_version"] = release
    if release.startswith("12"):
        snapshot["toolkits"][0]["architectures"] = [50, 60, 70, 75, 80, 86, 89, 90]
    serial = name.encode().hex()[-24:]
    first = {**snapshot["gpus"][0], "name": gpu[0], "sm": gpu[1], "pci_id": None}
    snapshot["gpus"] = [{**first, "device": i, "uuid": f"GPU-{i:04x}abcd-{serial}"} for i in range(gpus)]
    if not ran:
        report.update(probes=[], driver_probes=[], build=None, verdict="unproven")
    return report


def windows_host(name):
    """A bare snapshot."""
    toolkit = r"C:\Program Files\NVIDIA GPU Computing Toolkit\CUDA\v12.4"
    return {
        "schema": 1,
        "taken": json.loads(REPORT)["snapshot"]["taken"],
        "host": {"name": name, "os": "windows", "arch": "x86_64", "distribution": {"name": "Windows 11"}},
        "gpus": [{"name": "NVIDIA GeForce RTX 4090", "sm": 89}],
        "driver": {"version": "560.94", "cuda": "12.6"},
        "toolkits": [{"path": toolkit, "version": "12.4.131", "active": True}],
        "compilers": [{"kind": "msvc", "version": "19.39", "path": r"C:\VS\cl.exe", "active": True}],
    }


def mixed_fleet(prefix=""):
    """Six alike, one whose driver is too old, two with old GPUs, and one Windows desktop."""
    old = {"driver": "535.183.01", "toolkit": "12.2.140", "gpu": ("Tesla V100-SXM2-32GB", 70), "gpus": 4}
    return [
        *(host(f"{prefix}gpu-{number}", gpus=8) for number in (1, 2, 3, 4, 5, 10)),
        host(f"{prefix}gpu-7", driver="550.54.14", gpus=8, ran=False),
        *(host(f"{prefix}old-{number}", **old) for number in (1, 2)),
        windows_host(f"{prefix}desk-1"),
    ]


def save(folder, reports):
    """Gives the folder, with a file for each report."""
    folder.mkdir(parents=True, exist_ok=True)
    for number, report in enumerate(reports):
        (folder / f"{number}.json").write_text(json.dumps(report, indent=2))
    return folder
