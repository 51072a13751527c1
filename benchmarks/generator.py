"""No-guess boards against the faster of ms_toollib and Tatham's Mines, size by size."""

import re
import shutil
import statistics
import subprocess
import time

import ms_toollib

import minewise as mw
from benchmarks.measuring import speed_up

# The boards that each of us lays, those that Mines lays, and the target. Mines takes seconds for
# a dense board, and ms_toollib's plain rejection does not finish one.
SIZES = {
    "9x9/10": (1000, 1000, 1),
    "16x16/40": (1000, 1000, 3),
    "30x16/99": (1000, 500, 3),
    "30x20/130": (200, 200, 1),
    "30x16/170": (200, 50, 1),
    "30x16/200": (200, 5, 1),
    "30x30/240": (200, 100, 1),
}
_DENSE = 0.25
_MINES_SECONDS = 120


def bbbv(mines: list[list[bool]]) -> int:
    """The fewest clicks that clear a board, as ms_toollib counts them."""
    board = [
        [
            -1
            if mine
            else sum(sum(near[max(x - 1, 0) : x + 2]) for near in mines[max(y - 1, 0) : y + 2])
            for x, mine in enumerate(row)
        ]
        for y, row in enumerate(mines)
    ]
    return int(ms_toollib.cal_bbbv(board))


def ours(size: mw.Size, count: int) -> tuple[float, float]:
    """The median time and the mean 3BV. A failure would raise."""
    times, clicks = [], []
    for seed in range(count):
        began = time.perf_counter()
        layout = mw.generate(str(size), seed=seed, no_guess=True)
        times.append(time.perf_counter() - began)
        assert mw.grade(layout) != "guess"
        clicks.append(bbbv([[symbol == "*" for symbol in row] for row in layout.rows]))
    return statistics.median(times), statistics.mean(clicks)


def toollib(method: str, size: mw.Size, count: int) -> tuple[float, float]:
    times, clicks = [], []
    arguments = size.height, size.width, size.mines, size.height // 2, size.width // 2
    for _ in range(count):
        began = time.perf_counter()
        board, found = getattr(ms_toollib, method)(*arguments)
        times.append(time.perf_counter() - began)
        if found:
            clicks.append(bbbv([[number < 0 for number in row] for row in board]))
    return statistics.median(times), statistics.mean(clicks)


def tatham(program: str, size: mw.Size, count: int) -> float:
    """By its own clock, which leaves out its start-up."""
    shape = f"{size.width}x{size.height}n{size.mines}"
    command = [program, "--generate", str(count), "--time-generation", shape]
    try:
        report = subprocess.run(command, capture_output=True, timeout=_MINES_SECONDS).stdout
    except subprocess.TimeoutExpired:
        return _MINES_SECONDS / count
    return statistics.median(map(float, re.findall(rb": ([\d.]+)$", report, re.MULTILINE)))


def main() -> None:
    program = shutil.which("sgt-mines") or shutil.which("/usr/games/sgt-mines")
    if not program:
        raise SystemExit("Tatham's Mines is missing. On Debian it is in sgt-puzzles.")
    for name, (count, mines_count, target) in SIZES.items():
        size = mw.Size.parse(name)
        methods = ["laymine_solvable_adjust"]
        if (size.mines or 0) < _DENSE * size.cells:
            methods.append("laymine_solvable")
        peers = {method: toollib(method, size, count) for method in methods}
        times = {method: median for method, (median, _) in peers.items()}
        times["Mines"] = tatham(program, size, mines_count)
        fastest = min(times, key=times.__getitem__)
        median, clicks = ours(size, count)
        speed_up(name, median, fastest, times[fastest], target)
        others = ", ".join(f"{method} {mean:.1f}" for method, (_, mean) in peers.items())
        print(f"    mean 3BV {clicks:.1f}; {others}")
