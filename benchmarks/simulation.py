"""`minewise simulate`: its speed on two cores, its overhead, and its memory as games add up."""

import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

import minewise as mw
from benchmarks.measuring import compare, seconds, speed_up
from minewise.engine import Setup
from minewise.library import lay
from minewise.simulation import playout

GAMES = 10_000
ROUNDS = 3


def command(size: str, games: int, workers: int, *more: str) -> list[str]:
    options = ["--size", size, "--games", str(games), "--workers", str(workers), "--seed", "0"]
    return [sys.executable, "-m", "minewise", "simulate", *options, *more]


def whole_command(workers: int) -> float:
    arguments = command("expert", GAMES, workers)
    return seconds(subprocess.run, arguments, stdout=subprocess.DEVNULL, check=True)


def bare_loop() -> None:
    """The same games in this process, with nothing counted, sent or written."""
    setup = Setup.choose("expert")
    start = mw.best_move(mw.Game.new("expert").position)
    for seed in range(GAMES):
        playout.play(lay(setup, seed, start), start)


def peak_megabytes(games: int) -> float:
    """Of the command and its two workers together, while it writes a CSV."""
    with tempfile.TemporaryDirectory() as folder:
        arguments = command("beginner", games, 2, "--csv", str(Path(folder, "games.csv")))
        peak = 0
        with psutil.Popen(arguments, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None:
                with suppress(psutil.Error):
                    family = [process, *process.children()]
                    peak = max(peak, sum(member.memory_info().rss for member in family))
                time.sleep(0.02)
        assert process.returncode == 0
    return peak / 1e6


def main() -> None:
    rounds = [(seconds(bare_loop), whole_command(1), whole_command(2)) for _ in range(ROUNDS)]
    bare, one, two = (statistics.median(times) / GAMES for times in zip(*rounds, strict=True))
    speed_up("an expert game, two workers", two, "one worker", one, 1.8)
    compare("an expert game, one worker", 1000 * one, "a bare loop", 1000 * bare, "ms")
    few, many = peak_megabytes(10_000), peak_megabytes(100_000)
    compare("memory for 100,000 games", many, "10,000 games", few, "MB", 1.1)
