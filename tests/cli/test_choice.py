"""check follows the pin, and exec sees which nvcc a build folder will really run."""

import pytest
from faulty_projects import KERNEL, LAUNCH
from harness import SYSTEM_PATH, script, write
from scratch_home import Home


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path / "a user")
    home.newer = home.install("13.0.2")
    home.env["PATH"] = f"{home.newer}/bin:{home / 'tools'}:{SYSTEM_PATH}"
    home.env["CUDA_HOME"] = str(home.newer)
    for tool in ["cmake", "make", "ninja"]:
        script(home / "tools" / tool, "echo ran")
    return home


@pytest.mark.parametrize("nvcc", ["nvcc", "$(CUDA_HOME)/bin/nvcc"])
@pytest.mark.parametrize("installed", [True, False])
def test_check_judges_for_the_pinned_release(tmp_path, installed, nvcc):
    home = Home(tmp_path / "plain")
    newer = home.install("13.0.2")
    home.env.update(PATH=f"{newer}/bin:{SYSTEM_PATH}", CUDA_HOME=str(newer))
    if installed:
        home.install("12.4.1")
    write(home / "app/main.cu", KERNEL + LAUNCH)
    write(home / "app/Makefile", f"app: main.cu\n\t{nvcc} -arch=sm_60 main.cu -o app\n")
    check = ["check", "app", "--gpu", "sm_75"]
    assert home.run(*check, "--json").ids("error") == ["toolkit.dropped-gpu"]

    pin = write(home / "app/.cuda-version", "12.4\n")
    result = home.run(*check, "--json")
    assert (result.status, result.json["cuda"], result.json["findings"]) == (0, "12.4", [])
    assert result.json["pin"] == str(pin)
    assert ("cudaenv exec" if installed else "cudaenv install 12.4") in " ".join(home.run(*check).out.split())
    for option in ["--cuda", "--toolkit"]:
        assert home.run(*check, option, "13.0").status == 1


def test_check_refuses_a_pin_that_names_no_version(home):
    write(home / ".cuda-version", "newest\n")
    home.run("check").assert_refused(".cuda-version", "'newest'")
