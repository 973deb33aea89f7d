"""The catalogue of causes, as the tests read it."""

import yaml
from harness import SOURCE

MANIFESTS = SOURCE / "manifests"


def read(file):
    return yaml.load(file.read_text(encoding="utf-8"), yaml.CBaseLoader)


CAUSES = {file.stem: read(file) for file in sorted(MANIFESTS.glob("causes/*.yaml"))}
ADVICE = read(MANIFESTS / "advice.yaml")["advice"]
LOGS = read(MANIFESTS / "logs.yaml")
