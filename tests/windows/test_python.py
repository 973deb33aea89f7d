"""Python's DLL search, on look-alike packages."""

from functools import partial

import pytest
from compiled_packages import Distribution, install, library

from .machines import doctor, finding, problems

dll = partial(library, compiler="x86_64-w64-mingw32-gcc")
EMBEDDED = r"C:\portable\python_embeded"


@pytest.fixture
def site(wine):
    wine.write(rf"{EMBEDDED}\python.exe")
    wine.write(rf"{EMBEDDED}\python312.dll")
    wine.write(rf"{EMBEDDED}\python312._pth", "python312.zip\r\n.\r\nimport site\r\n")
    wine.folder(r"C:\portable\ComfyUI\.git")
    return install(wine.folder(rf"{EMBEDDED}\Lib\site-packages"), Distribution("pip", "25.0", {}))


def judged(wine, **variables):
    report = doctor(wine, "--quick", cwd=r"C:\portable\ComfyUI", **variables)
    assert report["snapshot"]["python"]["prefix"] == EMBEDDED
    return finding(report, "python.import-fails") if "python.import-fails" in problems(report) else None


def test_an_export_that_torch_lacks(wine, site):
    files = {
        "torch/version.py": "__version__ = '2.6.0+cu124'\ncuda = '12.4'\n",
        "torch/lib/c10.dll": dll("c10.dll", "newer other"),
    }
    install(site, Distribution("torch", "2.6.0+cu124", files))
    for symbol, fails in [("newer", False), ("older", True)]:
        files = {
            "torchvision/version.py": "__version__ = '0.20.1+cu124'",
            "torchvision/_C.pyd": dll("_C.pyd", takes=symbol, needs="c10.dll"),
        }
        install(site, Distribution("torchvision", "0.20.1+cu124", files))
        found = judged(wine)
        assert bool(found) == fails
    assert "needs older" in found["evidence"][0]
    assert rf"& '{EMBEDDED}\python.exe' -m pip install 'torchvision==0.21.0+cu124' --no-deps" in found["fix"]


def test_path_is_not_searched_unless_the_package_sees_to_it(wine, site):
    runtime = dll("cudart64_12.dll", "cudaFree")
    wine.folder(r"C:\cuda\bin").joinpath("cudart64_12.dll").write_bytes(runtime)
    module = {"own/_C.cp312-win_amd64.pyd": dll("_C.pyd", takes="cudaFree", needs="cudart64_12.dll")}
    install(site, Distribution("own", "1", {"own/__init__.py": "from . import _C", **module}))
    assert "cudart64_12.dll" in judged(wine, WINEPATH=r"C:\cuda\bin")["summary"]
    (site / "own/__init__.py").write_text("os.add_dll_directory(folder)\nfrom . import _C")
    assert not judged(wine, WINEPATH=r"C:\cuda\bin")
    (site / "own/__init__.py").write_text("from . import _C")
    (site / "own/cudart64_12.dll").write_bytes(runtime)
    assert not judged(wine)
