"""Each format of `doctor` and `report`, read by its real parser."""

import csv
import functools
import io
import json
import re
from html.parser import HTMLParser

import cmarkgfm
import pytest
from example_fleet import HOSTILE_NAMES, host, mixed_fleet, save
from harness import run, write
from junitparser import JUnitXml
from prometheus_client.parser import text_string_to_metric_families

FORMATS = ["text", "json", "markdown", "html", "junit", "prometheus"]


def spelt(name):
    return re.sub(r"[\x00-\x1f]", lambda match: f"\\x{ord(match[0]):02x}", name)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, [name for name, _ in attributes]))

    def handle_data(self, data):
        self.texts.append(data)


def rendered(markdown):
    return Page(cmarkgfm.github_flavored_markdown_to_html(markdown, cmarkgfm.cmark.Options.CMARK_OPT_UNSAFE))


def samples(text):
    found = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    assert len({(each.name, *each.labels.items()) for each in found}) == len(found)
    return found


def cases(text):
    (suite,) = JUnitXml.fromstring(text.encode())
    stated = (suite.tests, suite.failures, suite.errors, suite.skipped)
    suite.update_statistics()
    assert stated == (suite.tests, suite.failures, suite.errors, suite.skipped)
    return {case.name: type(case.result[0]).__name__ if case.result else "Passed" for case in suite}


def named(name):
    """A broken host that has this name wherever a host's words can show."""
    document = host(name, driver="550.54.14", gpu=(name, 90), ran=False)
    document["snapshot"]["variables"]["CUDA_ROOT"] = name
    finding = {"id": f"x.{name}", "severity": "error", "summary": name, "evidence": [name]}
    document["findings"] = [{**finding, "fix": "    " + name.replace("\n", " ")}]
    return document


@functools.cache
def output_for(command, name, format_name):
    source = ["--from", "-"] if command == "doctor" else ["-"]
    result = run(command, "--format", format_name, *source, input=json.dumps(named(name)).encode())
    assert (result.status, result.err) == (1, "")
    return result.out


@pytest.mark.parametrize("command", ["doctor", "report"])
@pytest.mark.parametrize("name", HOSTILE_NAMES)
@pytest.mark.slow
def test_a_name_stays_text(command, name):
    output = functools.partial(output_for, command, name)
    assert spelt(name) in output("text") and not re.search(r"[\x00-\x09\x0b-\x1f]", output("text"))
    assert json.dumps(name).lower() in output("json").lower()
    for format_name, parse in [("html", Page), ("markdown", rendered)]:
        page = parse(output(format_name))
        assert page.tags == parse(output_for(command, "plain", format_name)).tags
        assert any(spelt(name) in text for text in page.texts)
    (suite,) = JUnitXml.fromstring(output("junit").encode())
    assert spelt(name) in [suite.name, *(case.name for case in suite)]
    labels = {each.labels["host"] for each in samples(output("prometheus")) if "host" in each.labels}
    assert labels == {"\n".join(map(spelt, name.split("\n")))}
    if command == "report":
        (row,) = csv.DictReader(io.StringIO(output("csv")))
        assert row["name"] == "'" * name.startswith("=") + spelt(name)
        assert not any(cell.startswith(("=", "+", "-", "@")) for cell in row.values())


def test_a_fleet_in_the_formats_for_machines(tmp_path):
    write(save(tmp_path, mixed_fleet()) / "bad.json", "{")

    def output(format_name):
        return run("report", tmp_path, "--expect", "gone", "--target", "13", "--format", format_name).out

    outcomes = cases(output("junit"))
    assert [outcomes[name] for name in ["gpu-1", "desk-1", "gpu-7", "gone"]] == [
        "Passed",
        "Skipped",
        "Failure",
        "Failure",
    ]
    assert outcomes[f"{tmp_path}/bad.json"] == "Error"
    metrics = samples(output("prometheus"))
    assert [each.labels["host"] for each in metrics if each.name == "cudaenv_ok" and not each.value] == [
        "gone",
        "gpu-7",
    ]
    assert sum(each.value for each in metrics if each.name == "cudaenv_usable_gpus") == 7 * 8 + 2 * 4 + 1
    assert sum(each.value for each in metrics if each.name == "cudaenv_fleet_hosts") == 11
    rows = {row["name"]: row for row in csv.DictReader(io.StringIO(output("csv")))}
    assert (rows["gpu-7"]["errors"], rows["gpu-7"]["target"]) == ("driver.too-old", "no")
    assert (rows["gone"]["verdict"], rows[""]["verdict"]) == ("missing", "unreadable")
    assert not any({"src", "href"} & set(names) for _, names in Page(output("html")).tags)


def test_doctor_as_tests(tmp_path):
    document = host("a")

    def outcomes(*arguments):
        return cases(
            run("--format", "junit", "--from", "-", *arguments, input=json.dumps(document).encode()).out
        )

    assert set(outcomes().values()) == {"Passed"} and "histogram on GPU 0" in outcomes()
    assert outcomes("--require", "gpus:2+")["require.unmet"] == "Failure"
    document["snapshot"]["homes"][0]["state"] = "gone"
    assert (outcomes()["env.home-invalid"], outcomes("--strict")["env.home-invalid"]) == ("Passed", "Failure")


SECRETS = [
    "https://me:s3cr3t@mirror.example/cuda",
    "https://me:p@ss/s3cr3t@mirror.example/cuda",
    "https://mirror.example/cuda?sig=s3cr3t",
    "https://mirror.example/t/s3cr3t/channel",
    "me:s3cr3t@proxy.example:3128",
    "-DAPI_KEY=s3cr3t",
    "-DHF_TOKEN='two s3cr3t words'",
    "--password s3cr3t",
    "-DX=ghp_s3cr3tAAAAAAAAAAAAAAAAAAAAAAAAAA",
]


def every_output(file, *arguments):
    yield run("diff", *arguments, file, "-", input=json.dumps(host("other")).encode()).out
    yield run("report", "--format", "csv", *arguments, file).out
    for format_name in FORMATS:
        yield run("doctor", "--format", format_name, *arguments, "--from", file).out
        yield run("report", "--format", format_name, *arguments, file).out


def test_no_format_holds_a_credential(tmp_path):
    document = host("a", ran=False)
    snapshot, words = document["snapshot"], " ".join(SECRETS)
    snapshot["variables"].update(
        {f"V{i}": secret for i, secret in enumerate(SECRETS)}, NVCC_APPEND_FLAGS=words, MY_TOKEN="s3cr3t"
    )
    snapshot["toolkits"][0]["flags_refusal"] = words
    document["build"] = {"status": "failed", "command": words, "error": words, "output": "\n".join(SECRETS)}
    document["findings"] = [{"id": "new.kind", "severity": "warning", "summary": words}]
    outputs = list(every_output(write(tmp_path / "a.json", json.dumps(document))))
    assert all(outputs) and [text for text in outputs if "s3cr3t" in text] == []
    assert "https://***@mirror.example/cuda" in outputs[4]


@pytest.mark.parametrize("command", ["doctor", "detect", "probe"])
def test_credentials_of_this_machine_are_hidden_too(machine, command):
    machine.add_toolchain()
    machine.env.update(
        NVCC_APPEND_FLAGS=f"-DA={SECRETS[0]} -DB=shapeless-s3cr3t", DEPLOY_KEY="shapeless-s3cr3t"
    )
    text = machine.run(command, "--json").out
    assert "s3cr3t" not in text and "-DB=***" in text


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_explain_quotes_no_credential(options):
    error = "CUDA error: no kernel image is available for execution on the device"
    address = "https://me:s3cr3ts3cr3ts3cr3t@mirror.example/"
    lines = [f"{error} {secret}" for secret in SECRETS]
    lines += [
        f"error: cannot fetch {address}",
        f"{error} {'x' * 188} {address}",
        f"{'x' * 300} {address} {'x' * 68} {error}",
    ]
    for line in lines:
        text = run("explain", "--no-detect", *options, "-", input=line.encode()).out
        assert "***" in text and "s3cr3t" not in text and "me:" not in text


def test_redact(tmp_path):
    document = host("kestrel.corp.example", driver="550.54.14", ran=False)
    snapshot = document["snapshot"]
    serial = snapshot["gpus"][0]["uuid"]
    snapshot["host"]["user"] = "wilhelmina"
    snapshot["variables"].update(
        CUDA_VISIBLE_DEVICES=serial,
        TMPDIR="/scratch/KESTREL/wilhelmina",
        TEMP=r"C:\Users\Ottoline Quill\Temp",
    )
    snapshot["homes"][0].update(state="gone", value="/home/barnaby/cuda")
    file = write(tmp_path / "kestrel.json", json.dumps(document))
    private = re.compile(f"kestrel|corp|wilhelmina|ottoline|quill|barnaby|{serial[4:]}", re.IGNORECASE)
    assert all(private.search(text) for text in every_output(file))
    assert [text for text in every_output(file, "--redact") if private.search(text)] == []
    redacted = run("doctor", "--json", "--redact", "--from", file)
    assert redacted.problems == run("doctor", "--json", "--from", "-", input=redacted.out.encode()).problems
