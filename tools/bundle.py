#!/usr/bin/env python3
"""Builds and signs a bundle of manifests, for `cudaenv manifest update`."""

import argparse
import getpass
import json
import os
import sys
from pathlib import Path

import yaml
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

MANIFESTS = Path(__file__).resolve().parent.parent / "manifests"
BUNDLE_SCHEMA = 1
MAGIC = b"cudaenv-bundle "
LARGEST_SERIAL = 2**31 - 1


class Refusal(Exception):
    """Something that the user can fix."""


def new_key(path: Path) -> Ed25519PrivateKey:
    if any((folder / ".git").exists() for folder in path.resolve().parents):
        raise Refusal(f"{path} is in a Git work tree, where it could be committed; keep it elsewhere")
    key = Ed25519PrivateKey.generate()
    pem = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
        file.write(pem)
    return key


def load_key(path: Path) -> Ed25519PrivateKey:
    pem = path.read_bytes()
    passphrase = getpass.getpass(f"Passphrase of {path}: ").encode() if b"ENCRYPTED" in pem else None
    try:
        key = serialization.load_pem_private_key(pem, passphrase)
    except (ValueError, TypeError, UnsupportedAlgorithm) as error:
        raise Refusal(f"{path} is no private key in PEM form, or the passphrase is wrong") from error
    if not isinstance(key, Ed25519PrivateKey):
        raise Refusal(f"{path} is no Ed25519 key; make one with new-key")
    return key


def public_hex(key: Ed25519PrivateKey) -> str:
    return key.public_key().public_bytes(serialization.Encoding.Raw, serialization.PublicFormat.Raw).hex()


def checked_text(file: Path, schema: Path | None) -> str:
    try:
        text = file.read_text(encoding="utf-8-sig")
        document = json.loads(text) if file.suffix == ".json" else yaml.load(text, yaml.BaseLoader)
    except (ValueError, yaml.YAMLError) as error:
        raise Refusal(f"{file} is not {file.suffix[1:].upper()} in UTF-8: {error}") from error
    rules = json.loads(schema.read_bytes()) if schema else {"type": "object"}
    fault = best_match(Draft202012Validator(rules).iter_errors(document))
    if fault:
        raise Refusal(f"{file} does not fit its schema at {fault.json_path}: {fault.message[:200]}")
    return text


def read_manifests(folder: Path) -> dict[str, str]:
    schemas = {file.name.split(".")[0]: file for file in sorted(MANIFESTS.glob("schemas/*.schema.json"))}
    return {name: checked_text(folder / f"{name}.json", schema) for name, schema in schemas.items()}


def read_catalogue(folder: Path) -> dict[str, str]:
    texts = {name: checked_text(folder / name, None) for name in ("advice.yaml", "logs.yaml")}
    for file in sorted(folder.glob("causes/*.yaml")):
        texts[f"causes/{file.name}"] = checked_text(file, MANIFESTS / "schemas/cause.json")
    return texts


def signed(key: Ed25519PrivateKey, payload: bytes) -> bytes:
    return MAGIC + f"{public_hex(key)} {key.sign(payload).hex()}\n".encode() + payload


def is_replaceable(path: Path) -> bool:
    """A slip on the command line must not cost the publisher their key."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(MAGIC)) in (MAGIC, b"")


def build(key: Ed25519PrivateKey, folder: Path, output: Path) -> int:
    """Gives the serial."""
    if output.exists() and not is_replaceable(output):
        raise Refusal(f"{output} exists and is no bundle, so it is left alone; name another file")
    texts = read_manifests(folder)
    serial: int = json.loads(texts["sources"])["serial"]
    if serial > LARGEST_SERIAL:
        raise Refusal(f"the serial {serial} is too large; write the date as YYYYMMDD, then two digits")
    # A server may be handing the old one out.
    draft = output.with_name(f".{output.name}.{os.getpid()}")
    document = {"bundle_schema": BUNDLE_SCHEMA, "manifests": texts, "catalogue": read_catalogue(folder)}
    draft.write_bytes(signed(key, json.dumps(document).encode() + b"\n"))
    draft.replace(output)
    return serial


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("new-key", help="make a private key, and print its public half").add_argument(
        "key", type=Path
    )
    commands.add_parser("public-key", help="print a private key's public half").add_argument("key", type=Path)
    builder = commands.add_parser("build", help="check the manifests, and sign them")
    builder.add_argument("--key", type=Path, required=True, help="the private key")
    builder.add_argument("--manifests", type=Path, default=MANIFESTS, metavar="DIR")
    builder.add_argument("output", type=Path, help="the file to write, or a folder for manifests.bundle")
    arguments = parser.parse_args()
    try:
        key = new_key(arguments.key) if arguments.command == "new-key" else load_key(arguments.key)
        if arguments.command != "build":
            print(public_hex(key))
            return
        output = arguments.output / "manifests.bundle" if arguments.output.is_dir() else arguments.output
        print(f"Wrote {output}: serial {build(key, arguments.manifests, output)}, key {public_hex(key)}")
    except (Refusal, OSError) as error:
        sys.exit(f"{parser.prog}: {error}")


if __name__ == "__main__":
    main()
