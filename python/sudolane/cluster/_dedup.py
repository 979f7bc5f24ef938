"""Deduplication across shards, in three rounds of tasks that talk through files.

1. For each shard, list the puzzle and the place of each row, in the order of a hash that all disguises share.
2. For each partition, a range of hashes, gather its slice of every list. Run `dedup` on that, and note what it drops.
3. For each shard, copy the rows that no partition noted.

Rows that `dedup` could take for the same are in one partition, so it drops just what it would drop from all the rows.
"""

import bisect
import hashlib
import itertools
import json
import math
import shutil
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from .. import _curate, _native
from .._arguments import LARGEST, Paths, StrPath, paths, whole
from .._batch import Batch, Parsed
from .._keywords import options_of
from .._options import Sizing
from ._dask import Cluster, Scheduler
from ._folder import Folder, atomically, shard_names
from ._manifest import Record, job_of, read_manifest
from ._schema import write_all

_HASHES = 1 << 64
_PARTITION_ROWS = 500_000

# The options of a run that say how its grids are written.
_INHERITED = ("box", "symbols", "blank", "extract", "encoding")

# A row's place is its number, plus this many for each earlier shard.
_SHARD_ROWS = 1 << 40


@dataclass(frozen=True)
class _Shard:
    path: Path
    sha256: str
    rows: int
    number: int


@options_of("dedup")
def dedup(
    sources: Paths,
    folder: StrPath,
    *,
    column: str | None = None,
    partitions: int | None = None,
    scheduler: Scheduler = None,
    workers: int | None = None,
    **options: Unpack[Sizing],
) -> Record:
    """Copy finished runs, keeping the rows that `sudolane dedup` would, and give the manifest.

    Each shard of the sources gives one shard, in its format. A malformed row is kept. By default the size and the
    symbols are those that the first source was made with.

    Args:
        sources: The folder of a run, or several in order.
        folder: Where the copy goes.
        column: The name of the column of puzzles, when detection is not enough.
        partitions: Into how many tasks the comparing is cut. The default is one for every 500,000 rows. It never
            changes the result.

    The rest is as for `generate`.
    """
    cluster, folders = Cluster(scheduler, workers), [Path(source).absolute() for source in paths(sources)]
    shards = [_Shard(*facts, number) for number, facts in enumerate(_shards_of(folders))]
    made_with = read_manifest(folders[0])["job"]
    reading = {name: made_with[name] for name in _INHERITED if name in made_with} | dict(options, column=column)
    rows = sum(shard.rows for shard in shards)
    partitions = rows // _PARTITION_ROWS + 1 if partitions is None else whole("partitions", partitions, 1, 1 << 32)
    output = Folder(folder, job_of("dedup", reading, inputs=[shard.sha256 for shard in shards]))
    if output.finished:
        return output.finished
    lists = [output.work / f"entries-{number}.npy" for number in range(len(shards))]
    notes = [output.work / f"places-{number}-of-{partitions}.npy" for number in range(partitions)]
    bounds = itertools.pairwise(_HASHES * number // partitions for number in range(partitions + 1))
    names = shard_names([shard.path.suffix[1:] for shard in shards])
    with cluster:
        cluster.run([partial(_list_puzzles, shard, reading, path) for shard, path in zip(shards, lists, strict=True)])
        cluster.run([partial(_note_repeats, lists, reading, *each) for each in zip(bounds, notes, strict=True)])
        writers = [partial(_copy_firsts, shard, reading, notes) for shard in shards]
        return write_all(cluster, output, dict(zip(names, writers, strict=True)))


def _shards_of(folders: list[Path]) -> Iterator[tuple[Path, str, int]]:
    for folder in folders:
        manifest = read_manifest(folder)
        if not manifest["complete"]:
            raise ValueError(f"{folder} holds an unfinished run; finish it first")
        yield from ((folder / record["file"], record["sha256"], record["rows"]) for record in manifest["shards"])


def _options(shard: _Shard, reading: Record) -> Record:
    # A shard's every line after the header is a row.
    layout = {"input_format": "csv", "keep_empty": True} if shard.path.suffix == ".csv" else {}
    return {**reading, **layout, "threads": 1}


def _list_puzzles(shard: _Shard, reading: Record, path: Path) -> None:
    if path.exists():
        return
    with shard.path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != shard.sha256:
            raise ValueError(f"{shard.path} has changed since its manifest was written")
    entries = np.empty(0, _entry(1))
    if shard.rows:
        loaded = _native.load(_options(shard, reading), [shard.path])
        if (found := json.loads(loaded["summary"])["puzzles"]) != shard.rows:
            raise ValueError(f"{shard.path}: its manifest gives it {shard.rows} rows, but {found} were read")
        batch = Batch(Parsed(loaded["notation"], loaded["grids"], {}, None))
        _native.invariants(batch, {"threads": 1}, hashes := np.empty(len(batch), np.uint64))
        entries = np.zeros(len(batch), _entry(batch.cells))
        entries["hash"], entries["cells"] = hashes, batch.rows
        entries["place"] = loaded["rows"] + np.uint64(shard.number * _SHARD_ROWS)
        for name, members in loaded["splits"].items():
            entries["split"][members] = int.from_bytes(hashlib.shake_128(name.encode()).digest(8))
    _save(path, entries[np.argsort(entries["hash"], kind="stable")])


def _entry(cells: int) -> np.dtype[Any]:
    return np.dtype([("hash", "<u8"), ("place", "<u8"), ("split", "<u8"), ("cells", "u1", (cells,))])


def _note_repeats(lists: list[Path], reading: Record, hashes: tuple[int, int], path: Path) -> None:
    if path.exists():
        return
    # Each split is taken by itself, as the command does, and so is each size.
    pools = defaultdict(list)
    for each in lists:
        entries = _slice(each, *hashes, field="hash")
        for split in np.unique(entries["split"]):
            pools[math.isqrt(entries["cells"].shape[1]), split].append(entries[entries["split"] == split])
    repeats = [np.empty(0, np.uint64)]
    for (size, _), slices in pools.items():
        # Rows of one hash are in the order of their places, so the first that `dedup` meets is the one to keep.
        entries = np.concatenate(slices)
        kept = _curate.dedup(entries["cells"], size=size, box=reading.get("box"), threads=1).indices
        repeats.append(np.delete(entries["place"], kept))
    _save(path, np.sort(np.concatenate(repeats)))


def _copy_firsts(shard: _Shard, reading: Record, notes: list[Path], draft: Path) -> Record:
    first = shard.number * _SHARD_ROWS
    places = np.concatenate([_slice(each, first, first + _SHARD_ROWS) for each in notes])
    repeats = sorted(place - first for place in places.tolist())
    if repeats:
        between = [(before + 1, after) for before, after in itertools.pairwise([-1, *repeats, LARGEST])]
        _native.run("sample", _options(shard, reading) | {"pool": True}, [shard.path], draft, between)
    else:
        shutil.copyfile(shard.path, draft)
    return {"rows": shard.rows - len(repeats), "input": str(shard.path), "duplicates": len(repeats)}


def _save(path: Path, array: NDArray[Any]) -> None:
    with atomically(path, path.parent) as draft:
        np.save(draft, array)


def _slice(path: Path, low: int, high: int, field: str | None = None) -> NDArray[Any]:
    """Reads only the entries from `low` up to `high` of a sorted array."""
    array = np.load(path, mmap_mode="r")
    keys = array[field] if field else array
    return np.array(array[bisect.bisect_left(keys, low, key=int) : bisect.bisect_left(keys, high, key=int)])
