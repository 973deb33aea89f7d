"""Signed bundles of manifests, under keys that only the tests trust."""

import json
import random

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from harness import SOURCE

TEXTS = {file.stem: file.read_text() for file in (SOURCE / "manifests").glob("*.json")}
CATALOGUE = {
    file.relative_to(SOURCE / "manifests").as_posix(): file.read_text()
    for file in (SOURCE / "manifests").rglob("*.yaml")
}
BUILT_IN = json.loads(TEXTS["sources"])["serial"]
KEY, STRANGER = (Ed25519PrivateKey.from_private_bytes(random.Random(seed).randbytes(32)) for seed in (1, 2))


def public(key):
    return key.public_key().public_bytes_raw().hex()


def manifests(later):
    """Ours, with a higher serial and a CUDA 19.0."""
    documents = {name: json.loads(text) for name, text in TEXTS.items()}
    documents["sources"]["serial"] += later
    releases = documents["toolkits"]["releases"]
    releases.append({**releases[-1], "version": "19.0"})
    return documents


def bundle(later, key=KEY, schema=1, change=lambda documents: None):
    """Made as the manual describes it, and not by our tool."""
    documents = manifests(later) | {"catalogue": dict(CATALOGUE)}
    change(documents)
    catalogue = documents.pop("catalogue")
    texts = {name: json.dumps(document) for name, document in documents.items()}
    payload = json.dumps({"bundle_schema": schema, "manifests": texts, "catalogue": catalogue}).encode()
    return f"cudaenv-bundle {public(key)} {key.sign(payload).hex()}\n".encode() + payload
