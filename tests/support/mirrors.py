"""Mirrors for the install tests: small archives of our own, real packages, and a server that misbehaves."""

import hashlib
import io
import json
import os
import shutil
import socket
import ssl
import struct
import tarfile
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from fake_tools import write_toolkit
from harness import link, write

NOISE = hashlib.shake_128(b"noise").digest(600_000)
FOREIGN = "include/Zoë 张"
CONTENTS = {
    "cuda_nvcc": {"bin/nvcc": NOISE, "bin/nvcc.exe": b"MZ", "LICENSE": b"terms"},
    "cuda_cudart": {"lib/libcudart.so.12": b"runtime", "LICENSE": b"terms"},
    "cuda_cccl": {"include/nv/target": b"header"},
    "libcublas": {"lib/libcublas.so.12": b"blas"},
    "nvidia_driver": {"lib/libcuda.so.1": b"driver"},
}


def entry(name, kind=tarfile.SYMTYPE, target="", size=0):
    info = tarfile.TarInfo(name)
    info.type, info.linkname, info.size, info.mode = kind, target, size, 0o755
    return info


def tar(files, extra=(), mode="w:xz", form=tarfile.PAX_FORMAT):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode=mode, format=form) as archive:
        for name, data in files.items():
            archive.addfile(entry(name, tarfile.REGTYPE, size=len(data)), io.BytesIO(data))
        for info in extra:
            archive.addfile(info)
    return out.getvalue()


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


def with_foreign_names(kind):
    """An archive that holds `FOREIGN`, and beside it `FOREIGN`.h with the same bytes."""
    name = f"top/{FOREIGN}"
    if kind == "zip":
        return zipped({name: b"text", f"{name}.h": b"text"})
    form = {"pax": tarfile.PAX_FORMAT, "gnu": tarfile.GNU_FORMAT}[kind]
    return tar({name: b"text"}, [entry(f"{name}.h", tarfile.LNKTYPE, name)], form=form)


def publish(folder, label, name, data, platform="linux-x86_64", version="12.4.131", variant=None):
    """Adds an archive, and its row in the release's redistrib file."""
    path = f"{name}/{platform}/{name}-{version}{variant or ''}.{'zip' if 'windows' in platform else 'tar.xz'}"
    write(folder / path, data)
    file = folder / f"redistrib_{label}.json"
    index = json.loads(file.read_text()) if file.exists() else {"release_label": label}
    row = {"relative_path": path, "sha256": hashlib.sha256(data).hexdigest(), "size": str(len(data))}
    component = index.setdefault(name, {"license": "CUDA Toolkit", "version": version})
    component[platform] = {variant: row} if variant else row
    file.write_text(json.dumps(index))


def small_mirror(folder, label="12.4.1"):
    for name, files in CONTENTS.items():
        inside = {f"top/{path}": data for path, data in files.items()}
        publish(folder, label, name, tar(inside))
        publish(folder, label, name, zipped(inside), "windows-x86_64")
    return folder


def publish_toolkit(mirror, label, build=None):
    """A release in NVIDIA's format, whose nvcc archive holds a whole stand-in toolkit."""
    release, index = label.rsplit(".", 1)[0], {"release_label": label}
    for name in ["cuda_nvcc", "cuda_cudart", "cuda_cccl", "cuda_crt", "libnvvm"]:
        tree = mirror / f"{name}-linux-x86_64-{release}.99-archive"
        write(tree / "LICENSE", tree.name)
        if name == "cuda_nvcc":
            (write_toolkit(tree, release, build) / "lib64").rename(tree / "lib")
        archive = mirror / f"{tree.name}.tar.xz"
        with tarfile.open(archive, "w:xz", preset=0) as tar:
            tar.add(tree, tree.name)
        shutil.rmtree(tree)
        data = archive.read_bytes()
        entry = {
            "relative_path": archive.name,
            "sha256": hashlib.sha256(data).hexdigest(),
            "size": str(len(data)),
        }
        index[name] = {
            "name": name,
            "license": "CUDA Toolkit",
            "version": f"{release}.99",
            "linux-x86_64": entry,
        }
    write(mirror / f"redistrib_{label}.json", json.dumps(index))


def channel_of(folder, *environments):
    """A channel with the packages that micromamba fetched for these environments."""
    indexes = {"linux-64": {}, "noarch": {}}
    for file in (file for one in environments for file in one.glob("conda-meta/*.json")):
        record = json.loads(file.read_text())
        subdir, name = record["url"].split("/")[-2:]
        keys = ["name", "version", "build", "build_number", "depends", "sha256", "size"]
        if name not in indexes[subdir]:
            link(folder / subdir / name, Path(record["extracted_package_dir"]).with_name(name))
            indexes[subdir][name] = {key: record[key] for key in keys}
    for subdir, rows in indexes.items():
        write(folder / subdir / "repodata.json", json.dumps({"packages.conda": rows}))
    return folder


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def answer(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in {"Content_Length": len(body), **headers}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(body)

    def do_CONNECT(self):
        """As a proxy, it opens no tunnel."""
        self.answer(self.server.faults.pop(0))

    def do_GET(self):
        server, path = self.server, self.path.split("?")[0].removeprefix("http://mirror.invalid")
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        fault = server.faults.pop(0) if server.faults and server.faulty in path else None
        server.requests.append((os.path.basename(path), start))
        file = server.folder / (path[1:] + ("index.html" if path.endswith("/") else ""))
        if fault == "reset":
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            return os.close(self.connection.detach())
        if isinstance(fault, int) or not file.is_file():
            return self.answer(fault or 404, b"no")
        if isinstance(fault, str) and "://" in fault:
            return self.answer(302, Location=fault + path)
        if fault == "login":
            return self.answer(200, b"<html>Log in</html>", Content_Type="text/html")
        data = file.read_bytes()[:: -1 if fault == "corrupt" else 1]
        start = 0 if fault == "no-ranges" else start
        ranges = {"Content_Range": f"bytes {start}-{len(data) - 1}/{len(data)}"} if start else {}
        body = data[start : start + 100_000] if fault in ("cut", "stall") else data[start:]
        self.answer(206 if start else 200, body, Content_Length=len(data) - start, **ranges)
        if fault == "stall":
            server.stalled.set()
            server.released.wait(60)
        return None


class Server(ThreadingHTTPServer):
    """Serves a folder on loopback. Each request for nvcc's archive suffers the next of `faults`."""

    faulty = "cuda_nvcc/"

    def __init__(self, folder, certificate=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder, self.faults, self.requests = folder, [], []
        self.stalled, self.released = threading.Event(), threading.Event()
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        self.url = f"http{'s' if certificate else ''}://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def handle_error(self, *_):
        """Clients hang up on purpose here."""

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()

    def starts(self):
        return [start for name, start in self.requests if name.startswith("cuda_nvcc")]
