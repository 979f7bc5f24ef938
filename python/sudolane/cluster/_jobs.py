"""The jobs whose shards are independent: generating and solving."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict
from functools import partial
from pathlib import Path

from .. import _native
from .._arguments import Clues, Paths, Rating, Recipe, StrPath, guess_limit, indices, names, paths, whole
from .._files import Summary, generate_file, solve_file
from ._dask import Cluster, Scheduler
from ._folder import Folder, Record, Writer, shard_names
from ._tables import checked_format, to_parquet

_GENERATED_COLUMNS = ("puzzle", "solution", "clues", "rating", "technique", "effort")
_GENERATED_TYPES = {"index": "uint64", "clues": "int64", "effort": "int64"}


def generate(
    n: int,
    folder: StrPath,
    *,
    seed: int,
    start: int = 0,
    clues: Clues | None = None,
    symmetry: str = "none",
    rating: Rating | None = None,
    min_effort: int = 0,
    patience: float = 1.0,
    select: str | Iterable[str] = _GENERATED_COLUMNS,
    shard_size: int = 100_000,
    format: str = "csv",
    scheduler: Scheduler = None,
    workers: int | None = None,
) -> Record:
    """Generate and rate the `n` puzzles from index `start` on. The options are as for `sudolane.generate`.

    Args:
        n: How many puzzles.
        folder: A new or empty folder, or that of an earlier run of the same call, whose finished shards are kept.
            Every worker must see it at the same path.
        select: The columns. "index" is offered too.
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
    recipe, columns = Recipe.of(seed, clues, symmetry, rating, min_effort), names(select)
    recipe.options(patience)
    job = {"command": "generate", "start": span.start, "n": span.stop - span.start, **asdict(recipe)}
    job |= {"select": columns, "shard_size": size, "format": checked_format(format)}
    parts = [range(first, min(first + size, span.stop)) for first in span[::size]]
    return _run(cluster, folder, job, [partial(_generate_shard, recipe, patience, columns, part) for part in parts])


def solve(
    inputs: Paths,
    folder: StrPath,
    *,
    first: bool = False,
    max_guesses: int | None = None,
    column: str | int | None = None,
    input_format: str | None = None,
    select: str | Iterable[str] | None = None,
    format: str = "csv",
    scheduler: Scheduler = None,
    workers: int | None = None,
) -> Record:
    """Solve each of the files into a shard of its own, and give the manifest.

    The options are as for `sudolane.solve_file`, and the rest as for `generate`. Every worker must see the inputs at
    the same paths. A rerun refuses if one has changed.
    """
    cluster, files = Cluster(scheduler, workers), [Path(path).absolute() for path in paths(inputs)]
    options: Record = {"first": bool(first), "max_guesses": guess_limit(max_guesses), "select": names(select)}
    options |= {"column": None if column is None else str(column), "input_format": input_format}
    job = {"command": "solve", "inputs": [_identity(file) for file in files], **options}
    job["format"] = checked_format(format)
    return _run(cluster, folder, job, [partial(_solve_shard, file, options) for file in files])


def _run(cluster: Cluster, path: StrPath, job: Record, writers: list[Writer]) -> Record:
    folder = Folder(path, job, shard_names([job["format"]] * len(writers)))
    if folder.missing:
        with cluster.connect(len(folder.missing)) as run:
            run([folder.task(number, writers[number]) for number in folder.missing])
    return folder.close()


def _identity(file: Path) -> Record:
    facts = file.stat()
    if not file.is_file():
        raise ValueError(f"{file} is not a regular file; name the files themselves")
    return {"path": str(file), "bytes": facts.st_size, "modified_ns": facts.st_mtime_ns}


def _generate_shard(recipe: Recipe, patience: float, columns: list[str], part: range, draft: Path) -> Record:
    options: Record = {**asdict(recipe), "patience": patience, "start": part.start, "select": columns, "threads": 1}
    summary = _write(draft, partial(generate_file, len(part), **options), _GENERATED_TYPES, draft.name)
    return {"rows": summary["puzzles"], "start": part.start}


def _solve_shard(file: Path, options: Record, draft: Path) -> Record:
    summary = _write(draft, partial(solve_file, file, threads=1, **options), {}, str(file))
    statuses = {status: summary[status] for status in _native.STATUSES}
    return {"rows": summary["puzzles"], "input": str(file), "statuses": statuses, "notices": summary["notices"]}


def _write(draft: Path, command: Callable[[Path], Summary], types: Mapping[str, str], origin: str) -> Summary:
    table = draft.with_suffix(".csv")
    summary = command(table)
    if table != draft:
        to_parquet(table, draft, types, origin)
    return summary
