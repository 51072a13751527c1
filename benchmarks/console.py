"""From starting a console's process to its first board and question."""

import os
import statistics
import subprocess
import sys
import time
from tempfile import TemporaryDirectory

from benchmarks.measuring import compare

ROUNDS = 31


def first_board_ms(style: str, typed: bytes, home: str) -> float:
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "minewise", "console", "--style", style, "--lang", "en"],
        env={**os.environ, "MINEWISE_HOME": home},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        bufsize=0,
    ) as process:
        assert process.stdin
        assert process.stdout
        process.stdin.write(typed)
        shown = b""
        while b"\nRow " not in shown:
            shown += (more := process.stdout.read(4096))
            assert more, shown
        elapsed = time.perf_counter() - began
        process.communicate()
    return elapsed * 1000


def import_typer_ms() -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import typer"], check=True)
    return (time.perf_counter() - began) * 1000


def main() -> None:
    with TemporaryDirectory() as home:
        rounds = [
            (
                import_typer_ms(),
                first_board_ms("prompt", b"", home),
                first_board_ms("menu", b"1\n", home),
            )
            for _ in range(ROUNDS)
        ]
    peer, prompt, menu = map(statistics.median, zip(*rounds, strict=True))
    compare("first board, prompt style", prompt, "import typer", peer, "ms", 3)
    compare("first board, menu style", menu, "import typer", peer, "ms", 3)
