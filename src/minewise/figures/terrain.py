"""What a layout asks of a player: its openings, and the numbers that no opening uncovers."""

import re
from collections.abc import Iterator, Sequence

from minewise.engine import Layout
from minewise.engine.board import DIGITS, ZERO, Board
from minewise.engine.grid import count_in_blocks


class Terrain:
    """A cell is its index on `board`, and a mask has a byte for each index."""

    def __init__(self, layout: Layout) -> None:
        self.board = Board(layout.width, layout.height)
        self.board.lay(layout)
        self.stride = layout.width + 2
        zeros = self.mask_of(bytes([ZERO]))
        self.openings = list(_groups(zeros, self.board.steps))
        """The zeros of each opening."""
        no_zero_near = count_in_blocks(zeros, self.stride).translate(b"\1".ljust(256, b"\0"))
        lone = int.from_bytes(self.mask_of(DIGITS)) & int.from_bytes(no_zero_near)
        self.lone = lone.to_bytes(len(zeros))
        """The mask of the numbers that touch no zero."""

    @property
    def bbbv(self) -> int:
        return len(self.openings) + self.lone.count(1)

    @property
    def islands(self) -> int:
        return sum(1 for _ in _groups(self.lone, self.board.steps))

    def mask_of(self, truths: bytes) -> bytes:
        return self.board.truth.translate(bytes(code in truths for code in range(256)))


def ones(mask: bytes) -> Iterator[int]:
    return (match.start() for match in re.finditer(b"\1", mask))


def _groups(mask: bytes, steps: Sequence[int]) -> Iterator[list[int]]:
    left = bytearray(mask)
    first = 0
    while (first := left.find(1, first)) >= 0:
        left[first] = 0
        group = [first]
        for index in group:  # It grows as it is read.
            for step in steps:
                if left[index + step]:
                    left[index + step] = 0
                    group.append(index + step)
        yield group
