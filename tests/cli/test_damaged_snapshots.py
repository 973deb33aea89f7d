"""A property: a report with any fields dropped or swapped for others' is judged without a crash."""

import copy
import json
import random

import pytest
from harness import run

FAULTS = [
    {},
    {"FAKE_INIT": 803},
    {"FAKE_INIT": 802, "CUDA_HOME": "/gone"},
    {"FAKE_CONTEXT": 2, "FAKE_HOLDER": 7, "LD_LIBRARY_PATH": "/usr/local/cuda-9.0/lib"},
    {"FAKE_CRASH": "cuInit", "NVCC_APPEND_FLAGS": "-ccbin gone"},
    {"FAKE_SM_0": 61, "FAKE_CUDA_VERSION": 12020, "TMPDIR": "/gone", "CUDA_VISIBLE_DEVICES": "0,7"},
]


def fields(value):
    """Every (object, key) in a document."""
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(value, dict) and key not in ("schema", "snapshot", "host", "findings"):
            yield value, key
        if isinstance(inner, dict | list) and key != "findings":
            yield from fields(inner)


@pytest.mark.slow
def test_any_mixture_of_facts_is_judged(machine):
    machine.make_healthy().add_toolkit("12.4", on_path=False, default=False)
    reports = [machine.doctor(**fault).json for fault in FAULTS]
    seen = {}
    for owner, key in fields(reports):
        seen.setdefault((frozenset(owner), key), []).append(owner[key])
    chance = random.Random(1)
    judged = 0
    for _ in range(150):
        report = copy.deepcopy(chance.choice(reports))
        for owner, key in chance.sample(list(fields(report)), 25):
            others = seen.get((frozenset(owner), key), [])
            owner[key] = copy.deepcopy(chance.choice([None, *others]))
        result = run("doctor", "--from", "-", input=json.dumps(report).encode())
        assert "(null)" not in result.out
        judged += result.status != 2
    assert judged > 50
