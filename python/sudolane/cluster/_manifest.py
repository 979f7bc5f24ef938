"""What a manifest says of a job, and reading the manifests of every version."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

from .. import _native

Record: TypeAlias = dict[str, Any]

FORMAT_VERSION = 2
MANIFEST = "_manifest.json"


def job_of(command: str, options: Mapping[str, Any], **facts: Any) -> Record:
    """All that decides a run's shards: some facts of the cluster's own, and the options as the engine writes them.

    An option at its default is left out, so that a job stays the same when the engine gains one.
    """
    defaults, settled = _native.settled(command, {}), _native.settled(command, options)
    stated = {name: value for name, value in settled.items() if value != defaults.get(name) and name != "patience"}
    return {"command": command, **{name: value for name, value in facts.items() if value is not None}, **stated}


def identity(file: Path) -> Record:
    """What shows that an input has changed."""
    facts = file.stat()
    if not file.is_file():
        raise ValueError(f"{file} is not a regular file")
    return {"path": str(file), "bytes": facts.st_size, "modified_ns": facts.st_mtime_ns}


def read_manifest(folder: Path) -> Record:
    """Its job is in today's form, whatever its version."""
    path = folder / MANIFEST
    try:
        manifest = json.loads(path.read_bytes())
        version = manifest["format_version"]
    except (ValueError, KeyError, TypeError):
        raise ValueError(f"{path}: this is not a sudolane manifest") from None
    if version not in (1, FORMAT_VERSION):
        raise ValueError(f"{path}: its format version is {version!r}, and this release reads 1 and {FORMAT_VERSION}")
    if not manifest.keys() >= {"sudolane_version", "job", "complete", "shards"}:
        raise ValueError(f"{path}: the manifest is damaged")
    return dict(manifest, job=_from_version_1(manifest["job"]) if version == 1 else manifest["job"])


def _from_version_1(job: Record) -> Record:
    """It held the keywords of the call, and its scale of ratings ended in "7.5+"."""
    options = dict(job)
    facts = {name: options.pop(name, None) for name in ("start", "n", "inputs", "shard_size")}
    if least := options.pop("min_effort", 0):
        options["effort"] = [least, None]
    if band := options.get("rating"):
        low, high = band
        options["rating"] = [low and low.rstrip("+"), None if high == "7.5+" else high]
    if "blank" in options:
        options["blank"] = str(options["blank"])
    options["select"] = options.get("select") or None
    return job_of(options.pop("command"), options, **facts)
