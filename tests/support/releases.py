"""What the tests of packages and of install scripts share."""

import contextlib
import functools
import hashlib
import http.server
import json
import subprocess
import threading

from harness import SYSTEM_PATH


def output_of(*command, **options):
    result = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def assert_doctor_runs(*command, env=None, options=()):
    """It reports on this machine, from outside the checkout, and its helper process works."""
    variables = {"PATH": SYSTEM_PATH, "HOME": "/nonexistent", **(env or {})}
    command = [*command, "doctor", "--json", *options]
    result = subprocess.run(command, cwd="/", env=variables, capture_output=True)
    assert result.stdout.startswith(b"{"), result
    report = json.loads(result.stdout)
    assert result.returncode == (report["verdict"] in ("broken", "absent"))
    assert "driver.unreadable" not in [finding["id"] for finding in report["findings"]], report["findings"]
    return report


def digest(file):
    return hashlib.sha256(file.read_bytes()).hexdigest()


def list_digests(folder):
    (folder / "SHA256SUMS").write_text(output_of("sh", "-c", "sha256sum cudaenv*", cwd=folder))


@contextlib.contextmanager
def served(folder):
    class Quiet(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
