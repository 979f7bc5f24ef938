"""Deduplication across shards, in three rounds of tasks that talk through files.

1. For each shard, list the canonical form and the number of each row, in the order of the forms' hashes.
2. For each partition, a range of hashes, gather its slice of every list, and note the rows whose form came before.
3. For each shard, copy the rows that no partition noted.

Only the hash that picks a partition can collide. Rows are compared by their whole forms.
"""

import bisect
import hashlib
import itertools
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arguments import Paths, StrPath, paths, whole
from .._commands import canon
from . import _tables
from ._dask import Cluster, Scheduler
from ._folder import Folder, Record, atomically, read_manifest, shard_names

_ENTRY = np.dtype([("hash", "<u4"), ("form", "S41"), ("row", "<i8")])
_HASHES = 1 << 32
_PARTITION_ROWS = 2_000_000
_SAMPLE_ROWS = 100


@dataclass(frozen=True)
class _Shard:
    path: Path
    sha256: str
    rows: range
    """Its rows, numbered through all the shards."""


def dedup(
    sources: Paths,
    folder: StrPath,
    *,
    column: str | None = None,
    partitions: int | None = None,
    scheduler: Scheduler = None,
    workers: int | None = None,
) -> Record:
    """Copy finished runs, keeping the first row of each equivalence class, and give the manifest.

    Each shard of the sources gives one shard, in its format. A malformed row is kept.

    Args:
        sources: The folder of a run, or several in order.
        folder: Where the copy goes.
        column: The name of the column of puzzles, when detection is not enough.
        partitions: Into how many tasks the comparing is cut. The default is one for every two million rows. It never
            changes the result.

    The rest is as for `generate`.
    """
    cluster, shards = Cluster(scheduler, workers), list(_shards_of(sources))
    rows = sum(len(shard.rows) for shard in shards)
    partitions = rows // _PARTITION_ROWS + 1 if partitions is None else whole("partitions", partitions, 1, _HASHES)
    job = {"command": "dedup", "inputs": [shard.sha256 for shard in shards], "column": column}
    output = Folder(folder, job, shard_names([shard.path.suffix[1:] for shard in shards]))
    if output.missing:
        lists = [output.work / f"forms-{number}.npy" for number in range(len(shards))]
        notes = [output.work / f"repeats-{number}-of-{partitions}.npy" for number in range(partitions)]
        bounds = itertools.pairwise(_HASHES * number // partitions for number in range(partitions + 1))
        with cluster.connect(max(len(shards), partitions)) as run:
            run([partial(_list_forms, shard, column, path) for shard, path in zip(shards, lists, strict=True)])
            run([partial(_note_repeats, lists, hashes, path) for hashes, path in zip(bounds, notes, strict=True)])
            run([output.task(number, partial(_copy_firsts, shards[number], notes)) for number in output.missing])
    return output.close()


def _shards_of(sources: Paths) -> Iterator[_Shard]:
    first = 0
    for source in paths(sources):
        folder = Path(source).absolute()
        manifest = read_manifest(folder)
        if not manifest["complete"]:
            raise ValueError(f"{folder} holds an unfinished run; finish it first")
        for record in manifest["shards"]:
            yield _Shard(folder / record["file"], record["sha256"], range(first, first + record["rows"]))
            first += record["rows"]


def _list_forms(shard: _Shard, column: str | None, path: Path) -> None:
    if path.exists():
        return
    with shard.path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != shard.sha256:
            raise ValueError(f"{shard.path} has changed since its manifest was written")
    blocks, rows = [np.empty(0, _ENTRY)], itertools.count(shard.rows.start)
    for puzzles in _tables.read_column(shard.path, _puzzle_column(shard.path, column)) if shard.rows else ():
        forms = zip(canon(puzzles, threads=1), rows, strict=False)
        blocks.append(np.array([_entry(form, row) for form, row in forms if form != "malformed"], _ENTRY))
    entries = np.concatenate(blocks)
    _save(path, entries[np.argsort(entries["hash"], kind="stable")])


def _entry(form: str, row: int) -> tuple[int, bytes, int]:
    two_cells_a_byte = bytes.fromhex(form.replace(".", "0") + "0")
    return zlib.crc32(two_cells_a_byte), two_cells_a_byte, row


def _note_repeats(lists: list[Path], hashes: tuple[int, int], path: Path) -> None:
    if path.exists():
        return
    entries = np.concatenate([_slice(each, *hashes, field="hash") for each in lists])
    # Equal forms are in the order of their rows, so the first that `unique` meets is the one to keep.
    _, firsts = np.unique(entries["form"], return_index=True)
    _save(path, np.sort(np.delete(entries["row"], firsts)))


def _copy_firsts(shard: _Shard, notes: list[Path], draft: Path) -> Record:
    keep = np.ones(len(shard.rows), np.bool_)
    for each in notes:
        keep[_slice(each, shard.rows.start, shard.rows.stop) - shard.rows.start] = False
    _tables.copy_rows(shard.path, draft, keep)
    return {"rows": int(keep.sum()), "input": str(shard.path), "duplicates": int((~keep).sum())}


def _save(path: Path, array: NDArray[Any]) -> None:
    with atomically(path, path.parent) as draft:
        np.save(draft, array)


def _slice(path: Path, low: int, high: int, field: str | None = None) -> NDArray[Any]:
    """Reads only the entries from `low` up to `high` of a sorted array."""
    array = np.load(path, mmap_mode="r")
    keys = array[field] if field else array
    return np.array(array[bisect.bisect_left(keys, low, key=int) : bisect.bisect_left(keys, high, key=int)])


def _puzzle_column(table: Path, column: str | None) -> int:
    """The position of the named column, else of `puzzle`, else of the only one that holds grids with blanks."""
    names = _tables.columns(table)
    if column is None and "puzzle" not in names:
        found = [position for position in range(len(names)) if _holds_puzzles(table, position)]
    else:
        found = [position for position, name in enumerate(names) if name == (column or "puzzle")]
    if len(found) != 1:
        raise ValueError(f"{table}: cannot tell which column holds the puzzles; give one of {names} as column")
    return found[0]


def _holds_puzzles(table: Path, position: int) -> bool:
    sample = next(_tables.read_column(table, position))[:_SAMPLE_ROWS]
    return any("." in form for form in canon(sample, threads=1))
