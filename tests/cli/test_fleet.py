"""`report` and `diff`."""

import copy
import json
import random
from datetime import datetime, timedelta, timezone

import pytest
from example_fleet import host, mixed_fleet, save, windows_host
from harness import run, write


def report(folder, *arguments):
    return run("report", "--json", folder, *arguments)


def hosts_of(result):
    return {each["name"]: each for each in result.json["hosts"]}


def ids(member):
    return [finding["id"] for finding in member["findings"] if finding["severity"] != "info"]


def taken(document, hours_ago):
    moment = datetime.now(timezone.utc) - timedelta(hours=hours_ago)
    document["snapshot"]["taken"] = moment.strftime("%Y-%m-%dT%H:%M:%SZ")
    return document


@pytest.fixture
def fleet(tmp_path):
    return save(tmp_path / "fleet", mixed_fleet())


def test_a_mixed_fleet(fleet):
    result = report(fleet)
    hosts = hosts_of(result)
    assert result.status == 1 and result.json["states"] == {"ready": 8, "broken": 1, "unproven": 1}
    assert list(hosts) == ["desk-1", *(f"gpu-{n}" for n in (1, 2, 3, 4, 5, 7, 10)), "old-1", "old-2"]
    assert {name: ids(each) for name, each in hosts.items() if not each["ok"]} == {
        "gpu-7": ["driver.too-old"]
    }
    assert [name for name, each in hosts.items() if each["odd"]] == ["desk-1", "gpu-7"]
    assert [len(setup["hosts"]) for setup in result.json["setups"]] == [6, 2, 1, 1]
    (drivers,) = [each["values"] for each in result.json["mismatches"] if each["what"] == "driver"]
    assert {"value": "535.183.01", "hosts": ["old-1", "old-2"]} in drivers
    text = run("report", fleet).out
    assert "Driver: 550.54.14, not 580.178.04" in text and "1 host: gpu-7" in text


def test_a_healthy_fleet_is_quiet_and_long_lists_are_cut(tmp_path):
    save(tmp_path, [host(f"gpu-{number}") for number in range(70)])
    result = run("report", tmp_path)
    assert result.status == 0 and "and 58 more" in result.out
    assert not any(word in result.out for word in ["Problems", "Mismatches", "Odd", "gpu-69"])
    assert "gpu-69" in run("report", tmp_path, "--all").out


@pytest.mark.parametrize("seed", range(3))
def test_each_host_is_judged_as_doctor_would_in_any_order(tmp_path, seed):
    chance = random.Random(seed)
    drivers, toolkits = ["470.82.01", "550.54.14", "580.178.04"], ["12.2.140", "12.8.93", "13.0.88"]
    reports = [host(f"n{i}", chance.choice(drivers), chance.choice(toolkits), ran=False) for i in range(80)]
    answers = []
    for name in ["one", "other"]:
        chance.shuffle(reports)
        answer = report(save(tmp_path / name, reports)).json
        answers.append({**answer, "hosts": [{**each, "file": None} for each in answer["hosts"]]})
    assert answers[0] == answers[1]
    assert sorted(name for setup in answer["setups"] for name in setup["hosts"]) == sorted(
        f"n{i}" for i in range(80)
    )
    for member in answer["hosts"][:4]:
        alone = run("doctor", "--json", "--from", member["file"]).json
        assert (member["verdict"], member["findings"]) == (alone["verdict"], alone["findings"])


def test_the_target_names_each_obstacle(fleet):
    answers = {name: each["target"] for name, each in hosts_of(report(fleet, "--target", "13")).items()}
    assert answers["gpu-1"] == {"answer": "yes", "release": "13.0", "reasons": []}
    assert [answers[name]["answer"] for name in ["gpu-7", "desk-1", "old-1"]] == ["no"] * 3
    gpu, driver = answers["old-1"]["reasons"]
    assert "V100" in gpu and "12.9" in gpu and "535.183.01" in driver and "580" in driver
    assert hosts_of(report(fleet, "--target", "12.8"))["gpu-7"]["target"]["answer"] == "limited"


def test_requirements_change_the_status_and_not_the_verdict(tmp_path):
    save(tmp_path, [host("big", gpus=8), host("small", gpus=2)])
    assert report(tmp_path, "--require", "gpus>=2").status == 0
    result = report(tmp_path, "--require", "gpus>=8")
    found = [(each["verdict"], ids(each)) for each in result.json["hosts"]]
    assert (result.status, found) == (1, [("ready", []), ("ready", ["require.unmet"])])


@pytest.mark.parametrize(
    "contents",
    [
        b"GPU-01\ngpu-02.example.org\ngpu-03\n",
        "# rack 1\r\n\r\ngpu-01\r\n gpu-02 \r\ngpu-03".encode("utf-16"),
        b"\xef\xbb\xbfgpu-[01-02,03]",
        b"[gpus]\ngpu-[01:03] ansible_user=me\n[gpus:vars]\nx=1\n[all:children]\ngpus\n",
        b"  hosts (3):\n    gpu-01\n    gpu-02\n    gpu-03\n",
    ],
)
def test_expected_hosts_as_admins_list_them(tmp_path, contents):
    folder = save(tmp_path / "fleet", [host("gpu-01.lab"), host("gpu-02")])
    result = report(folder, "--expect", write(tmp_path / "hosts", contents))
    assert result.status == 1 and result.json["states"] == {"ready": 2, "missing": 1}
    assert ids(hosts_of(result)["gpu-03"]) == ["host.missing"]


def test_a_namesake_in_another_domain_does_not_stand_in(tmp_path):
    result = report(save(tmp_path, [host("gpu-1.east")]), "--expect", "gpu-1.east,gpu-1.west")
    assert hosts_of(result)["gpu-1.west"]["verdict"] == "missing"


@pytest.mark.parametrize(
    ("files", "expected", "missing"),
    [
        ({"gpu-1": "gpu-1.east"}, "gpu-1.east,gpu-1.west", ["gpu-1.west"]),
        ({"gpu-1": "gpu-1"}, "gpu-1.east,gpu-1.west", ["gpu-1.east", "gpu-1.west"]),
        ({"gpu-1.east": "gpu-1"}, "gpu-1.east,gpu-1.west", ["gpu-1.west"]),
        ({"gpu-1": "gpu-1.internal"}, "gpu-1,gpu-1.east,GPU-1.east", []),
        ({"10": "a", "10.0.0.1": "b"}, "10.0.0.1,10.0.0.2", ["10.0.0.2"]),
    ],
)
def test_one_report_answers_for_one_host(tmp_path, files, expected, missing):
    for stem, name in files.items():
        write(tmp_path / f"{stem}.json", json.dumps(host(name)))
    result = report(tmp_path, "--expect", expected)
    assert [name for name, each in hosts_of(result).items() if not each["ok"]] == missing


def test_a_missing_host_points_to_its_unreadable_file(tmp_path):
    write(tmp_path / "gpu-2.json", json.dumps(host("gpu-2")).encode("utf-16-le"))
    result = report(tmp_path, "--expect", "gpu-2.lab")
    assert "could not be read" in result.json["hosts"][0]["findings"][0]["evidence"][0]
    assert "byte order mark" in result.json["unreadable"][0]["reason"]


def test_a_wrong_clock_hides_no_error(tmp_path):
    broken = host("a", driver="550.54.14", ran=False)
    assert report(save(tmp_path, [taken(host("a"), 9), taken(broken, -2)])).status == 1
    assert report(save(tmp_path, [taken(host("a"), -9), taken(broken, 2)])).status == 1


def test_a_broken_verdict_without_its_findings_is_no_pass(tmp_path):
    result = report(save(tmp_path, [host("a"), {**host("b"), "verdict": "broken"}]))
    assert result.status == 1 and "is broken" in result.json["unreadable"][0]["reason"]


def test_the_target_is_no_yes_for_a_host_that_is_faulty_stale_or_foreign(tmp_path):
    hosts = {name: taken(host(name, ran=False), 1) for name in ["lost", "masked", "power", "stale"]}
    hosts["lost"]["snapshot"]["gpus"][0]["lost"] = True
    hosts["masked"]["snapshot"]["variables"]["CUDA_VISIBLE_DEVICES"] = ""
    hosts["power"]["snapshot"]["host"]["arch"] = "ppc64le"
    taken(hosts["stale"], 99)
    result = report(save(tmp_path, hosts.values()), "--target", "13", "--max-age", "1d")
    answers = {name: each["target"]["answer"] for name, each in hosts_of(result).items()}
    assert answers == {"lost": "no", "masked": "yes", "power": "unknown", "stale": "unknown"}


@pytest.mark.parametrize(
    ("glibc", "target", "answer"), [("2.17", "12.6", "yes"), ("2.26", "13", "limited"), ("2.27", "13", "yes")]
)
def test_the_target_minds_an_old_glibc(tmp_path, glibc, target, answer):
    old = host("old", ran=False)
    old["snapshot"]["host"]["glibc"] = glibc
    assert hosts_of(report(save(tmp_path, [old]), "--target", target))["old"]["target"]["answer"] == answer


def test_silent_hosts(tmp_path):
    ages = {"fresh": 1, "old": 49, "ahead": -2, "far-ahead": -500}
    save(tmp_path, [taken(host(name), hours) for name, hours in ages.items()])
    assert report(tmp_path).status == 0
    result = report(tmp_path, "--max-age", "2d")
    presences = {name: each["presence"] for name, each in hosts_of(result).items()}
    assert presences == {"fresh": "current", "old": "stale", "ahead": "current", "far-ahead": "stale"}
    assert result.status == 1 and ids(hosts_of(result)["ahead"]) == ["host.clock-ahead"]


def test_times_as_other_tools_rewrite_them(tmp_path):
    times = ["2024-03-01T00:15:00Z", "2024-02-29 23:15:00-01:00", "2024-03-01T05:45:00.1234567+0530"]
    save(tmp_path, [{**windows_host(f"n{i}"), "taken": time} for i, time in enumerate(times)])
    seconds = int(datetime(2024, 3, 1, 0, 15, tzinfo=timezone.utc).timestamp())
    assert run("report", tmp_path, "--format", "prometheus").out.count(f" {seconds}\n") == 3


def test_the_newer_report_counts_and_clones_stay_apart(tmp_path):
    clones = [host("ubuntu"), host("ubuntu")]
    clones[1]["snapshot"]["gpus"][0]["uuid"] = "GPU-ffff"
    save(tmp_path, [taken(host("a"), 1), taken(host("a", driver="550.54.14", ran=False), 9), *clones])
    result = report(tmp_path)
    assert (result.status, list(hosts_of(result))) == (0, ["a", "ubuntu (2)", "ubuntu (3)"])
    assert result.json["superseded"][0]["file"].endswith("1.json")


def test_what_a_newer_cudaenv_found_on_the_host_stands(tmp_path):
    document = host("a")
    document["findings"] = [{"id": "gpu.melted", "severity": "error", "summary": "It melted."}]
    (member,) = report(save(tmp_path, [document])).json["hosts"]
    assert (member["verdict"], ids(member)) == ("broken", ["gpu.melted"])


def test_unreadable_files_are_listed_and_the_rest_reported(tmp_path):
    save(tmp_path / "deep/er", [host("a")])
    bad = {"cut.json": b'{"schema": 1, "host": {', "empty.JSON": b"", "other.json": b"[1]"}
    for name, contents in {**bad, "notes.txt": b"x", ".partial.json": b"{"}.items():
        write(tmp_path / name, contents)
    result = report(tmp_path, tmp_path / "gone.json")
    assert (result.status, list(hosts_of(result))) == (1, ["a"])
    reasons = {each["file"].rpartition("/")[2]: each["reason"] for each in result.json["unreadable"]}
    assert set(reasons) == {*bad, "gone.json"} and "truncated" in reasons["cut.json"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_files_from_powershell_and_notepad_read_as_clean_ones(tmp_path, encoding):
    document, file = windows_host("Zoë"), tmp_path / "a.json"
    clean = report(write(file, json.dumps(document))).out
    text = json.dumps(document, indent=4, ensure_ascii=False).replace("\n", "\r\n") + "\r\n\r\n"
    write(file, ("\ufeff" * (encoding == "utf-16-be") + text).encode(encoding))
    assert report(file).out == clean
    assert run("diff", file, "-", input=json.dumps(document).encode()).status == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("report", "needs files"),
        ("report /nowhere", "/nowhere"),
        ("report *.json", "matches no file"),
        ("report . --target 99", "manifest update"),
        ("report . --max-age 7", "36h"),
        ("report . --expect hosts.txt", "hosts.txt"),
        ("report . --expect gpu[9-1]", "rising"),
        ("report . --expect a[1-9999][1-9999]", "limit"),
        ("doctor --format csv", "junit or prometheus"),
        ("diff a", "two files"),
        ("diff - -", "only one"),
        ("diff a b", "cannot read 'a'"),
    ],
)
def test_wrong_usage(tmp_path, arguments, cause):
    run(*arguments.split(), cwd=tmp_path).assert_refused(cause)


def diff(tmp_path, a, b, *arguments):
    return run("diff", *arguments, *sorted(save(tmp_path, [a, b]).iterdir()))


def test_diff_puts_the_cause_before_weightier_differences(tmp_path):
    theirs, ours = host("theirs", driver="570.86.10", toolkit="12.8.93"), host("ours", ran=False)
    ours["snapshot"]["compilers"][0]["version"] = "16.1.0"
    ours["snapshot"]["variables"]["PATH"] += ":/opt/extra"
    result = diff(tmp_path, theirs, ours, "--json")
    found = {each["what"]: each for each in result.json["differences"]}
    assert result.status == 1 and list(found)[:3] == ["Compiler", "Toolkit", "Driver"]
    assert found["Compiler"] == {
        "what": "Compiler",
        "a": "GCC 13.3.0",
        "b": "GCC 16.1.0",
        "bears_on": "compiler.too-new",
    }
    assert found["PATH"]["b"] == "also has /opt/extra"
    text = diff(tmp_path, theirs, ours).out
    assert text.index("GCC 16.1.0") < text.index("Only on ours") < text.index("570.86.10")


def test_diff_blames_a_variable(machine, tmp_path):
    machine.add_gpu()
    machine.add_driver("580.178.04", 13000)
    machine.add_toolchain()
    good = machine.run("--json", "--quick").json
    machine.env["CUDA_VISIBLE_DEVICES"] = ""
    bad = machine.run("--json", "--quick").json
    first = diff(tmp_path / "saved", good, bad, "--json").json["differences"][0]
    assert first == {"what": "CUDA_VISIBLE_DEVICES", "a": "not set", "b": "empty", "bears_on": "gpu.hidden"}


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("TMPDIR", "env.temp-unusable"),
        ("CUDA_HOME", "env.home-invalid"),
        ("LD_LIBRARY_PATH", "env.stale-entry"),
    ],
)
def test_diff_blames_no_variable_that_a_finding_merely_spells(machine, tmp_path, name, cause):
    good = machine.make_healthy().run("--json").json
    bad = machine.run("--json", CUDA_MODULE_LOADING="LAZY", **{name: "/no/cuda-9/CUDA_MODULE_LOADING"}).json
    differences = diff(tmp_path / "saved", good, bad, "--json").json["differences"]
    blamed = {each["what"]: each["bears_on"] for each in differences}
    assert blamed[name] == cause and blamed["CUDA_MODULE_LOADING"] is None


def test_what_each_machine_has_of_its_own_is_no_difference(tmp_path):
    a, b = host("a"), host("b")["snapshot"]
    a["snapshot"]["variables"]["CONDA_PREFIX"] = "/home/ann/conda"
    b["variables"]["CONDA_PREFIX"] = "/home/bob/conda"
    b["gpus"][0]["memory_free_mib"] = 50000
    result = diff(tmp_path, a, b, "--json")
    assert (result.status, result.json["uncompared"]) == (0, ["Probes"])
    less = copy.deepcopy(b)
    del less["driver"]
    assert "Driver" in diff(tmp_path, b, less, "--json").json["uncompared"]


def test_a_field_that_a_file_leaves_out_is_no_difference(tmp_path):
    a = host("a")
    a["snapshot"]["host"]["container"] = "docker"
    result = diff(tmp_path, a, {"schema": 1, "host": {"name": "b"}}, "--json")
    assert result.json["differences"] == [] and "Container" in result.json["uncompared"]


def test_diff_blames_failing_memory(tmp_path):
    a, b = host("a", gpus=2), host("b", gpus=2)
    for gpu in a["snapshot"]["gpus"] + b["snapshot"]["gpus"]:
        gpu["memory_health"] = "sound"
    b["snapshot"]["gpus"][1]["memory_health"] = "remap-failed"
    assert diff(tmp_path, a, b, "--json").json["differences"] == [
        {"what": "GPUs' memory", "a": "sound", "b": "remap-failed, sound", "bears_on": "gpu.ecc"}
    ]


def test_diff_blames_a_framework(tmp_path):
    a, b, none = host("a"), host("b"), host("none")
    builds = (
        {"version": "2.9.0+cu130", "built_for": "cuda", "cuda": "13.0"},
        {"version": "2.9.0+cpu", "built_for": "cpu"},
    )
    for each, frameworks in [(a, builds[:1]), (b, builds[1:]), (none, [])]:
        frameworks = [{"name": "PyTorch", **build} for build in frameworks]
        each["snapshot"]["python"] = {"prefix": "/venv", "isolated": True, "frameworks": frameworks}
    assert [tuple(each.values()) for each in diff(tmp_path, a, b, "--json").json["differences"]] == [
        ("Frameworks' CUDA", "PyTorch: 13.0", "PyTorch: none", "python.cpu-only"),
        ("Frameworks", "PyTorch 2.9.0+cu130", "PyTorch 2.9.0+cpu", "python.cpu-only"),
    ]
    assert diff(tmp_path, a, none, "--json").json["differences"][0]["b"] == "none"
    unread = diff(tmp_path, a, host("unread"), "--json")
    assert unread.status == 0 and "Frameworks" in unread.json["uncompared"]


@pytest.mark.parametrize("name", ["hosts", "inventory", "nodes.txt"])
def test_a_list_of_hosts_that_is_not_there_is_no_host(tmp_path, name):
    result = run("report", save(tmp_path, [host("gpu-1")]), "--expect", name, cwd=tmp_path)
    assert result.status == 2 and f"--expect {name}" in result.err
