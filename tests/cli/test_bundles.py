"""`manifest update`, and the tools that make what it fetches."""

import json
import random
import shutil
import subprocess
import sys

import pytest
from bundles import BUILT_IN, KEY, STRANGER, TEXTS, bundle, manifests, public
from example_fleet import host
from harness import CUDAENV, SOURCE, SYSTEM_PATH, expect, run, write
from mirrors import Server
from scratch_home import Home


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path / "home")
    write(
        home / ".config/cudaenv/settings.conf",
        f"manifest-key = {public(KEY).upper()}\nmanifest-source = ~/in\n",
    )
    return home


def update(home, contents, *arguments, **variables):
    write(home / "in/manifests.bundle", contents)
    return home.run("manifest", "update", "--json", *arguments, **variables)


def ahead(home, **variables):
    """By how much the serial in use is past the built-in one."""
    result = home.run("manifest", "show", "sources", **variables)
    assert result.status == 0, result.err
    return result.json["serial"] - BUILT_IN


def test_an_update_teaches_every_command_until_it_is_reset(home, tmp_path):
    assert home.run("compat", "--cuda", "19.0").status == 2
    assert update(home, bundle(1), "--dry-run").json["changed"] and ahead(home) == 0
    with Server(home / "in") as server:
        assert home.run("manifest", "update", server.url).status == 0
        assert not home.run("manifest", "update", "--json", f"{server.url}/manifests.bundle").json["changed"]
        missing = home.run("manifest", "update", server.url.replace("//", "//me:s3cr3t@") + "/other")
    assert missing.status == 1 and "s3cr3t" not in missing.err
    assert home.run("compat", "--cuda", "19.0").status == 0
    assert home.run("manifest", "show", "--json").json["origin"] == "bundle"
    assert home.run("manifest", "reset", "--json").json["changed"] and ahead(home) == 0


def flipped(contents, place):
    return contents[:place] + bytes([contents[place] ^ 1]) + contents[place + 1 :]


def changed(change):
    return lambda: bundle(6, change=change)


def with_cause(name, edit):
    file = f"causes/{name}.yaml"
    return changed(lambda all: all["catalogue"].update({file: edit(all["catalogue"][file])}))


REFUSED = {
    "changed": (lambda: bundle(6).replace(b"19.0", b"19.1"), "was changed"),
    "appended to": (lambda: bundle(6) + b" ", "was changed"),
    "truncated": (lambda: bundle(6)[:-1], "cut short"),
    "truncated early": (lambda: bundle(6)[:100], "cut short"),
    "empty": (lambda: b"", "not a bundle"),
    "unsigned": (lambda: bundle(6).split(b"\n")[1], "not a bundle"),
    "saved by Notepad": (lambda: bundle(6).replace(b"\n", b"\r\n"), "saved as text"),
    "too large": (lambda: bundle(6) + b" " * (16 << 20), "larger"),
    "a stranger's": (lambda: bundle(6, STRANGER), "not trusted"),
    "a stranger's, under our key": (
        lambda: bundle(6, STRANGER).replace(public(STRANGER).encode(), public(KEY).encode()),
        "does not match",
    ),
    "replayed": (lambda: bundle(4), "older"),
    "as old as the program": (lambda: bundle(0), "older"),
    "a serial used twice": (
        lambda: bundle(5, change=lambda all: all["gpus"]["gpus"].pop()),
        "raise the serial",
    ),
    "a newer form": (lambda: bundle(6, schema=2), "newer cudaenv"),
    "a newer manifest": (changed(lambda all: all["gpus"].update(schema=2)), "'gpus'"),
    "without a manifest": (changed(lambda all: all.pop("drivers")), "'drivers'"),
    "without releases": (changed(lambda all: all["toolkits"].update(releases=[])), "empty"),
    "without a cause": (changed(lambda all: all["catalogue"].pop("causes/gpu.none.yaml")), "gpu.none"),
    "a wrong type": (changed(lambda all: all["gpus"]["gpus"][0].update(sm="x")), "gpus[0].sm"),
    "a bad pattern": (with_cause("gpu.lost", lambda text: text + "probe_patterns: (\n"), "no pattern"),
    "without a case": (
        with_cause("gpu.lost", lambda text: text.replace("unreachable", "x")),
        "'unreachable'",
    ),
}


@pytest.mark.parametrize("case", REFUSED)
@pytest.mark.slow
def test_a_bad_bundle_is_refused_and_the_last_good_one_stays(home, case):
    make, cause = REFUSED[case]
    good = bundle(5)
    assert update(home, good).status == 0
    result = update(home, make())
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1) and cause in result.err
    assert (home.data / "manifests.bundle").read_bytes() == good and ahead(home) == 5


def test_no_flipped_bit_passes(home):
    good, chance = bundle(1), random.Random(7)
    for place in [*chance.sample(range(210), 15), *chance.sample(range(len(good)), 5)]:
        assert update(home, flipped(good, place)).status == 1
    assert ahead(home) == 0


def test_a_kept_bundle_that_is_damaged_gives_way_and_is_mended(home):
    update(home, bundle(5))
    write(home.data / "manifests.bundle", flipped(bundle(5), 5000))
    result = home.run("compat", "--cuda", "12.4")
    assert result.status == 0 and "ignoring" in result.err and ahead(home) == 0
    assert update(home, bundle(5)).json["changed"] and ahead(home) == 5


def test_a_newer_program_passes_an_old_bundle_over(home):
    write(home.data / "manifests.bundle", bundle(-1, change=lambda documents: documents.pop("gpus")))
    result = home.run("manifest", "show", "--json")
    assert (result.json["origin"], result.err) == ("built-in", "")
    assert update(home, bundle(-1)).status == 1 and not update(home, bundle(0)).json["changed"]


def test_replacing_a_key(home):
    update(home, bundle(9))
    both, new = (
        {"CUDAENV_MANIFEST_KEY": f"{public(STRANGER)},{public(KEY)}"},
        {"CUDAENV_MANIFEST_KEY": public(STRANGER)},
    )
    assert (ahead(home, **both), ahead(home, **new)) == (9, 0)
    assert update(home, bundle(2, STRANGER), **new).status == 0 and ahead(home, **new) == 2


def test_a_bundle_for_all_users(home, tmp_path, sandboxing):
    def manifest(*arguments, user="1000", **variables):
        sandbox = [
            shutil.which("bwrap"),
            "--unshare-user",
            "--uid",
            user,
            "--dev-bind",
            "/",
            "/",
            "--bind",
            tmp_path,
            "/opt",
        ]
        return run("manifest", "--json", *arguments, prefix=sandbox, env={**home.env, **variables})

    def in_use(**variables):
        return manifest("show", "sources", **variables).json["serial"] - BUILT_IN

    files = {later: write(home / f"{later}.bundle", bundle(later)) for later in (2, 3, 4)}
    assert "sudo" in manifest("update", "--system", files[3]).err
    assert manifest("update", "--system", files[3], user="0").status == 0
    assert in_use() == in_use(HOME=None) == 3 and (tmp_path / "cudaenv/manifests.bundle").exists()
    assert "older" in manifest("update", files[2]).err
    assert manifest("update", files[4]).status == 0 and in_use() == 4
    assert manifest("reset").json["serial"] == BUILT_IN + 3


def test_runs_side_by_side_leave_the_newest(home):
    files = [write(home / f"{later}.bundle", bundle(later)) for later in (3, 6, 1, 5, 2)]
    runs = [subprocess.Popen([CUDAENV, "manifest", "update", file], env=home.env) for file in files]
    assert {each.wait() for each in runs} <= {0, 1} and ahead(home) == 6


def test_env_reads_no_bundle(home):
    home.install("12.4.1")
    write(home.data / "manifests.bundle", "damaged, so reading it would show")
    assert "ignoring" in home.run("env", "--toolkit", "12.4").err
    again = home.run("env", "--toolkit", "12.4")
    assert again.status == 0 and "ignoring" not in again.err


def test_wrong_usage(home):
    run("manifest", "update", env={"HOME": home / "bare"}).assert_refused("manifest-source")
    run("manifest", "update", "/", env={"HOME": home / "bare"}).assert_refused("--key")
    home.run("manifest", "update", "--key", "abc").assert_refused("64 hex digits")
    home.run("manifest", "update", "--key", public(STRANGER)).assert_refused("settings trust")
    home.run("manifest", "update", "/nowhere").assert_refused("/nowhere")


def test_doctor_mentions_what_is_newer_than_its_knowledge(home):
    def judged(document):
        return home.run("doctor", "--json", "--from", write(home / "report.json", json.dumps(document)))

    newer = host("a", toolkit="19.0.1")
    expect(judged(host("a")), "ready")
    assert "manifest.outdated" not in judged(host("a")).ids("info")
    assert "CUDA 19.0" in judged(newer).words("manifest.outdated")
    assert "sm_190" in judged(host("a", gpu=("NVIDIA X1", 190))).words("manifest.outdated")
    for pci_id, is_newer in [("10de:7001", True), ("10de:0001", False)]:
        bare = {"schema": 1, "host": {"os": "linux"}, "gpus": [{"pci_id": pci_id}]}
        assert ("manifest.outdated" in judged(bare).ids("info")) == is_newer
    update(home, bundle(1))
    assert "manifest.outdated" not in judged(newer).ids("info")


def tool(name, *arguments):
    command = [sys.executable, SOURCE / "tools" / name, *arguments]
    return subprocess.run(
        command, capture_output=True, text=True, env={"PATH": SYSTEM_PATH, "HOME": "/nonexistent"}
    )


@pytest.mark.once
@pytest.mark.slow
def test_publishing(tmp_path):
    key, folder, home = tmp_path / "key.pem", tmp_path / "manifests", Home(tmp_path / "home")
    made = tool("bundle.py", "new-key", key).stdout.strip()
    assert key.stat().st_mode & 0o77 == 0 and "exists" in tool("bundle.py", "new-key", key).stderr
    (tmp_path / "project/.git").mkdir(parents=True)
    assert "Git" in tool("bundle.py", "new-key", tmp_path / "project/key.pem").stderr
    shutil.copytree(SOURCE / "manifests", folder)
    write(folder / "sources.json", json.dumps(manifests(1)["sources"]))
    build = ["bundle.py", "build", "--key", key, "--manifests", folder, tmp_path]
    pem = key.read_bytes()
    assert "no bundle" in tool(*build[:-1], key).stderr and key.read_bytes() == pem
    write(tmp_path / "manifests.bundle", "cudaenv-bundle an older one")
    assert tool(*build).returncode == 0
    assert home.run("manifest", "update", "--key", made, tmp_path).status == 0 and ahead(home) == 1
    write(folder / "causes/gpu.none.yaml", "meaning: It has no fix.")
    assert "gpu.none.yaml does not fit its schema" in tool(*build).stderr


@pytest.mark.once
@pytest.mark.parametrize("release", ["12.4", "13.0"])
@pytest.mark.slow
def test_a_draft_from_a_real_toolkit_agrees_with_its_row(conda_toolkit, release):
    draft = json.loads(tool("draft_release.py", conda_toolkit(release), "--cudaenv", CUDAENV).stdout)[
        "release"
    ]
    (row,) = [row for row in json.loads(TEXTS["toolkits"])["releases"] if row["version"] == release]
    for limits in row["compilers"].values():
        limits.pop("documented_min", None)
    for key in ["version", "compilers", "architectures", "default_arch"]:
        assert draft[key] == row[key]
