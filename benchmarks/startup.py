"""From starting the server's process to its first answer."""

import statistics
import time
from collections.abc import Sequence
from tempfile import TemporaryDirectory

import httpx
import psutil

from benchmarks.measuring import BARE_WEB, MINEWISE_WEB, compare, server

ROUNDS = 15


def start(command: Sequence[str], home: str, client: httpx.Client) -> tuple[float, float]:
    """Milliseconds to the first answer, and megabytes resident then."""
    began = time.perf_counter()
    with server(command, home) as (url, pid):
        client.get(f"{url}/api/health").raise_for_status()
        return (time.perf_counter() - began) * 1000, psutil.Process(pid).memory_info().rss / 1e6


def memory_after_play(client: httpx.Client) -> float:
    """Megabytes resident after more of the largest games than the server keeps live."""
    with TemporaryDirectory() as home, server(MINEWISE_WEB, home) as (url, pid):
        for _ in range(300):
            game = client.post(f"{url}/api/games", json={"size": "100x100/500"}).json()
            move = {"action": "open", "row": 50, "column": 50}
            client.post(f"{url}/api/games/{game['id']}/moves", json=move).raise_for_status()
        return float(psutil.Process(pid).memory_info().rss / 1e6)


def main() -> None:
    bare, first, later = [], [], []
    with httpx.Client(trust_env=False, timeout=30) as client:
        for _ in range(ROUNDS):  # Taking turns, so that a busy moment hits both.
            with TemporaryDirectory() as home:
                bare.append(start(BARE_WEB, home, client))
                first.append(start(MINEWISE_WEB, home, client))
                later.append(start(MINEWISE_WEB, home, client))
        played = memory_after_play(client)
    bare_ms, bare_mb = map(statistics.median, zip(*bare, strict=True))
    first_ms, _ = map(statistics.median, zip(*first, strict=True))
    later_ms, later_mb = map(statistics.median, zip(*later, strict=True))
    compare("first answer", later_ms, "bare app", bare_ms, "ms", 1.5)
    compare("first answer, making the database", first_ms, "bare app", bare_ms, "ms", 1.5)
    compare("memory at the start", later_mb, "bare app", bare_mb, "MB")
    compare("memory after 300 games of 100x100", played, "the budget", 150, "MB", 1)
