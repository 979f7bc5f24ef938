"""Mining, with a task and a shard for each family.

Workers search, and leave each family's harvest in the work folder. This process takes the harvests in order, since a
family keeps only the puzzles that no earlier one has, and writes the shards.
"""

import functools
import itertools
import json
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Unpack

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from .. import _native
from .._arguments import StrPath, warn, whole
from .._batch import Digits
from .._files import MineFrom
from .._keywords import options_of
from .._mine import miner
from .._options import notation
from ._dask import Cluster, Scheduler
from ._folder import Folder, atomically, check_visible, shard_format
from ._manifest import Record, identity, job_of


@dataclass(frozen=True)
class _Search:
    """All that a family depends on, besides its number."""

    options_json: str
    starts: tuple[Path, ...]
    avoided: tuple[Path, ...]
    work: Path


@options_of("mine")
def mine(
    n: int,
    folder: StrPath,
    *,
    seed: int,
    format: str = "csv",
    scheduler: Scheduler = None,
    workers: int | None = None,
    **options: Unpack[MineFrom],
) -> Record:
    """Mine the `n` puzzles that `sudolane.mine_file` would, and give the manifest.

    Each family is a shard, with the columns puzzle, solution, clues and family. The rest is as for `generate`.
    """
    cluster = Cluster(scheduler, workers)
    settings: Record = {**options, "seed": whole("seed", seed), "format": shard_format(format)}
    starts, avoided = _files(settings.pop("from_", [])), _files(settings.pop("against", []))
    known = {"from": list(map(identity, starts)) or None, "against": list(map(identity, avoided)) or None}
    job = job_of("mine", settings, n=whole("n", n), **known)
    # The format is that of the shards, and not of what is read.
    settings = {**settings, "count": job["n"], "format": None}
    merger = miner(settings, _load(starts, settings), _load(avoided, settings)).merger()
    output = Folder(folder, job)
    if output.finished:
        return output.finished
    search = _Search(json.dumps(settings), starts, avoided, output.work)
    names: list[str] = []
    with (
        cluster,
        closing(cluster.stream(partial(_harvest, search, family) for family in itertools.count())) as harvests,
    ):
        while not merger.is_done:
            puzzles, solutions, families = merger.add(next(harvests))
            if families:
                # There are never more families than puzzles.
                names.append(f"part-{len(names):0{max(5, len(str(n)))}}.{format}")
                for write in output.tasks({names[-1]: partial(_write, puzzles, solutions, families)}):
                    write()
    return output.close(names)


def _files(inputs: list[str]) -> tuple[Path, ...]:
    return tuple(file.path for file in _native.DataFile.all([str(Path(each).absolute()) for each in inputs]))


def _harvest(search: _Search, family: int) -> str:
    check_visible(search.work)
    path = search.work / f"family-{family}.json"
    if not path.exists():
        harvest = _miner_of(search).harvest(family)
        with atomically(path, search.work) as draft:
            draft.write_text(harvest)
    return path.read_text()


@functools.lru_cache(1)
def _miner_of(search: _Search) -> _native.Miner:
    """A worker reads the files once, for all its families."""
    options = json.loads(search.options_json) | {"threads": 1}
    return miner(options, _load(search.starts, options), _load(search.avoided, options))


def _load(files: tuple[Path, ...], options: Record) -> Digits | None:
    if not files:
        return None
    loaded = _native.load(options, files)
    grids, summary = loaded["grids"], json.loads(loaded["summary"])
    if summary["malformed"]:
        warn(f"{summary['malformed']} rows of {', '.join(map(str, files))} are malformed, and are left out")
    if grids.shape[1] != 81:
        raise ValueError(f"{files[0]}: only 9x9 puzzles are mined")
    return grids


def _write(puzzles: Digits, solutions: Digits, families: list[str], draft: Path) -> Record:
    columns = {
        "puzzle": notation({}).spell(puzzles),
        "solution": notation({}).spell(solutions),
        "clues": np.count_nonzero(puzzles, axis=1).tolist(),
        "family": families,
    }
    if draft.suffix == ".parquet":
        pq.write_table(pa.table(columns), draft, compression="zstd")
    else:
        lines = [list(columns), *zip(*columns.values(), strict=True)]
        draft.write_text("".join(",".join(map(str, line)) + "\n" for line in lines), newline="")
    return {"rows": len(families), "family": families[0]}
