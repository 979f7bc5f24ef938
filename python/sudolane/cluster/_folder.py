"""A folder of shards, and the manifest that says what they are.

The manifest is written first, to tie the folder to one job. A task drafts its shard in a work folder, leaves a
receipt there, and renames the shard into place. At the end the receipts go into the manifest and the work folder is
removed. pyarrow and pandas pass over both, because their names start with an underscore. polars and DuckDB do not, and
need a pattern such as `part-*`.
"""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeAlias

from .._arguments import StrPath
from .._native import VERSION
from ._dask import Task
from ._manifest import FORMAT_VERSION, MANIFEST, Record, read_manifest

Writer: TypeAlias = Callable[[Path], Record]
"""Writes a shard at the path, and gives its "rows" and any other facts for the manifest."""

_WORK = "_sudolane-work"


def shard_format(format: str) -> str:
    if format not in ("csv", "parquet"):
        raise ValueError(f"there is no format {format!r} for shards; choose from csv, parquet")
    return format


def shard_names(suffixes: list[str]) -> list[str]:
    """Names that sort in the order of the shards."""
    width = max(5, len(str(len(suffixes) - 1)))
    return [f"part-{number:0{width}}.{suffix}" for number, suffix in enumerate(suffixes)]


class Folder:
    """The output of one job. Opening it fails if it holds anything else."""

    def __init__(self, path: StrPath, job: Record) -> None:
        # Absolute, because workers have working directories of their own.
        self.path = Path(path).absolute()
        self._job = json.loads(json.dumps(job))
        # Each job works in a place of its own, so the stray tasks of another find nowhere to write.
        identity = json.dumps([VERSION, FORMAT_VERSION, job], sort_keys=True)
        self.work = self.path / _WORK / hashlib.sha256(identity.encode()).hexdigest()[:16]
        earlier = self._earlier_run()
        # The manifest, if there is nothing left to do.
        self.finished = earlier if earlier and self._is_whole(earlier) else None
        self._recorded = {record["file"]: record for record in earlier["shards"]} if earlier else {}
        if self.finished:
            shutil.rmtree(self.work.parent, ignore_errors=True)
        else:
            self.work.mkdir(parents=True, exist_ok=True)
            self._write_manifest(list(self._recorded.values()), complete=False)

    def tasks(self, writers: dict[str, Writer]) -> list[Task]:
        """A task for each of these shards that is not there yet."""
        missing = (name for name in writers if self._record(name) is None)
        return [partial(_make_shard, self.path / name, self.work, writers[name]) for name in missing]

    def revision(self, name: str, write: Writer) -> Task:
        """A task that replaces a finished shard."""
        return partial(_write_shard, self.path / name, self.work, write)

    def records(self, names: list[str]) -> list[Record]:
        """What the manifest will say of each shard, once all are written."""
        records = [self._record(name) for name in names]
        if None in records:
            lost = self.path / names[records.index(None)]
            raise FileNotFoundError(f"{lost} was written but is not here; every machine must see the same folder")
        return [record for record in records if record]

    def close(self, names: list[str]) -> Record:
        """Gives the finished manifest."""
        manifest = self._write_manifest(self.records(names), complete=True)
        shutil.rmtree(self.work.parent, ignore_errors=True)
        return manifest

    def _earlier_run(self) -> Record | None:
        if not (self.path / MANIFEST).exists():
            if self.path.exists() and any(entry.name != _WORK for entry in self.path.iterdir()):
                raise FileExistsError(f"{self.path} holds other files; choose a new or empty folder")
            return None
        manifest = read_manifest(self.path)
        obstacle = self._obstacle(manifest)
        if obstacle is None:
            return manifest
        if any(entry.name not in (MANIFEST, _WORK) for entry in self.path.iterdir()):
            raise ValueError(f"{self.path} holds {obstacle}; choose another folder, or delete this one")
        # There is no shard to mix with, as after a mistyped option.
        shutil.rmtree(self.work.parent, ignore_errors=True)
        return None

    def _obstacle(self, manifest: Record) -> str | None:
        """Why this job cannot take up an earlier run, if it cannot."""
        for key in manifest["job"] | self._job:
            then, now = manifest["job"].get(key), self._job.get(key)
            if then != now:
                is_files = key in ("inputs", "from", "against")
                return f"a run with other {key}" if is_files else f"a run with {key}={then!r}, not {now!r}"
        release = manifest["sudolane_version"]
        if release != VERSION and not self._is_whole(manifest):
            return f"an unfinished run that only release {release} can finish, since {VERSION} may give other rows"
        return None

    def _is_whole(self, manifest: Record) -> bool:
        return manifest["complete"] and all(_is_in_place(self.path / each["file"], each) for each in manifest["shards"])

    def _record(self, name: str) -> Record | None:
        shard = self.path / name
        record = _read_receipt(shard, self.work) or self._recorded.get(name)
        return record if record and _is_in_place(shard, record) else None

    def _write_manifest(self, shards: list[Record], complete: bool) -> Record:
        manifest = {
            "format_version": FORMAT_VERSION,
            "sudolane_version": VERSION,
            "job": self._job,
            "complete": complete,
            "rows": sum(record["rows"] for record in shards),
            "shards": shards,
        }
        with atomically(self.path / MANIFEST, self.work) as draft:
            draft.write_text(json.dumps(manifest, indent=2) + "\n")
        return manifest


def check_visible(work: Path) -> None:
    if not work.is_dir():
        raise FileNotFoundError(f"a worker cannot see {work}; every machine must see the folder at the same path")


@contextmanager
def atomically(path: Path, work: Path) -> Iterator[Path]:
    """Lends a path to write at, in a scratch folder of its own. The file then takes the place of `path`."""
    with tempfile.TemporaryDirectory(prefix="draft-", dir=work, ignore_cleanup_errors=True) as scratch:
        draft = Path(scratch, path.name)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)


def _make_shard(shard: Path, work: Path, write: Writer) -> None:
    # Dask runs a finished task again if it loses the worker that ran it.
    if not ((receipt := _read_receipt(shard, work)) and _is_in_place(shard, receipt)):
        _write_shard(shard, work, write)


def _write_shard(shard: Path, work: Path, write: Writer) -> None:
    check_visible(work)
    with atomically(shard, work) as draft:
        facts = write(draft)
        with draft.open("rb") as file:
            checksum = hashlib.file_digest(file, "sha256").hexdigest()
        with atomically(_receipt_path(shard, work), work) as note:
            note.write_text(json.dumps({"file": shard.name, "bytes": draft.stat().st_size, "sha256": checksum} | facts))


def _receipt_path(shard: Path, work: Path) -> Path:
    return work / f"{shard.name}.json"


def _read_receipt(shard: Path, work: Path) -> Record | None:
    path = _receipt_path(shard, work)
    return json.loads(path.read_bytes()) if path.exists() else None


def _is_in_place(shard: Path, record: Record) -> bool:
    return shard.is_file() and shard.stat().st_size == int(record["bytes"])
