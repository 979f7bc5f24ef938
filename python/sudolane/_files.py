"""The commands from files to a file, in bounded memory."""

import contextlib
import json
import os
import stat
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, TypeAlias, TypedDict, Unpack

from . import _native
from ._arguments import Paths, StrPath, indices, paths, several, whole
from ._keywords import options_of
from ._options import (
    Augmenting,
    Comparing,
    Counting,
    Describing,
    Filtering,
    Generating,
    Labels,
    Logic,
    Minimizing,
    Mining,
    Rating,
    Reading,
    Sampling,
    Seeded,
    Sizing,
    Solving,
    Streaming,
    Tracing,
    Writing,
    copy_count,
    text,
)

Summary: TypeAlias = dict[str, Any]


def run(command: str, inputs: Iterable[str], output: StrPath | None, options: Mapping[str, Any]) -> Summary:
    """Runs any command of the engine, with checked options."""
    path = None if output is None else os.fsdecode(output)
    with contextlib.ExitStack() as stack:
        if path and os.path.exists(path) and stat.S_ISFIFO(os.stat(path).st_mode):
            # Opening a named pipe waits for its reader. Here Ctrl-C can end that wait, and the engine then has none.
            stack.enter_context(open(path, "ab"))
        return dict(json.loads(_native.run(command, options, list(inputs), path)))


class SolveFile(Solving, Streaming, total=False):
    pass


@options_of("solve")
def solve_file(inputs: Paths, output: StrPath, **options: Unpack[SolveFile]) -> Summary:
    """Solve a file, or several in order, into `output`, as `sudolane solve` does.

    The output appears whole or not at all. A bad row keeps its place and gets a status.

    Args:
        inputs: A file, a folder or several, in any format and compression that the command reads.
        output: Its extension gives the format, and .gz or .zst compresses it.

    Returns:
        The summary that `--stats` writes: "puzzles", a count for each status, "seconds", "notices" and more.

    Raises:
        OSError: A file cannot be read or written.
        ValueError: An input does not hold puzzles, or the options do not fit it.
    """
    return run("solve", paths(inputs), output, options)


class CountFile(Counting, Streaming, total=False):
    list: Annotated[bool, "Write the solutions themselves."]


@options_of("count")
def count_file(inputs: Paths, output: StrPath, **options: Unpack[CountFile]) -> Summary:
    """Count solutions, as `sudolane count` does. The rest is as for `solve_file`."""
    return run("count", paths(inputs), output, options)


class RateFile(Rating, Streaming, total=False):
    pass


@options_of("rate")
def rate_file(inputs: Paths, output: StrPath, **options: Unpack[RateFile]) -> Summary:
    """Rate puzzles, as `sudolane rate` does. `select` offers "depth" too. The rest is as for `solve_file`."""
    return run("rate", paths(inputs), output, options)


@options_of("explain")
def explain_file(inputs: Paths, output: StrPath, **options: Unpack[RateFile]) -> Summary:
    """List the steps that solve puzzles, as `sudolane explain` does. The rest is as for `solve_file`."""
    return run("explain", paths(inputs), output, options)


class TraceFile(Tracing, Streaming, total=False):
    pass


@options_of("trace")
def trace_file(inputs: Paths, output: StrPath, **options: Unpack[TraceFile]) -> Summary:
    """Write traces, as `sudolane trace` does. The rest is as for `solve_file`."""
    return run("trace", paths(inputs), output, options)


@options_of("canon")
def canon_file(inputs: Paths, output: StrPath, **options: Unpack[Streaming]) -> Summary:
    """Write canonical forms, as `sudolane canon` does. The rest is as for `solve_file`."""
    return run("canon", paths(inputs), output, options)


class MinimizeFile(Minimizing, Streaming, total=False):
    pass


@options_of("minimize")
def minimize_file(inputs: Paths, output: StrPath, **options: Unpack[MinimizeFile]) -> Summary:
    """Remove redundant clues, as `sudolane minimize` does. The rest is as for `solve_file`."""
    return run("minimize", paths(inputs), output, options)


class Against(TypedDict, total=False):
    against: Annotated[Paths, "Other files, such as a test set, whose twins are leaks.", several]


class AugmentFile(Augmenting, Seeded, Against, Labels, Streaming, total=False):
    pass


@options_of("augment")
def augment_file(inputs: Paths, output: StrPath, copies: int, **options: Unpack[AugmentFile]) -> Summary:
    """Write each row and then `copies` equivalent ones, as `sudolane augment` does. The rest is as for `solve_file`."""
    return run("augment", paths(inputs), output, {**options, "copies": copy_count("copies", copies)})


class GenerateFile(Seeded, Generating, Writing, Sizing, total=False):
    pass


@options_of("generate")
def generate_file(n: int, output: StrPath, *, start: int = 0, **options: Unpack[GenerateFile]) -> Summary:
    """Write `n` puzzles from index `start` on, as `sudolane generate` does. The summary holds the "seed".

    The rest is as for `generate` and `solve_file`. After a GaveUpError, the output holds the puzzles before the one
    that was too rare.
    """
    span = indices(start, n)
    return run("generate", [], output, {**options, "start": span.start, "count": span.stop - span.start})


class MineFrom(Mining, Against, total=False):
    from_: Annotated[Paths, "Files of puzzles to start from. No twin of one is given.", several]
    column: Annotated[str | int | None, "The column of puzzles in those files. By default it is detected.", text]


class MineFile(Seeded, MineFrom, Writing, total=False):
    pass


@options_of("mine")
def mine_file(n: int, output: StrPath, **options: Unpack[MineFile]) -> Summary:
    """Write `n` hard 9x9 puzzles, as `sudolane mine` does. The rest is as for `mine` and `solve_file`."""
    return run("mine", [], output, {**options, "from": options.get("from_"), "count": whole("n", n)})


class DedupFile(Against, Comparing, Labels, Streaming, total=False):
    pass


@options_of("dedup")
def dedup_file(inputs: Paths, output: StrPath, **options: Unpack[DedupFile]) -> Summary:
    """Write the first row of each puzzle, as `sudolane dedup` does. The rest is as for `solve_file`."""
    return run("dedup", paths(inputs), output, options)


class Grouping(TypedDict, total=False):
    group: Annotated[str | None, 'A key whose rows belong in one split. By default it is a column "family", if any.']
    no_group: Annotated[bool, 'Pay no heed to a column "family".']


class Pooling(TypedDict, total=False):
    pool: Annotated[bool, "Take the rows of all the input's splits as one pool."]


class CheckFile(DedupFile, Grouping, total=False):
    pass


@options_of("check")
def check_file(inputs: Paths, output: StrPath | None = None, **options: Unpack[CheckFile]) -> Summary:
    """Audit files, as `sudolane check` does. The summary has "has_faults", and `output` gets every finding."""
    return run("check", paths(inputs), output, options)


class SampleFile(Sampling, Pooling, Streaming, total=False):
    pass


@options_of("sample")
def sample_file(inputs: Paths, output: StrPath, n: int | None = None, **options: Unpack[SampleFile]) -> Summary:
    """Filter, sample and shuffle whole rows, or convert them, as `sudolane sample` does.

    Every column is a key. The rest is as for `sample` and `solve_file`.
    """
    return run("sample", paths(inputs), output, {**options, "rows": None if n is None else whole("n", n)})


class DescribeFile(Describing, Reading, total=False):
    pass


@options_of("describe")
def describe_file(inputs: Paths, output: StrPath | None = None, **options: Unpack[DescribeFile]) -> Summary:
    """Sum up files, as `sudolane describe` does. The summary has "histograms", and `output` gets an SVG chart."""
    return run("describe", paths(inputs), output, options)


class ExportFile(Comparing, Grouping, Pooling, Filtering, Labels, Reading, total=False):
    test_fraction: Annotated[float | None, "The chance of the test split; 0.1 unless `split` or `test` is given."]
    split: Annotated[
        Mapping[str, float] | str | None,
        'The chance or the count of each split, as in {"validation": 0.1, "test": 0.1} or {"train": 900, "test": 90}.',
    ]
    test: Annotated[StrPath | None, "A file that is the test split. Its twins are dropped from the others."]
    shuffle: Annotated[bool, "Write the puzzles of each split in a random order."]
    copies: Annotated[int, "How many disguises follow each training puzzle.", copy_count]
    seed: Annotated[int, "The seed of the split, of the order and of the copies."]
    template: Annotated[StrPath | None, 'A file with a Jinja template, for the layout "chat".']
    template_text: Annotated[str | None, "The template itself, in place of a file."]
    logic: Annotated[Logic, "As for `trace`, for the template's trace."]


@options_of("export")
def export_file(inputs: Paths, output: StrPath, layout: str = "parquet", **options: Unpack[ExportFile]) -> Summary:
    """Write a training set into the folder `output`, as `sudolane export` does.

    Args:
        inputs: As for `solve_file`.
        output: A new folder, an empty one or an earlier export.
        layout: The files to write, such as "parquet", "npy" or "hrm".
    """
    return run("export", paths(inputs), output, {**options, "layout": layout})


class ScoreFile(Filtering, Labels, Streaming, total=False):
    by: Annotated[str | None, 'Also mark each value of this key of the dataset, in the summary\'s "groups".']
    join: Annotated[bool, "Match predictions to rows by their puzzles, in any order and number."]
    in_order: Annotated[bool, "Take the predictions in order, whatever their ids."]
    per_row: Annotated[bool, "Write each prediction's marks beside its row, instead of their means."]
    prediction_column: Annotated[str | int | None, "The column of predictions. By default it is detected.", text]
    tokens: Annotated[Literal["digits", "hrm", "classes"] | None, "As for `score`."]


@options_of("score")
def score_file(
    inputs: Paths, predictions: StrPath, output: StrPath | None = None, **options: Unpack[ScoreFile]
) -> Summary:
    """Mark a file of predictions against a dataset, as `sudolane score` does.

    The summary holds the marks, and `output` gets them as a table. The rest is as for `solve_file`.
    """
    if options.get("per_row") and output is None:
        raise ValueError("per_row needs an output")
    return run("score", paths(inputs), output, {**options, "predictions": os.fsdecode(predictions)})
