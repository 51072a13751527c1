"""The one way that a binary file is read: forwards, and never past its end."""

import struct
from collections.abc import Iterator

from minewise.errors import MinewiseError


class Cursor:
    """Integers are big-endian. Running out of bytes is an error that names the format."""

    def __init__(self, data: bytes, format: str, start: int = 0, end: int | None = None) -> None:
        self._data, self._format = data, format
        self._end = len(data) if end is None else end
        self.at = start

    @property
    def left(self) -> int:
        return self._end - self.at

    def take(self, count: int) -> bytes:
        if not 0 <= count <= self.left:
            raise cut_short(self._format)
        self.at += count
        return self._data[self.at - count : self.at]

    def number(self, size: int) -> int:
        return int.from_bytes(self.take(size))

    def fields(self, layout: str) -> tuple[int, ...]:
        """Integers, in the notation of `struct`."""
        layout = f">{layout}"
        return struct.unpack(layout, self.take(struct.calcsize(layout)))

    def pairs(self, count: int) -> Iterator[tuple[int, int]]:
        return struct.iter_unpack("BB", self.take(2 * count))

    def counted(self, size: int = 1) -> bytes:
        """A length of `size` bytes, and then that many."""
        return self.take(self.number(size))

    def until(self, mark: bytes = b"\0") -> bytes:
        """The bytes before `mark`, which is passed too."""
        found = self._data.find(mark, self.at, self._end)
        if found < 0:
            raise cut_short(self._format)
        return self.take(found + len(mark) - self.at)[: -len(mark)]

    def section(self, size: int) -> "Cursor":
        self.take(size)
        return Cursor(self._data, self._format, self.at - size, self.at)

    def garbled(self) -> MinewiseError:
        """The error for when what was just read cannot be right."""
        return MinewiseError("garbled-file", format=self._format, byte=self.at)


def cut_short(format: str) -> MinewiseError:
    return MinewiseError("cut-file", format=format)
