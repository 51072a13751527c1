"""The ways in which files list mines."""

from collections.abc import Iterable

from minewise.engine import Layout, Size
from minewise.engine.size import check_sides
from minewise.errors import MinewiseError

LONGEST_SIDE = 255

_TO_BITS = bytes.maketrans(b"\0\1", b"01")
_TO_MASK = bytes.maketrans(b"01", b"\0\1")


def from_places(
    width: int, height: int, mines: Iterable[tuple[int, int]], first: int = 0
) -> Layout:
    """From each mine's x and y, counted from `first`."""
    check_sides(width, height, LONGEST_SIDE)
    mask = bytearray(width * height)
    for x, y in mines:
        row, column = y - first, x - first
        if not (0 <= row < height and 0 <= column < width) or mask[row * width + column]:
            raise MinewiseError("misplaced-mine", row=row + 1, column=column + 1)
        mask[row * width + column] = 1
    return Layout(width, height, bytes(mask))


def from_bits(width: int, height: int, bits: int, length: int) -> Layout:
    """From the top of a number of `length` bits: the cells in reading order, 1 for a mine."""
    cells = f"{bits:0{length}b}"[: Size(width, height).cells]
    return Layout(width, height, cells.encode().translate(_TO_MASK))


def to_bits(layout: Layout, word: int) -> list[int]:
    """The cells in reading order, `word` to a number, with zeros to fill the last."""
    bits = layout.mask.translate(_TO_BITS)
    return [int(bits[at : at + word].ljust(word, b"0"), 2) for at in range(0, len(bits), word)]


def check_count(layout: Layout, stated: int) -> None:
    if stated != layout.mines:
        raise MinewiseError("mines-disagree", stated=stated, found=layout.mines)
