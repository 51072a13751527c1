"""Playing on this machine: a worker process for each core, and a thread that waits on each."""

import os
import threading
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait

from minewise.simulation.job import Job, counted
from minewise.simulation.worker import Batch, Worker

_MOST_WORKERS = 1024


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Cores:
    batch_seconds = 0.1

    def __init__(self, job: Job, workers: int | None) -> None:
        wanted = usable_cores() if workers is None else counted(workers, "workers", _MOST_WORKERS)
        self.slots = min(wanted, job.games)
        self._job = job
        self._threads = ThreadPoolExecutor(self.slots)
        self._workers: dict[int, Worker] = {}
        self._lock, self._is_closed = threading.Lock(), False

    def submit(self, seeds: range) -> Future[Batch]:
        return self._threads.submit(self._play, seeds)

    def collect(self, waiting: Sequence[Future[Batch]], seconds: float) -> list[Batch]:
        return [waiting[0].result()] if wait([waiting[0]], seconds).done else []

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
        for worker in self._workers.values():
            worker.end()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers.values():
            worker.close()

    def _play(self, seeds: range) -> Batch:
        thread = threading.get_ident()
        with self._lock:
            if self._is_closed:
                return Batch([], 0)
            if thread not in self._workers:
                self._workers[thread] = Worker(self._job)
        # A dead worker raises, but nobody hears: the run ends at the earlier batch that killed it.
        return self._workers[thread].play(seeds)
