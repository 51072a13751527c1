"""Hands out a job's games in batches, and reads them back in order."""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from typing import Any, Protocol

from minewise.engine import Rules, Setup, Size
from minewise.errors import MinewiseError
from minewise.simulation.cluster import Cluster
from minewise.simulation.cores import Cores
from minewise.simulation.job import DEFAULT_GAMES, DEFAULT_TIMEOUT, Job
from minewise.simulation.loading import Bot
from minewise.simulation.results import Played, Simulation
from minewise.simulation.worker import Batch

_BATCHES_A_SLOT = 4  # Under way at once: enough that one slow batch leaves no core idle.
_LARGEST_BATCH = 1000
_WAIT_SECONDS = 0.1


class Place(Protocol):
    """Where games are played."""

    slots: int
    """How many batches it can play at once."""
    batch_seconds: float

    def submit(self, seeds: range) -> Any: ...

    def collect(self, waiting: Sequence[Any], seconds: float) -> list[Batch]:
        """The first few of what `submit` returned; none if the first takes over `seconds`."""

    def close(self) -> None: ...


def simulate(
    size: str | Size | None = None,
    *,
    games: int = DEFAULT_GAMES,
    rules: str | Rules = "modern",
    boards: str = "random",
    difficulty: int | None = None,
    seed: int | None = None,
    effort: str = "default",
    bot: str | Bot | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    workers: int | None = None,
    scheduler: str | None = None,
    each: Callable[[Played], object] | None = None,
) -> Simulation:
    """Have our bot play, or `bot` and then ours on each board. `each` is given every game in order.

    `bot` is a function from a position to a cell, or its name as `module:function`.
    """
    job = Job.choose(
        Setup.choose(size, rules, boards, difficulty), games, seed, effort, bot, timeout
    )
    result = Simulation(job.seed, is_paired=bot is not None)
    with closing(batches(job, workers, scheduler)) as coming:
        for batch in coming:
            for played in batch:
                result.add(played)
                if each:
                    each(played)
    return result


def batches(
    job: Job, workers: int | None, scheduler: str | None
) -> Generator[list[Played], None, None]:
    """The games in order. While it waits it yields empty batches, so the caller can stop."""
    if workers is not None and scheduler is not None:
        raise MinewiseError("workers-and-scheduler")
    place: Place = Cores(job, workers) if scheduler is None else Cluster(job, scheduler)
    with closing(place):
        waiting: deque[Any] = deque()
        sent = received = 0
        seconds = 0.0
        while received < job.games:
            while sent < job.games and len(waiting) < _BATCHES_A_SLOT * place.slots:
                size = _batch_size(place, received, seconds, job.games - sent)
                waiting.append(place.submit(range(job.seed + sent, job.seed + sent + size)))
                sent += size
            ready = place.collect(waiting, _WAIT_SECONDS)
            if not ready:
                yield []
            for batch in ready:
                yield batch.games
                if (fault := batch.games[-1].fault) and fault.ends_the_run:
                    return
                waiting.popleft()
                received += len(batch.games)
                seconds += batch.seconds


def _batch_size(place: Place, received: int, seconds: float, left: int) -> int:
    """Small until the pace is known, and again at the end, so that the cores finish together."""
    by_pace = int(place.batch_seconds * received / seconds) if seconds else 1
    return max(1, min(by_pace, 8 * received, left // (2 * place.slots), _LARGEST_BATCH))
