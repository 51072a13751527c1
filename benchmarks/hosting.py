"""A hosted server under load, beside a bare route that inserts a row into the same database."""

import asyncio
import os
import statistics
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import psutil

from benchmarks import crowd
from benchmarks.measuring import MINEWISE_WEB, compare, percentile, server
from tests.support.postgres import cluster

PLAYERS, MOVES_EACH_SECOND = 200, 3
ROUNDS, PACED_SECONDS, FLAT_OUT_SECONDS = 3, 5, 2
FLAT_OUT_PLAYERS = 32
COMMANDS = {
    "ours": [*MINEWISE_WEB, "--hosted"],
    "bare": [sys.executable, str(Path(__file__).with_name("bare_hosted.py"))],
}


class Contender:
    def __init__(self, name: str, url: str, pid: int) -> None:
        port = int(url.rpartition(":")[2])
        self.players = [crowd.Player(n, [port], is_bare=name == "bare") for n in range(PLAYERS)]
        self._process = psutil.Process(pid)
        self.rounds: list[dict[str, float]] = []
        self.failures = 0

    async def run_round(self) -> None:
        cpu_before = sum(self._process.cpu_times()[:2])
        paced = await crowd.play(self.players, PACED_SECONDS, MOVES_EACH_SECOND)
        cpu = sum(self._process.cpu_times()[:2]) - cpu_before
        began = time.perf_counter()
        flat_out = await crowd.play(self.players[:FLAT_OUT_PLAYERS], FLAT_OUT_SECONDS, None)
        self.failures += paced.failures + flat_out.failures
        self.rounds.append(
            {
                "throughput": len(flat_out.seconds) / (time.perf_counter() - began),
                "pace": len(paced.seconds) / PACED_SECONDS,
                "median": 1000 * statistics.median(paced.seconds),
                "p99": 1000 * percentile(paced.seconds, 99),
                "cpu": 1000 * cpu / len(paced.seconds),
            }
        )

    def figure(self, name: str) -> float:
        return statistics.median(one[name] for one in self.rounds)


async def _race(ours: Contender, bare: Contender) -> None:
    for contender in (ours, bare):
        await crowd.sit_down(contender.players, 20)
    for _ in range(ROUNDS):  # In turn, so that a busy spell on the machine falls on both.
        for contender in (ours, bare):
            await contender.run_round()
    for player in (*ours.players, *bare.players):
        player.leave()


def _measure(name: str, address: Callable[[str], str]) -> None:
    with TemporaryDirectory() as home, ExitStack() as stack:
        stack.enter_context(patch.dict(os.environ, MINEWISE_DATABASE=address(home)))
        ours, bare = (
            Contender(one, *stack.enter_context(server(command, home)))
            for one, command in COMMANDS.items()
        )
        asyncio.run(_race(ours, bare))
    for what, figure, most in [
        ("paced, median", "median", None),
        ("paced, 99th percentile", "p99", 3),
        ("paced, the server's processor time a move", "cpu", None),
    ]:
        compare(f"{name}, {what}", ours.figure(figure), "bare", bare.figure(figure), "ms", most)
    if min(ours.figure("pace"), bare.figure("pace")) < 0.98 * PLAYERS * MOVES_EACH_SECOND:
        print(f"  {name}: THE PACE WAS NOT KEPT, so the times above are only those of a queue.")
    share = ours.figure("throughput") / bare.figure("throughput")
    print(
        f"  {name}, flat out: {ours.figure('throughput'):.0f} moves a second, {share:.0%} of bare"
        f" ({bare.figure('throughput'):.0f})  target 40%: {'met' if share >= 0.4 else 'MISSED'}\n"
        f"  {name}, paced: {ours.figure('pace'):.0f} moves a second"
        f" (bare {bare.figure('pace'):.0f}). Errors in all: {ours.failures} (bare {bare.failures})"
        f"  target 0: {'MISSED' if ours.failures else 'met'}"
    )


def main() -> None:
    _measure("SQLite", lambda home: f"sqlite:///{home}/hosted.db")
    with cluster(durable=True) as postgres:
        _measure("PostgreSQL", lambda _: postgres.url("postgres"))


if __name__ == "__main__":
    main()
