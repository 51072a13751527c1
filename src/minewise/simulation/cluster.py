"""Plays batches on a Dask cluster.

Dask repeats a lost worker's batches, and each is counted once.
"""

import asyncio
import pkgutil
import secrets
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from itertools import takewhile
from time import monotonic
from typing import Any, cast

from minewise.errors import MinewiseError, quoted
from minewise.simulation.job import Job
from minewise.simulation.loading import one_line
from minewise.simulation.worker import Batch, Worker
from minewise.version import __version__

CONNECT_SECONDS = 5
SECONDS_WITHOUT_WORKERS = 30
VERSION_SECONDS = 10

_ANSWER_SECONDS = 30
_POLL_SECONDS = 1
_IDLE_SECONDS = 3


class Cluster:
    """A connection to a Dask scheduler. Raises `MinewiseError` if it cannot be made."""

    # A batch should last much longer than the millisecond that the scheduler spends on it.
    batch_seconds = 0.5

    def __init__(self, job: Job, address: str) -> None:
        self._job, self._address = job, quoted(address)
        self._token = secrets.token_hex(8)
        self._client = _connect(address)
        self.slots = 1
        self._checked: set[str] = set()
        self._polled_at, self._had_workers_at = 0.0, monotonic()

    def submit(self, seeds: range) -> Any:
        """Queue the games with these seeds, and return their Dask future.

        Raises `MinewiseError` if the cluster cannot play them.
        """
        with self._translate_errors():
            self._poll_workers()
            key = f"minewise-{self._token}-{seeds.start - self._job.seed}"
            return self._client.submit(_play, self._token, __version__, self._job, seeds, key=key)

    def collect(self, waiting: Sequence[Any], seconds: float) -> list[Batch]:
        """Return the finished batches at the front of `waiting`.

        It waits up to `seconds` for the first, and may return none. Raises `MinewiseError` if that
        batch failed or the cluster is gone.
        """
        answers: list[Batch | MinewiseError] = []
        with self._translate_errors():
            self._poll_workers()
            # A fetch times out if its worker has died. Dask plays that batch again, so just keep
            # waiting.
            with suppress(TimeoutError):
                first, *later = waiting
                if first.status != "finished":
                    first.exception(timeout=seconds)  # It only waits. `result` would fetch too.
                # Fetch all the finished batches in one call, or round trips would limit a large
                # cluster.
                finished = takewhile(lambda batch: batch.status == "finished", later)
                answers = self._fetch([first, *finished])
        if answers and isinstance(error := answers[0], MinewiseError):
            if error.code == "bot-not-loaded":
                raise MinewiseError("cluster-lacks-bot", **error.values)
            raise error
        # An error in a later batch is raised only when its turn comes, so that the games before it
        # count.
        return cast(list[Batch], list(takewhile(lambda one: isinstance(one, Batch), answers)))

    def close(self) -> None:
        """Disconnect from the scheduler, which then drops our batches."""
        with suppress(Exception):  # The scheduler may already be gone.
            self._client.close(timeout=CONNECT_SECONDS)

    def _fetch(self, batches: list[Any]) -> list[Batch | MinewiseError]:
        """Return what the batches gave. Raises `TimeoutError`, and leaves the fetch running.

        Dask's own timeouts cancel a fetch. One that is cancelled before it is sent stays in the
        client for later fetches to join, and all of those fail.
        """
        fetch = self._client.gather(batches, asynchronous=True)
        loop = self._client.loop.asyncio_loop
        answers = asyncio.run_coroutine_threadsafe(fetch, loop).result(CONNECT_SECONDS)
        return cast(list[Batch | MinewiseError], answers)

    def _poll_workers(self) -> None:
        """Update `slots` as workers come and go, and check the version of each new one."""
        if monotonic() < self._polled_at + _POLL_SECONDS:
            return
        threads: dict[str, int] = self._client.nthreads(callback_timeout=_ANSWER_SECONDS)
        self._polled_at = monotonic()
        if threads:
            self._had_workers_at, self.slots = self._polled_at, sum(threads.values())
        elif self._polled_at > self._had_workers_at + SECONDS_WITHOUT_WORKERS:
            seconds = SECONDS_WITHOUT_WORKERS
            raise MinewiseError("no-workers", address=self._address, seconds=seconds)
        if newcomers := list(threads.keys() - self._checked):
            self._check_versions(newcomers)

    def _check_versions(self, workers: list[str]) -> None:
        try:
            # Send a function of the standard library, because a worker may have no minewise at all.
            versions = self._client.run(
                pkgutil.resolve_name,
                "minewise:__version__",
                workers=workers,
                on_error="return",
                callback_timeout=VERSION_SECONDS,
            )
        except TimeoutError:
            # The scheduler keeps trying to reach a worker that has just died, so this silence
            # does not mean that the scheduler is gone. Every batch checks the version anyway.
            self._checked.update(workers)
            return
        for worker, version in versions.items():
            if isinstance(version, ImportError | AttributeError):
                raise MinewiseError("cluster-lacks-minewise", worker=quoted(worker))
            # Any other answer means that the worker could not be reached, and may be dead.
            if isinstance(version, str):
                _check_version(version, __version__)
                self._checked.add(worker)

    @contextmanager
    def _translate_errors(self) -> Iterator[None]:
        """Turn any failure of Dask into a `MinewiseError`."""
        try:
            yield
        except MinewiseError:
            raise
        except Exception as error:
            if self._client.status != "running" or isinstance(error, OSError):
                raise MinewiseError("scheduler-gone", address=self._address) from error
            reason = one_line(f"{type(error).__name__}: {error}")[:200]
            raise MinewiseError("cluster-failed", address=self._address, reason=reason) from error


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise MinewiseError("needs-cluster-extra") from error

    # Given no address, Dask would start a cluster of its own.
    if not isinstance(address, str) or not address.strip():
        raise MinewiseError("no-scheduler", address=quoted(address))
    connected: Future[Any] = Future()

    def connect() -> None:
        # Create the client in two steps, so that it can be closed if connecting fails. One that is
        # left open prints a traceback when Python exits.
        client: Any = Client.__new__(Client)
        try:
            client.__init__(address.strip(), timeout=CONNECT_SECONDS, set_as_default=False)
            connected.set_result(client)
        except Exception as error:
            with suppress(Exception):
                client.close()
            connected.set_exception(error)

    # Connect in a thread, because Dask waits for ever on a port that accepts and then says nothing.
    threading.Thread(target=connect, daemon=True).start()
    try:
        return connected.result(CONNECT_SECONDS + 1)
    except Exception as error:
        raise MinewiseError("no-scheduler", address=quoted(address)) from error


def _check_version(theirs: str, ours: str) -> None:
    if theirs != ours:
        raise MinewiseError("cluster-version", theirs=quoted(theirs), ours=quoted(ours))


# The rest of this module runs on a Dask worker. Games are played in a child process there too, so
# that a bot cannot take the Dask worker down and each of its threads keeps a core busy. The child
# is kept for a few seconds, in case another batch comes.

_idle: dict[tuple[str, int], tuple[Worker, threading.Timer]] = {}


def _play(token: str, version: str, job: Job, seeds: range) -> Batch | MinewiseError:
    key = token, threading.get_ident()
    worker = _take_idle(key) or Worker(job)
    try:
        # This worker may have joined since the client last checked versions.
        _check_version(__version__, version)
        return worker.play(seeds)
    except MinewiseError as error:
        return error
    finally:
        if worker.is_alive:
            timer = threading.Timer(_IDLE_SECONDS, _close_idle, [key])
            timer.daemon = True
            _idle[key] = worker, timer
            timer.start()
        else:
            worker.close()


def _take_idle(key: tuple[str, int]) -> Worker | None:
    if not (idle := _idle.pop(key, None)):
        return None
    worker, timer = idle
    timer.cancel()
    return worker


def _close_idle(key: tuple[str, int]) -> None:
    if worker := _take_idle(key):
        worker.close()
