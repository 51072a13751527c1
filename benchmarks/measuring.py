"""What the benchmarks share: running a server, and printing a comparison."""

import math
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

MINEWISE_WEB = [sys.executable, "-m", "minewise", "web", "--no-browser", "--port", "0"]
BARE_WEB = [sys.executable, str(Path(__file__).with_name("bare_server.py"))]


@contextmanager
def server(command: Sequence[str], home: str) -> Iterator[tuple[str, int]]:
    """Yield the URL and the process id of a server that keeps its data in `home`."""
    with subprocess.Popen(
        command,
        env={**os.environ, "MINEWISE_HOME": home},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as process:
        try:
            assert process.stdout
            (url,) = re.findall(r"http://[\d.:]+", process.stdout.readline())
            yield url, process.pid
        finally:
            process.terminate()


def percentile(values: Sequence[float], percent: float) -> float:
    """By nearest rank, so always a value that was measured."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def speed_up(what: str, ours: float, peer: str, theirs: float, least: float | None = None) -> None:
    """Print one line, from times in seconds. `least` is the target for how many times as fast."""
    ratio = theirs / ours
    target = "" if least is None else f"  target {least}: {'met' if ratio >= least else 'MISSED'}"
    times = f"{ours * 1000:8.3f} ms, {ratio:7.1f} x as fast as {peer} ({theirs * 1000:.3f})"
    print(f"  {what:<40}{times}{target}")


def seconds(work: Callable[..., object], *arguments: object, **options: object) -> float:
    began = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - began


def compare(
    what: str, ours: float, peer: str, theirs: float, unit: str, most: float | None = None
) -> None:
    """Print one line. `most` is the target for the ratio."""
    ratio = ours / theirs
    target = "" if most is None else f"  target {most}: {'met' if ratio <= most else 'MISSED'}"
    print(f"  {what:<48}{ours:8.2f} {unit:<2} = {ratio:5.2f} x {peer} ({theirs:.2f}){target}")
