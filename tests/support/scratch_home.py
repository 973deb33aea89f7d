"""A user's folder with toolkits in it, and real shells that start there."""

import json
import subprocess
from urllib.parse import quote

from fake_tools import write_toolkit
from harness import BUILD, SANITIZERS, SYSTEM_PATH, run, write

# Each character that some shell treats specially, two spaces in a row, and letters beyond ASCII.
AWKWARD = 'a  b\'s "q" $HOME `id` !x *[1] {a,b} \\n #&|(;)%20 Zoë 张'
DUMP = "/usr/bin/env -0"


def write_file_list(root):
    """Lists all that a toolkit holds as cudaenv's own, in the first release's form."""
    files = {
        quote(str(path.relative_to(root))): None if path.is_symlink() else [path.stat().st_size, False]
        for path in root.rglob("*")
        if (path.is_symlink() or path.is_file()) and path.name not in ("cudaenv.json", "cudaenv-files.json")
    }
    write(root / "cudaenv-files.json", json.dumps({"schema": 1, "files": files}))


class Home:
    def __init__(self, folder):
        self.folder = folder
        self.data = folder / ".local/share/cudaenv"
        self.env = {"HOME": str(folder), "PATH": f"{BUILD}:{SYSTEM_PATH}", "SHELL": "/bin/bash"}
        self.env.update(LC_ALL="C.UTF-8", TERM="dumb", **SANITIZERS)
        folder.mkdir(parents=True)

    def __truediv__(self, name):
        return self.folder / name

    def install(self, label, **receipt):
        """As `cudaenv install` leaves it."""
        release = label.rsplit(".", 1)[0]
        root = write_toolkit(self.data / "toolkits" / label, release)
        nvcc = f"{release}.99"
        write(root / "version.json", json.dumps({"cuda_nvcc": {"version": nvcc}}))
        write(root / "cudaenv.json", json.dumps({"schema": 1, "label": label, "nvcc": nvcc, **receipt}))
        write_file_list(root)
        return root

    def run(self, *arguments, cwd=None, **variables):
        return run(*arguments, env={**self.env, **variables}, cwd=cwd or self.folder)

    def shell(self, *command, cwd=None, typed="", **variables):
        env = {name: str(value) for name, value in {**self.env, **variables}.items()}
        options = {"capture_output": True, "timeout": 60, "start_new_session": True}
        return subprocess.run(command, env=env, cwd=cwd or self.folder, input=typed.encode(), **options)

    def variables(self, *command, **options):
        """The environment that the command ends by printing."""
        result = self.shell(*command, **options)
        assert (result.returncode, result.stderr.decode()) == (0, "")
        return dict(entry.split("=", 1) for entry in result.stdout.decode().split("\0") if entry)

    def chosen(self, *arguments, **options):
        return self.variables("cudaenv", "exec", *arguments, "--", *DUMP.split(), **options)

    def tree(self):
        """Every name but the caches', with its mode and its bytes or its link's target."""
        found = {}
        for path in self.folder.rglob("*"):
            if not {".cache", "cache"} & set(path.parts):
                held = path.readlink() if path.is_symlink() else path.is_file() and path.read_bytes()
                found[str(path.relative_to(self.folder))] = (oct(path.lstat().st_mode), held)
        return found

    def contents(self):
        """Every file but the cache's."""
        files = [path for path in self.folder.rglob("*") if path.is_file() and ".cache" not in path.parts]
        return {path: (path.read_bytes(), path.stat().st_mode, path.stat().st_mtime_ns) for path in files}
