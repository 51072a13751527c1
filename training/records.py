"""`python -m training.records FILE`: the bot's win rates, beside the best published ones.

The number of games and their seeds are fixed here, so that no run can be stopped or extended
because of how it is going. The wins are saved in FILE after every batch. Run the command again to
carry on, and start a new file whenever the bot's play changes.
"""

import argparse
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import minewise as mw
from minewise import saving
from minewise.simulation.intervals import wilson

FIRST_SEED = 3_000_000_000
_BATCHES = 50


class Run(NamedTuple):
    """One line of the table. `record` is the best published win rate, in percent."""

    size: str
    rules: str
    games: int
    record: float


RUNS = (
    Run("8x8/10", "classic", 1_000_000, 81.77),
    Run("8x8/10", "modern", 500_000, 90.34),
    Run("9x9/10", "classic", 15_000_000, 91.69),
    Run("9x9/10", "modern", 25_000_000, 97.17),
    Run("16x16/40", "classic", 1_000_000, 78.23),
    Run("16x16/40", "modern", 1_000_000, 89.08),
    Run("30x16/99", "classic", 1_000_000, 41.13),
    Run("30x16/99", "modern", 400_000, 54.3),
)


def finish(runs: Iterable[Run], path: Path, workers: int | None) -> Iterator[tuple[Run, int]]:
    """Play the batches that the file lacks, and yield each run with its wins once it is whole."""
    saved: dict[str, list[int]] = json.loads(path.read_bytes()) if path.exists() else {}
    for run in runs:
        wins = saved.setdefault(f"{run.size} {run.rules} {run.games}", [])
        games = run.games // _BATCHES
        while len(wins) < _BATCHES:
            seed = FIRST_SEED + games * len(wins)
            played = mw.simulate(run.size, rules=run.rules, games=games, seed=seed, workers=workers)
            wins.append(played.wins)
            saving.write(path, json.dumps(saved).encode(), force=True)
        yield run, sum(wins)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    for run, wins in finish(RUNS, options.file, options.workers):
        low, high = wilson(wins, run.games)
        print(
            f"{run.size:10}{run.rules:8}{run.games:11,} games  {wins / run.games:.3%}"
            f"  {low:.3%} to {high:.3%}  record {run.record}%",
            flush=True,
        )
