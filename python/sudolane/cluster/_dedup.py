"""Deduplication across shards, in three rounds of tasks that talk through files.

1. For each shard, list the canonical form and the place of each row, in the order of the forms' hashes.
2. For each partition, a range of hashes, gather its slice of every list, and note the rows whose form came before.
3. For each shard, copy the rows that no partition noted.

Only the hash that picks a partition can collide. Rows are compared by their whole forms.
"""

import bisect
import hashlib
import itertools
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._arguments import Paths, Sizing, StrPath, notation, paths, whole
from .._files import native_files
from ._dask import Cluster, Scheduler
from ._folder import Folder, Record, atomically, read_manifest, shard_names
from ._schema import share_schema

_HASHES = 1 << 32
_PARTITION_ROWS = 2_000_000

# The options of a run that say how its grids are written.
_INHERITED = ("size", "box", "symbols", "blank", "extract")

# A row's place is its line, plus this many for each earlier shard.
_SHARD_LINES = 1 << 40


@dataclass(frozen=True)
class _Shard:
    path: Path
    sha256: str
    rows: int
    number: int


def dedup(
    sources: Paths,
    folder: StrPath,
    *,
    column: str | None = None,
    partitions: int | None = None,
    scheduler: Scheduler = None,
    workers: int | None = None,
    **sizing: Unpack[Sizing],
) -> Record:
    """Copy finished runs, keeping the first row of each equivalence class, and give the manifest.

    Each shard of the sources gives one shard, in its format. A malformed row is kept.

    Args:
        sources: The folder of a run, or several in order.
        folder: Where the copy goes.
        column: The name of the column of puzzles, when detection is not enough.
        partitions: Into how many tasks the comparing is cut. The default is one for every two million rows. It never
            changes the result.
        **sizing: As for `sudolane.solve`. By default, what the first source was made with.

    The rest is as for `generate`.
    """
    cluster, folders = Cluster(scheduler, workers), [Path(source).absolute() for source in paths(sources)]
    shards = [_Shard(*facts, number) for number, facts in enumerate(_shards_of(folders))]
    notation(**sizing)
    made_with = read_manifest(folders[0])["job"] | sizing
    reading = {name: made_with[name] for name in _INHERITED if made_with.get(name)} | {"column": column}
    rows = sum(shard.rows for shard in shards)
    partitions = rows // _PARTITION_ROWS + 1 if partitions is None else whole("partitions", partitions, 1, _HASHES)
    job = {"command": "dedup", "inputs": [shard.sha256 for shard in shards], **reading}
    output = Folder(folder, job, shard_names([shard.path.suffix[1:] for shard in shards]))
    lists = [output.work / f"entries-{number}.npy" for number in range(len(shards))]
    notes = [output.work / f"places-{number}-of-{partitions}.npy" for number in range(partitions)]
    bounds = itertools.pairwise(_HASHES * number // partitions for number in range(partitions + 1))
    with cluster.connect(max(len(shards), partitions)) as run:
        if output.missing:
            run([partial(_list_forms, shard, reading, path) for shard, path in zip(shards, lists, strict=True)])
            run([partial(_note_repeats, lists, hashes, path) for hashes, path in zip(bounds, notes, strict=True)])
        run([output.task(number, partial(_copy_firsts, shards[number], reading, notes)) for number in output.missing])
        share_schema(output, run)
    return output.close()


def _shards_of(folders: list[Path]) -> Iterator[tuple[Path, str, int]]:
    for folder in folders:
        manifest = read_manifest(folder)
        if not manifest["complete"]:
            raise ValueError(f"{folder} holds an unfinished run; finish it first")
        yield from ((folder / record["file"], record["sha256"], record["rows"]) for record in manifest["shards"])


def _open(shard: _Shard, reading: Record, output: Path) -> _native.Files:
    # A shard's every line after the header is a row.
    layout = {"input_format": "csv", "keep_empty": True} if shard.path.suffix == ".csv" else {}
    return native_files([str(shard.path)], output, {**reading, **layout, "threads": 1})


def _list_forms(shard: _Shard, reading: Record, path: Path) -> None:
    if path.exists():
        return
    with shard.path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != shard.sha256:
            raise ValueError(f"{shard.path} has changed since its manifest was written")
    entries = np.empty(0, _entry(1))
    if shard.rows:
        lines, hashes, forms = _open(shard, reading, path).forms()
        entries = np.empty(len(lines), _entry(forms.shape[1]))
        entries["hash"], entries["form"] = hashes, forms.view(entries.dtype["form"]).ravel()
        entries["place"] = lines + shard.number * _SHARD_LINES
    _save(path, entries[np.lexsort((entries["place"], entries["hash"]))])


def _entry(form_bytes: int) -> np.dtype[Any]:
    return np.dtype([("hash", "<u4"), ("form", f"S{form_bytes}"), ("place", "<u8")])


def _note_repeats(lists: list[Path], hashes: tuple[int, int], path: Path) -> None:
    if path.exists():
        return
    entries = np.concatenate([_slice(each, *hashes, field="hash") for each in lists])
    # Equal forms are in the order of their rows, so the first that `unique` meets is the one to keep.
    _, firsts = np.unique(entries["form"], return_index=True)
    _save(path, np.sort(np.delete(entries["place"], firsts)))


def _copy_firsts(shard: _Shard, reading: Record, notes: list[Path], draft: Path) -> Record:
    first = shard.number * _SHARD_LINES
    repeats = np.sort(np.concatenate([_slice(each, first, first + _SHARD_LINES) for each in notes])) - np.uint64(first)
    if not len(repeats):
        shutil.copyfile(shard.path, draft)
    elif (found := _open(shard, reading, draft).copy_without(repeats)) != shard.rows:
        raise ValueError(f"{shard.path}: its manifest gives it {shard.rows} rows, but {found} were read")
    return {"rows": shard.rows - len(repeats), "input": str(shard.path), "duplicates": len(repeats)}


def _save(path: Path, array: NDArray[Any]) -> None:
    with atomically(path, path.parent) as draft:
        np.save(draft, array)


def _slice(path: Path, low: int, high: int, field: str | None = None) -> NDArray[Any]:
    """Reads only the entries from `low` up to `high` of a sorted array."""
    array = np.load(path, mmap_mode="r")
    keys = array[field] if field else array
    return np.array(array[bisect.bisect_left(keys, low, key=int) : bisect.bisect_left(keys, high, key=int)])
