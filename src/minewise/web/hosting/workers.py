"""Processes for long jobs. The compiled solver holds the GIL, so in a thread it would stall moves.

The standard library's pool cannot stop one job, breaks for good when one process dies, and leaves
its processes behind when the server is killed.
"""

import multiprocessing
import os
import pickle
import queue
import signal
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from minewise.errors import MinewiseError

LONGEST_JOB_SECONDS = 30
MOST_WAITING = 100
MOST_WAITING_EACH = 8

_NICENESS = 5
_REPORT_SECONDS = 0.1

Answer = TypeVar("Answer")
Report = Callable[[float], None]


class Workers:
    """A player has one job running at a time, so the other workers are free for other players."""

    def __init__(self, count: int | None = None) -> None:
        self._all = [_Worker() for _ in range(count or min(max(os.cpu_count() or 0, 3), 8))]
        self._idle: queue.LifoQueue[_Worker] = queue.LifoQueue()  # The latest has the warm caches.
        for worker in self._all:
            self._idle.put(worker)
        self._waiting: Counter[str] = Counter()
        self._turns: dict[str, threading.Lock] = {}
        self._lock = threading.Lock()

    @contextmanager
    def turn(self, player: str, *, is_owed: bool = False) -> Iterator[None]:
        with self._lock:
            own, everybodys = self._waiting[player], self._waiting.total()
            if (own >= MOST_WAITING_EACH or everybodys >= MOST_WAITING) and not is_owed:
                raise MinewiseError("too-many-calls", seconds=1)
            self._waiting[player] += 1
            turn = self._turns.setdefault(player, threading.Lock())
        try:
            with turn:
                yield
        finally:
            with self._lock:
                self._waiting[player] -= 1
                if not self._waiting[player]:
                    del self._waiting[player], self._turns[player]

    def run(
        self, job: Callable[..., Answer], charge: Report, report: Report | None = None
    ) -> Answer:
        """`charge` is told the seconds that it took. With `report`, the job is given a function
        to tell its progress to, and is stopped if `report` raises."""
        worker = self._idle.get()
        try:
            answer: Answer = worker.run(job, charge, report)
            return answer
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        for worker in self._all:
            worker.is_closed = True
            worker.process.kill()
            worker.process.join()


class _Worker:
    def __init__(self) -> None:
        self.is_closed = False
        self._start()

    def run(self, job: Callable[..., Any], charge: Report, report: Report | None) -> Any:
        if not self.process.is_alive():
            self._restart()
        began = time.monotonic()
        try:
            self._pipe.send((job, report is not None))
            while self._pipe.poll(max(began + LONGEST_JOB_SECONDS - time.monotonic(), 0)):
                kind, content, seconds = self._pipe.recv()
                if kind != "progress":
                    break
                self._pipe.send(_objection(report, content))
            else:
                raise TimeoutError
        except (EOFError, OSError) as error:  # It took too long, or died for want of memory.
            charge(time.monotonic() - began)
            self._restart()
            raise MinewiseError("job-too-long", seconds=LONGEST_JOB_SECONDS) from error
        charge(seconds)
        if kind == "error":
            raise content
        return content

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")  # A fork would copy our threads' locks.
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self.process.start()
        theirs.close()

    def _restart(self) -> None:
        if self.is_closed:
            raise MinewiseError("server-unavailable", seconds=1)
        self.process.kill()
        self.process.join()
        self._pipe.close()
        self._start()


def _objection(report: Report | None, progress: float) -> MinewiseError | None:
    try:
        if report:
            report(progress)
    except MinewiseError as error:
        return error
    return None


def _serve(pipe: Connection) -> None:
    """Until the server's end of the pipe closes, however the server came to its end."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches us too. The server decides.
    import_module("minewise.web.app")  # Now, so that the first job need not wait for it.
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    reported_at = 0.0

    def report(progress: float) -> None:
        nonlocal reported_at
        if time.monotonic() - reported_at >= _REPORT_SECONDS:
            pipe.send(("progress", progress, 0))
            if objection := pipe.recv():
                raise objection
            reported_at = time.monotonic()

    with suppress(EOFError, OSError):
        while True:
            message = pipe.recv_bytes()
            began, reported_at = time.process_time(), 0.0
            try:
                job, reports = pickle.loads(message)  # It can fail, as it may open the database.
                outcome = "answer", job(report) if reports else job()
            except MinewiseError as error:
                outcome = "error", error
            except Exception:
                outcome = "error", RuntimeError(traceback.format_exc())
            pipe.send((*outcome, time.process_time() - began))
