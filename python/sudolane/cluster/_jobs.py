"""The jobs whose shards are independent: generating and solving."""

from collections.abc import Collection, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Unpack

from .. import _native
from .._arguments import (
    Clues,
    Effort,
    Paths,
    Rating,
    Recipe,
    Sizing,
    StrPath,
    guess_limit,
    indices,
    names,
    notation,
    paths,
    whole,
)
from .._files import Parsing, check_names, generate_file, solve_file
from ._dask import Cluster, Scheduler
from ._folder import Folder, Record, Writer, shard_names
from ._schema import share_schema

_FORMATS = ("csv", "parquet")
_GENERATED_COLUMNS = ("puzzle", "solution", "clues", "rating", "technique", "effort")

# The first release wrote these columns of `solve` as text, and a folder keeps its schema when it is finished later.
_SOLVED_AS_TEXT = ("line", "clues", "guesses")


def generate(
    n: int,
    folder: StrPath,
    *,
    seed: int,
    start: int = 0,
    clues: Clues | None = None,
    symmetry: str = "none",
    rating: Rating | None = None,
    technique: str | None = None,
    effort: Effort | None = None,
    min_effort: int = 0,
    full: bool = False,
    patience: float = 1.0,
    select: str | Iterable[str] | None = None,
    shard_size: int = 100_000,
    format: str = "csv",
    scheduler: Scheduler = None,
    workers: int | None = None,
    **sizing: Unpack[Sizing],
) -> Record:
    """Generate and rate the `n` puzzles from index `start` on. The options are as for `sudolane.generate`.

    Args:
        n: How many puzzles.
        folder: A new or empty folder, or that of an earlier run of the same call, whose finished shards are kept.
            Every worker must see it at the same path.
        select: The columns. By default they are puzzle, solution, clues, rating, technique and effort, but only 9x9
            puzzles are rated. "index" is offered too.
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
    recipe, box = Recipe.of(seed, clues, symmetry, rating, min_effort, technique, effort, full), notation(**sizing).box
    recipe.options(patience, notation(**sizing))
    unrated = () if box in (None, (3, 3)) else ("rating", "technique")
    columns = [name for name in _GENERATED_COLUMNS if name not in unrated] if select is None else names(select)
    job = {"command": "generate", "start": span.start, "n": span.stop - span.start, **recipe.arguments()}
    job |= {"select": columns, "shard_size": size, "format": _checked(format), **_given(sizing)}
    options: Record = {**recipe.arguments(), "patience": patience, "select": columns, **sizing}
    parts = [range(first, min(first + size, span.stop)) for first in span[::size]]
    return _run(cluster, folder, job, [partial(_generate_shard, options, part) for part in parts])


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
    **parsing: Unpack[Parsing],
) -> Record:
    """Solve each file into a shard of its own, and give the manifest. A folder stands for its data files.

    The options are as for `sudolane.solve_file`, and the rest as for `generate`. Every worker must see the inputs at
    the same paths. A rerun refuses if one has changed.
    """
    cluster, files = Cluster(scheduler, workers), [path.absolute() for path in _native.data_files(paths(inputs))]
    options: Record = {"first": bool(first), "max_guesses": guess_limit(max_guesses), "select": names(select)}
    options |= {"column": None if column is None else str(column), "input_format": input_format}
    check_names(parsing, Parsing)
    options |= _given(parsing)
    job = {"command": "solve", "inputs": [_identity(file) for file in files], **options}
    job["format"] = _checked(format)
    as_text = [name for name in options["select"] if name.rstrip("_0123456789") in _SOLVED_AS_TEXT]
    return _run(cluster, folder, job, [partial(_solve_shard, file, options) for file in files], as_text)


def _run(cluster: Cluster, path: StrPath, job: Record, writers: list[Writer], as_text: Collection[str] = ()) -> Record:
    folder = Folder(path, job, shard_names([job["format"]] * len(writers)))
    with cluster.connect(len(folder.missing) or len(writers)) as run:
        run([folder.task(number, writers[number]) for number in folder.missing])
        share_schema(folder, run, as_text)
    return folder.close()


def _checked(format: str) -> str:
    if format not in _FORMATS:
        raise ValueError(f"there is no format {format!r} for shards; choose from {', '.join(_FORMATS)}")
    return format


def _given(options: Mapping[str, object]) -> Record:
    """An option that is not used stays out of the manifest, which then agrees with one from before it existed."""
    return {name: value for name, value in sorted(options.items()) if value}


def _identity(file: Path) -> Record:
    facts = file.stat()
    if not file.is_file():
        raise ValueError(f"{file} is not a regular file")
    return {"path": str(file), "bytes": facts.st_size, "modified_ns": facts.st_mtime_ns}


def _generate_shard(options: Record, part: range, draft: Path) -> Record:
    summary = generate_file(len(part), draft, start=part.start, threads=1, **options)
    return {"rows": summary["puzzles"], "start": part.start}


def _solve_shard(file: Path, options: Record, draft: Path) -> Record:
    summary = solve_file(file, draft, threads=1, **options)
    statuses = {status: summary[status] for status in _native.STATUSES}
    return {"rows": summary["puzzles"], "input": str(file), "statuses": statuses, "notices": summary["notices"]}
