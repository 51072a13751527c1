"""Writing a 10x10 workbook, against importing the two libraries that write it."""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import compare

ROUNDS = 15
EDITIONS = [("xlsm", "survey"), ("xlsx", "survey"), ("xlsx", "modern")]


def measure_once(kind: str, rules: str, folder: str) -> None:
    """Print the milliseconds of each half. Only a fresh process pays for imports."""
    began = time.perf_counter()
    import pyopenvba  # noqa: F401
    import xlsxwriter  # noqa: F401

    imported = time.perf_counter()
    from minewise import workbook

    workbook.write(Path(folder, f"game.{kind}"), workbook.build(kind, rules=rules), force=True)
    print(json.dumps([(imported - began) * 1000, (time.perf_counter() - imported) * 1000]))


def main() -> None:
    with TemporaryDirectory() as folder:
        for kind, rules in EDITIONS:
            command = [sys.executable, "-m", __name__, kind, rules, folder]
            runs = [json.loads(subprocess.check_output(command)) for _ in range(ROUNDS)]
            imports, ours = map(statistics.median, zip(*runs, strict=True))
            compare(f"writing a 10x10 .{kind}, {rules}", ours, "the imports", imports, "ms", 3)


if __name__ == "__main__":
    measure_once(*sys.argv[1:])
