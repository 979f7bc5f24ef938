"""Finding a cluster, and running tasks on it."""

import functools
import importlib
import logging
import pickle
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, TypeAlias

from dask.system import CPU_COUNT
from distributed import Client, LocalCluster, as_completed

from .._arguments import whole
from .._native import VERSION

Scheduler: TypeAlias = str | Client | None
Task: TypeAlias = Callable[[], object]
Runner: TypeAlias = Callable[[Sequence[Task]], None]

_LOOPBACK = "127.0.0.1"


def local_cluster(workers: int) -> LocalCluster:
    """Worker processes of one thread each, which other machines cannot reach.

    Dask opens a port for its HTTP routes even with no dashboard, and finds any address that it is not given by probing
    a public one. So every address is given.
    """
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=True,
        host=_LOOPBACK,
        dashboard_address=None,
        worker_dashboard_address=f"{_LOOPBACK}:0",
        scheduler_kwargs={"dashboard": False, "dashboard_address": f"{_LOOPBACK}:0"},
        silence_logs=logging.ERROR,
    )


class Cluster:
    """Where a run's tasks go: to a client, to a scheduler's address, or else to processes on this machine."""

    def __init__(self, scheduler: Scheduler, workers: int | None) -> None:
        if not isinstance(scheduler, str | Client | None):
            raise TypeError(f"scheduler must be an address or a Client, not {type(scheduler).__name__}")
        if scheduler is not None and workers is not None:
            raise ValueError("workers is the size of a local cluster; it cannot go with a scheduler")
        self._scheduler = scheduler
        self._workers = CPU_COUNT if workers is None else whole("workers", workers, 1)

    @contextmanager
    def connect(self, most_tasks: int) -> Iterator[Runner]:
        """Lends a function that runs tasks to their end, or to the first error. The first task starts the cluster."""
        with ExitStack() as stack:

            @functools.cache
            def client() -> Client:
                target: Any = self._scheduler
                if target is None:
                    target = stack.enter_context(local_cluster(min(self._workers, most_tasks)))
                return (
                    target if isinstance(target, Client) else stack.enter_context(Client(target, set_as_default=False))
                )

            yield lambda tasks: _run(client(), tasks) if tasks else None


def _run(client: Client, tasks: Sequence[Task]) -> None:
    # A nested function travels as code, so it checks a worker whatever release that has, before a task is unpacked.
    def call(task: bytes, wanted: str = VERSION) -> None:
        found = importlib.import_module("sudolane").__version__
        if found != wanted:
            raise ValueError(f"a worker has release {found} of sudolane, not {wanted}; install the same one everywhere")
        pickle.loads(task)()

    run = uuid.uuid4().hex
    keys = [f"sudolane-{run}-{number}" for number in range(len(tasks))]
    futures = client.map(call, [pickle.dumps(task) for task in tasks], key=keys)
    try:
        for future in as_completed(futures, loop=client.loop):
            future.result()
    finally:
        client.cancel(futures)
