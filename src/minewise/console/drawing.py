"""A board as lines of text, with its columns in line."""

import os
import sys
from collections.abc import Sequence


def grid_lines(rows: Sequence[Sequence[str]], first: int, room: int | None) -> list[str]:
    """Rows of cells under numbered headers. All the lines are equally long.

    Where headers written across would not fit in `room` columns, they are written downward.
    """
    numbers = [str(number) for number in range(first, first + len(rows[0]))]
    label_width = len(str(first + len(rows) - 1))
    narrowest = max(len(cell) for row in rows for cell in row) + 1
    cell_width = max(narrowest, len(numbers[-1]) + 1)
    headers: list[Sequence[str]] = [numbers]
    if room and label_width + 1 + cell_width * len(numbers) > room and cell_width > narrowest:
        cell_width = narrowest
        headers = list(zip(*(number.rjust(len(numbers[-1])) for number in numbers), strict=True))

    def line(label: object, cells: Sequence[str]) -> str:
        return f"{label:>{label_width}} " + "".join(cell.rjust(cell_width) for cell in cells)

    return [line("", header) for header in headers] + [
        line(number, row) for number, row in enumerate(rows, first)
    ]


def side_by_side(left: list[str], right: list[str], room: int | None) -> list[str]:
    """Or, where there is no room for that, one above the other."""
    lines = [f"{one}   |   {other}" for one, other in zip(left, right, strict=True)]
    return [*left, "", *right] if room and len(lines[0]) > room else lines


def terminal_width() -> int | None:
    """None when the output is piped."""
    return os.get_terminal_size(sys.stdout.fileno()).columns if sys.stdout.isatty() else None
