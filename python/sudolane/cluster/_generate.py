"""Generating, with a shard for each range of indices."""

from functools import partial
from pathlib import Path
from typing import Unpack

from .. import _native
from .._arguments import StrPath, indices, whole
from .._files import generate_file
from .._keywords import options_of
from .._options import Generating, Selecting, Sizing, notation
from ._dask import Cluster, Scheduler
from ._folder import Folder, shard_format, shard_names
from ._manifest import Record, job_of
from ._schema import write_all

_COLUMNS = ("puzzle", "solution", "clues", "rating", "technique", "effort")


class Generate(Generating, Selecting, Sizing, total=False):
    pass


@options_of("generate")
def generate(
    n: int,
    folder: StrPath,
    *,
    seed: int,
    start: int = 0,
    shard_size: int = 100_000,
    format: str = "csv",
    scheduler: Scheduler = None,
    workers: int | None = None,
    **options: Unpack[Generate],
) -> Record:
    """Generate and rate the `n` puzzles from index `start` on, as `sudolane.generate` would.

    By default the columns are puzzle, solution, clues, rating, technique and effort, but only 9x9 puzzles are rated.
    "index" is offered too.

    Args:
        n: How many puzzles.
        folder: A new or empty folder, or that of an earlier run of the same call, whose finished shards are kept.
            Every worker must see it at the same path.
        shard_size: The number of puzzles in a shard.
        format: "csv" or "parquet".
        scheduler: The address of a Dask scheduler, or a Client. By default a local cluster is started.
        workers: The processes of a local cluster. The default is one for each core.

    Returns:
        The manifest.

    Raises:
        FileExistsError: The folder holds other files.
        ValueError: The folder holds a run with other options.
    """
    cluster, span, size = Cluster(scheduler, workers), indices(start, n), whole("shard_size", shard_size, 1)
    unrated = () if notation(options).box in (None, (3, 3)) else ("rating", "technique")
    columns = [name for name in _COLUMNS if name not in unrated]
    settings: Record = {"select": columns, **options, "seed": whole("seed", seed), "format": shard_format(format)}
    # It refuses what no puzzle can meet.
    _native.Sequence(settings)
    job = job_of("generate", settings, start=span.start, n=span.stop - span.start, shard_size=size)
    output = Folder(folder, job)
    if output.finished:
        return output.finished
    writers = [partial(_write, settings, range(first, min(first + size, span.stop))) for first in span[::size]]
    with cluster:
        return write_all(cluster, output, dict(zip(shard_names([format] * len(writers)), writers, strict=True)))


def _write(settings: Record, part: range, draft: Path) -> Record:
    summary = generate_file(len(part), draft, start=part.start, threads=1, **settings)
    return {"rows": summary["puzzles"], "start": part.start}
