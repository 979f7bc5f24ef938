"""Finding a cluster, and running tasks on it."""

import importlib
import itertools
import logging
import pickle
import uuid
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import ExitStack
from typing import Any, Self, TypeAlias

from dask.system import CPU_COUNT
from distributed import Client, LocalCluster, as_completed

from .._arguments import whole
from .._native import VERSION

Scheduler: TypeAlias = str | Client | None
Task: TypeAlias = Callable[[], Any]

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
    """Where a run's tasks go: to a client, to a scheduler's address, or else to processes on this machine.

    The first task connects to it or starts it, and leaving the `with` block undoes that.
    """

    def __init__(self, scheduler: Scheduler, workers: int | None) -> None:
        if not isinstance(scheduler, str | Client | None):
            raise TypeError(f"scheduler must be an address or a Client, not {type(scheduler).__name__}")
        if scheduler is not None and workers is not None:
            raise ValueError("workers is the size of a local cluster; it cannot go with a scheduler")
        self._scheduler = scheduler
        self._workers = CPU_COUNT if workers is None else whole("workers", workers, 1)
        self._client = scheduler if isinstance(scheduler, Client) else None
        self._local: LocalCluster | None = None
        self._opened = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: Any) -> None:
        self._opened.__exit__(*error)

    def run(self, tasks: Sequence[Task]) -> list[Any]:
        """Gives their results, or raises the first error."""
        if not tasks:
            return []
        client = self._connect(len(tasks))
        futures = _submit(client, tasks)
        try:
            for future in as_completed(futures, loop=client.loop):
                future.result()
            return list(client.gather(futures))
        finally:
            client.cancel(futures)

    def stream(self, tasks: Iterable[Task]) -> Generator[Any, None, None]:
        """The results of endless tasks, in order. Only a few for each thread are begun ahead of their turn."""
        client, tasks = self._connect(self._workers), iter(tasks)
        futures: deque[Any] = deque()
        try:
            while True:
                room = 2 * max(1, sum(client.nthreads().values())) - len(futures)
                futures += _submit(client, list(itertools.islice(tasks, max(room, 0))))
                yield futures.popleft().result()
        finally:
            client.cancel(list(futures))

    def _connect(self, tasks: int) -> Client:
        workers = min(self._workers, tasks)
        if self._client is None:
            if self._scheduler is None:
                self._local = self._opened.enter_context(local_cluster(workers))
            self._client = self._opened.enter_context(Client(self._local or self._scheduler, set_as_default=False))
        if self._local is not None and workers > len(self._local.worker_spec):
            self._local.scale(workers)
        return self._client


def _submit(client: Client, tasks: Sequence[Task]) -> list[Any]:
    # A nested function travels as code, so it checks a worker whatever release that has, before a task is unpacked.
    def call(task: bytes, wanted: str = VERSION) -> Any:
        found = importlib.import_module("sudolane").__version__
        if found != wanted:
            raise ValueError(f"a worker has release {found} of sudolane, not {wanted}; install the same one everywhere")
        return pickle.loads(task)()

    keys = [f"sudolane-{uuid.uuid4().hex}" for _ in tasks]
    return list(client.map(call, [pickle.dumps(task) for task in tasks], key=keys)) if tasks else []
