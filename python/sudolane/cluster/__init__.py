"""Runs that are shared among processes or machines by Dask. They need `pip install 'sudolane[cluster]'`.

Each run writes a folder of shards and a manifest. A shard appears whole or not at all, so the same call made again
finishes an interrupted run. The shards, joined in order, hold what one machine would have written.
"""

try:
    from ._dedup import dedup
    from ._generate import generate
    from ._mine import mine
    from ._rows import rate, solve
except ModuleNotFoundError as error:
    if error.name not in ("dask", "distributed", "pyarrow"):
        raise
    raise ModuleNotFoundError(
        f"sudolane.cluster needs {error.name}; install sudolane with its extra, sudolane[cluster]", name=error.name
    ) from None

__all__ = ["dedup", "generate", "mine", "rate", "solve"]
