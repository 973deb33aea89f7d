#!/usr/bin/env python3
"""Works the HTML report in a real browser, and gives the metrics to promtool. Both are too large for CI.

Needs bubblewrap, and Debian's chromium-headless-shell and prometheus.
Usage: check_report.py [PICTURE.png]
"""

import html
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
from example_fleet import HOSTILE_NAMES, host, mixed_fleet, save
from harness import run, write

# As a user would: each step gives the names that the table then shows.
STEPS = """<script>
const all = selector => [...document.querySelectorAll(selector)];
const shown = () => all("#hosts tbody tr")
  .filter(row => row.offsetHeight).map(row => row.cells[0].textContent);
const click = element => (element.dispatchEvent(new MouseEvent("click", {bubbles: true})), shown());
const [filter, failing] = all("input"), driver = all("th").find(title => title.textContent === "Driver");
const type = text =>
  (filter.value = text, filter.dispatchEvent(new Event("input", {bubbles: true})), shown());
const seen = {start: shown(), typed: type("v100 OLD"), cleared: type(""), failing: click(failing)};
click(failing);
Object.assign(seen, {circle: click(all("svg g.error")[0]), again: click(all("svg g.error")[0])});
Object.assign(seen, {rising: click(driver), falling: click(driver), all: click(all("button")[0])});
seen.loaded = performance.getEntriesByType("resource").length + all("img").length;
seen.scripts = all("script").length;
document.body.textContent = JSON.stringify(seen);
</script>"""


def browse(folder, page, *options):
    sandbox = ["bwrap", "--dev-bind", "/", "/", "--tmpfs", "/run", "--unshare-net"]
    browser = ["chromium-headless-shell", "--no-sandbox", f"--user-data-dir={folder}/profile", *options]
    address = write(folder / "page.html", page).as_uri()
    return subprocess.run(
        [*sandbox, *browser, address], capture_output=True, text=True, check=True, timeout=120
    ).stdout


def check(folder, healthy):
    reports = [*mixed_fleet(), *map(host, HOSTILE_NAMES), *(host(f"more-{i}") for i in range(healthy))]
    files = save(folder / "fleet", reports)
    dom = browse(folder, run("report", files, "--format", "html").out + STEPS, "--dump-dom")
    seen = json.loads(html.unescape(re.search("<body>(.*)</body>", dom, re.DOTALL)[1]))
    assert len(seen["start"]) == min(len(reports), 500) and seen["start"] == seen["cleared"] == seen["again"]
    assert seen["typed"] == ["old-1", "old-2"] and seen["failing"] == seen["circle"] == ["gpu-7"]
    assert seen["rising"][:4] == ["old-1", "old-2", "gpu-7", "desk-1"]
    assert seen["all"][-4:] == ["desk-1", "gpu-7", "old-1", "old-2"] and len(seen["all"]) == len(reports)
    assert {name for name in HOSTILE_NAMES if name.isprintable()} <= set(seen["all"])
    assert (seen["loaded"], seen["scripts"]) == (0, 2)
    metrics = run("report", files, "--format", "prometheus", "--target", "13").out
    subprocess.run(["promtool", "check", "metrics"], input=metrics.encode(), check=True)
    print(f"{len(reports)} hosts: sorted, filtered and accepted by promtool")


def take_picture(folder, picture):
    a100s = [
        host(f"example-a100-{i}", "570.133.20", "12.8.93", ("NVIDIA A100-SXM4-80GB", 80), 8) for i in (1, 2)
    ]
    files = save(folder / "examples", [*mixed_fleet("example-"), *a100s])
    page = run("report", files, "--format", "html", "--target", "13", "--expect", "example-gpu-6").out
    browse(
        folder,
        page,
        "--hide-scrollbars",
        "--disable-lcd-text",
        "--window-size=1180,880",
        f"--screenshot={picture}",
    )


with tempfile.TemporaryDirectory() as scratch:
    check(Path(scratch, "small"), 0)
    check(Path(scratch, "large"), 10_000)
    for name in sys.argv[1:]:
        take_picture(Path(scratch), Path(name).resolve())
