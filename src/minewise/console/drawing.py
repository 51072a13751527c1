"""A board as lines of text, with its columns in line."""

from collections.abc import Sequence


def grid_lines(rows: Sequence[str], first: int) -> list[str]:
    """Rows of one-character cells under numbered headers. All the lines are equally long."""
    width = len(rows[0])
    cell_width = len(str(first + width - 1)) + 1
    label_width = len(str(first + len(rows) - 1))

    def line(label: object, cells: Sequence[object]) -> str:
        return f"{label:>{label_width}} " + "".join(f"{cell:>{cell_width}}" for cell in cells)

    header = line("", range(first, first + width))
    return [header, *(line(number, row) for number, row in enumerate(rows, first))]


def side_by_side(left: Sequence[str], right: Sequence[str]) -> list[str]:
    return [f"{one}   |   {other}" for one, other in zip(left, right, strict=True)]
