"""cudaenv's loader against the real ld.so, on generated trees of libraries."""

import random
import re
import subprocess

import pytest
from harness import link, run, write

NAMES = [f"lib{name}.so.1" for name in ["cudart", "cublas", "cufft", "curand", "cusparse", "nccl"]]
FOLDERS = ["a", "b", "c", "deep/d"]


@pytest.fixture(scope="module")
def parts(tmp_path_factory):
    """An empty object, a program's object, and a library of each name to link against."""
    folder = tmp_path_factory.mktemp("parts")
    subprocess.run(["gcc", "-c", "-fPIC", write(folder / "empty.c", "int i;")], cwd=folder, check=True)
    subprocess.run(["gcc", "-c", write(folder / "main.c", "int main(void) {}")], cwd=folder, check=True)
    for name in [*NAMES, "libfoo.so"]:
        subprocess.run(["ld", "-shared", "-soname", name, "empty.o", "-o", name], cwd=folder, check=True)
    return folder


def make(parts, path, needs, *flags):
    path.parent.mkdir(parents=True, exist_ok=True)
    flags = ["--no-as-needed", *flags, *[parts / name for name in needs]]
    if path.name == "app":
        command = ["gcc", parts / "main.o", *[word for flag in flags for word in ["-Xlinker", flag]]]
    else:
        command = ["ld", "-shared", "-soname", path.name, parts / "empty.o", *flags]
    subprocess.run([*command, "-o", path], check=True)
    return path


def search_path(chance, root, origin):
    def spell(folder):
        up = "../" * len(origin.relative_to(root).parts)
        return chance.choice([f"{root}/{folder}", f"$ORIGIN/{up}{folder}", f"${{ORIGIN}}/{up}{folder}/"])

    tags = chance.choice(["--enable-new-dtags", "--disable-new-dtags"])
    folders = [spell(folder) for folder in chance.sample(FOLDERS, chance.randint(0, 3))]
    return [tags, "-rpath", ":".join(folders)] if folders else []


def generate(chance, parts, root):
    for folder in FOLDERS:
        for name in chance.sample(NAMES, 4):
            path = root / folder / name
            needs = chance.sample([other for other in NAMES if other != name], chance.randint(0, 2))
            make(parts, path, needs, *search_path(chance, root, path.parent))
            if chance.random() < 0.1:  # for Arm, which the loader passes over
                contents = path.read_bytes()
                path.write_bytes(contents[:18] + b"\xb7\0" + contents[20:])
    program = make(parts, root / "bin/app", chance.sample(NAMES, 2), *search_path(chance, root, root / "bin"))
    entries = [*[f"{root}/{folder}" for folder in FOLDERS], "", "deep/d", "$ORIGIN/../c"]
    env = {"LD_LIBRARY_PATH": chance.choice(":;").join(chance.sample(entries, chance.randint(0, 2)))}
    return link(root / "else/where/app", program) if chance.random() < 0.3 else program, env


@pytest.mark.parametrize("seed", range(40))
def test_it_loads_what_ld_so_loads(parts, tmp_path, seed):
    chance = random.Random(seed)
    program, env = generate(chance, parts, tmp_path)
    cwd = chance.choice([tmp_path, tmp_path / "b"])
    trace = subprocess.run(
        [program], env={**env, "LD_TRACE_LOADED_OBJECTS": "1"}, cwd=cwd, capture_output=True
    )
    expected = {}
    for name, path in re.findall(
        r"^\t(lib(?:cu|nccl)\S+)(?: => (not found|\S+))?", trace.stdout.decode(), re.M
    ):
        # A library that one importer misses stops the program, even if another finds it.
        if expected.get(name, "") is not None:
            expected[name] = None if path == "not found" else (cwd / (path or name)).resolve()
    result = run("inspect", "--json", program, env=env, cwd=cwd)
    libraries = result.json["files"][0]["libraries"]
    found = {one["name"]: (cwd / one["path"]).resolve() if one["found"] else None for one in libraries}
    assert expected and found == expected
    assert (result.status == 0) == (
        subprocess.run([program], env=env, cwd=cwd, capture_output=True).returncode == 0
    )


def test_a_library_that_another_needs_is_missed(parts, tmp_path):
    make(parts, tmp_path / "libfoo.so", ["libcudart.so.1"])
    program = make(parts, tmp_path / "app", ["libfoo.so"], "-rpath", "$ORIGIN")
    result = run("inspect", "--json", program)
    assert (result.status, result.ids("error")) == (1, ["env.library-path"])
    assert "libfoo.so needs libcudart.so.1" in result.words("env.library-path")
    write(tmp_path / "libfoo.so", "not a library")
    assert "it is not a library" in run("inspect", "--json", program).words("env.library-path")
    (tmp_path / "libfoo.so").unlink()
    assert "does not find libfoo.so" in run("inspect", "--json", program).words("env.library-path")
