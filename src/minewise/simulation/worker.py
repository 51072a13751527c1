"""A process that plays games, seen from its parent.

Unlike a pool of `multiprocessing`, it can say in which game it died, can be ended in mid-game,
never runs the user's script again, and can be started inside a Dask worker.
"""

import io
import os
import pickle
import signal
import subprocess
import sys
from contextlib import suppress
from time import perf_counter
from typing import NamedTuple, cast

from minewise.engine import Cell
from minewise.errors import MinewiseError
from minewise.simulation.job import Job
from minewise.simulation.playing import paired, play_ours
from minewise.simulation.results import Fault, Played

_PROGRAM = """
import sys
sys.path[:] = sys.argv[1:]
del sys.argv[1:]
from minewise.simulation.serving import serve
serve()
"""


class Batch(NamedTuple):
    games: list[Played]
    seconds: float
    """By the clock, since a bot may wait as well as think."""


class Worker:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._is_ready = self._was_ended = False
        self._process = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"PYTHONHASHSEED": "0", **os.environ},  # A set of texts has one order everywhere.
            # Out of Ctrl-C's reach, on POSIX and on Windows: the parent decides when it ends.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._requests = cast(io.BufferedWriter, self._process.stdin)
        self._answers = cast(io.BufferedReader, self._process.stdout)

    @property
    def is_alive(self) -> bool:
        return not self._was_ended

    def play(self, seeds: range) -> Batch:
        """These games in order, up to one in which a user's bot takes the process down."""
        if not self._is_ready:
            self._get_ready()
        began = perf_counter()
        self._send(seeds)
        played: list[Played] = []
        start = None
        while len(played) < len(seeds):
            answer = self._receive()
            if isinstance(answer, Fault):
                ours = play_ours(self._job, seeds[len(played)], start)
                played.append(paired(ours, False, 0.0, answer))
                break
            if isinstance(answer, list):
                played += answer
                start = None
            else:
                start = answer
        return Batch(played, perf_counter() - began)

    def end(self) -> None:
        """Kill it, and whatever a bot has started. Any thread may call this, even during `play`."""
        if self._was_ended:
            return
        self._was_ended = True
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)

    def close(self) -> None:
        self.end()
        with suppress(OSError), self._process:  # This closes the pipes, and waits.
            pass

    def _get_ready(self) -> None:
        self._send(self._job)
        if isinstance(fault := self._receive(), Fault):
            if fault.kind == "timed-out":
                raise MinewiseError("bot-loads-slowly", seconds=fault.detail)
            raise MinewiseError("worker-died", status=fault.detail)
        self._is_ready = True

    def _send(self, message: Job | range) -> None:
        with suppress(OSError):  # If it has died, the next answer says how.
            pickle.dump(message, self._requests)
            self._requests.flush()

    def _receive(self) -> list[Played] | Cell | Fault:
        first = self._answers.peek(1)[:1]
        if first == pickle.PROTO:
            with suppress(EOFError, pickle.UnpicklingError):
                answer: list[Played] | Cell | MinewiseError = pickle.load(self._answers)
                if isinstance(answer, MinewiseError):
                    self.end()
                    raise answer
                return answer
        is_the_bots_doing = self._job.bot is not None and not self._was_ended
        self.end()
        status = str(self._process.wait())
        if not is_the_bots_doing:
            raise MinewiseError("worker-died", status=status)
        if first in (b"", pickle.PROTO):
            return Fault("crashed", status)
        return Fault("timed-out", f"{self._job.timeout:g}")
