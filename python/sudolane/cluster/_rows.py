"""The jobs that answer each row by itself, with a shard for each input file, or for each stretch of a large one."""

import functools
import itertools
import json
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Unpack

from .. import _native
from .._arguments import LARGEST, Paths, StrPath, paths, whole
from .._keywords import options_of
from .._options import Parsing, Rating, Selecting, Solving
from ._dask import Cluster, Scheduler
from ._folder import Folder, shard_format, shard_names
from ._manifest import Record, identity, job_of
from ._schema import write_all


@dataclass(frozen=True)
class _Cutting:
    """A task reads past the rows before its own. So the quicker the work on a row, the fewer stretches pay."""

    least_rows: int
    most_stretches: int


_CUTTINGS = {"solve": _Cutting(100_000, 32), "rate": _Cutting(1000, 1024)}


class Solve(Solving, Selecting, Parsing, total=False):
    pass


@options_of("solve")
def solve(
    inputs: Paths,
    folder: StrPath,
    *,
    shard_size: int | None = None,
    format: str = "csv",
    scheduler: Scheduler = None,
    workers: int | None = None,
    **options: Unpack[Solve],
) -> Record:
    """Solve files, as `sudolane.solve_file` would, and give the manifest.

    Args:
        inputs: Files or folders. Every worker must see them at the same paths. A rerun refuses if one has changed.
        shard_size: The most rows in a shard. By default it is 100,000, or a 32nd of the file if that is more.

    The rest is as for `generate`.
    """
    return _run("solve", inputs, folder, shard_size, {**options, "format": format}, Cluster(scheduler, workers))


class Rate(Rating, Selecting, Parsing, total=False):
    pass


@options_of("rate")
def rate(
    inputs: Paths,
    folder: StrPath,
    *,
    shard_size: int | None = None,
    format: str = "csv",
    scheduler: Scheduler = None,
    workers: int | None = None,
    **options: Unpack[Rate],
) -> Record:
    """Rate files, as `sudolane.rate_file` would, and give the manifest.

    By default a shard has 1,000 rows, or a 1,024th of its file if that is more. The rest is as for `solve`.
    """
    return _run("rate", inputs, folder, shard_size, {**options, "format": format}, Cluster(scheduler, workers))


@dataclass(frozen=True)
class _File:
    """One of the files that some inputs stand for. Its neighbours decide its split and its partitions."""

    inputs: tuple[str, ...]
    # The job's own folder, which tells one job's listing from another's.
    work: Path
    number: int
    path: Path

    def run(self, command: str, options: Record, output: Path | None, rows: range = range(LARGEST)) -> Record:
        listed = _listing(self.inputs, self.work)[self.number : self.number + 1]
        if [file.path for file in listed] != [self.path]:
            raise ValueError(f"a worker finds other files than {self.path}; every machine must see the same inputs")
        summary = _native.run(command, options | {"threads": 1}, listed, output, [(rows.start, rows.stop)])
        return dict(json.loads(summary))


@functools.lru_cache(1)
def _listing(inputs: tuple[str, ...], work: Path) -> list[_native.DataFile]:
    return _native.DataFile.all(inputs)


def _run(
    command: str, inputs: Paths, path: StrPath, shard_size: int | None, options: Record, cluster: Cluster
) -> Record:
    format, named = shard_format(options["format"]), tuple(str(Path(each).absolute()) for each in paths(inputs))
    size = None if shard_size is None else whole("shard_size", shard_size, 1)
    found = [file.path for file in _native.DataFile.all(named)]
    folder = Folder(path, job_of(command, options, inputs=list(map(identity, found)), shard_size=size))
    if folder.finished:
        return folder.finished
    files = [_File(named, folder.work, number, path) for number, path in enumerate(found)]
    cutting = _CUTTINGS[command] if size is None else _Cutting(size, LARGEST)
    with cluster:
        # A row takes at least a byte, so a smaller file needs no count.
        large = [file for file in files if file.path.stat().st_size > cutting.least_rows]
        counts = dict(zip(large, cluster.run([partial(_count_rows, file, options) for file in large]), strict=True))
        stretches = [(file, rows) for file in files for rows in _cut(counts.get(file, 0), cutting)]
        writers = [partial(_write, command, options, file, rows) for file, rows in stretches]
        return write_all(cluster, folder, dict(zip(shard_names([format] * len(writers)), writers, strict=True)))


def _count_rows(file: _File, options: Record) -> int:
    """Solving with no guess is the quickest command that takes every kind of puzzle."""
    reading = {name: value for name, value in options.items() if name in Parsing.__optional_keys__}
    return int(file.run("solve", reading | {"max_guesses": 0}, None)["puzzles"])


def _cut(rows: int, cutting: _Cutting) -> list[range]:
    """The last stretch has no end, so that no row can be left out."""
    size = max(cutting.least_rows, -(-rows // cutting.most_stretches))
    return list(itertools.starmap(range, itertools.pairwise([0, *range(size, rows, size), LARGEST])))


def _write(command: str, options: Record, file: _File, rows: range, draft: Path) -> Record:
    summary = file.run(command, options, draft, rows)
    return {
        "rows": summary["puzzles"],
        "input": str(file.path),
        "start": rows.start,
        "statuses": {status: summary[status] for status in _native.STATUSES},
        "notices": summary["notices"],
    }
