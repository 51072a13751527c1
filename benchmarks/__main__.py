"""`python dev.py benchmark [NAME...]`."""

import importlib
import sys

NAMES = ["engine", "solver", "generator", "startup", "console", "latency", "workbook"]

chosen = sys.argv[1:] or NAMES
if unknown := [name for name in chosen if name not in NAMES]:
    sys.exit(f"No such benchmark: {', '.join(unknown)}. Choose from: {', '.join(NAMES)}.")
for name in chosen:
    print(f"\n{name}")
    importlib.import_module(f"benchmarks.{name}").main()
