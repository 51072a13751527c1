"""MBF, a board alone: as bytes, or as those bytes typed in hexadecimal."""

import re
import struct

from minewise.engine import Layout
from minewise.engine.decoding import decode, plain
from minewise.engine.size import check_sides
from minewise.formats import boards
from minewise.formats.cursor import Cursor, cut_short

_LONGEST_HEX = 1_000_000  # The fullest board, generously spaced.
_SPACING = re.compile(r"0[xX]|[\s,;\"']|```")
_HEX = re.compile(r"[0-9a-fA-F]+")


def hex_digits(text: str) -> str | None:
    digits = _SPACING.sub("", plain(text)) if len(text) <= _LONGEST_HEX else ""
    return digits if _HEX.fullmatch(digits) else None


def read(data: bytes) -> Layout:
    is_binary = len(data) == 4 + 2 * int.from_bytes(data[2:4])
    if not is_binary and (digits := hex_digits(decode(data))):
        if len(digits) % 2:
            raise cut_short("MBF")
        data = bytes.fromhex(digits)
    cursor = Cursor(data, "MBF")
    width, height, mines = cursor.fields("BBH")
    places = cursor.pairs(mines)
    if cursor.left:
        raise cursor.garbled()
    return boards.from_places(width, height, places)


def write(layout: Layout) -> bytes:
    check_sides(layout.width, layout.height, boards.LONGEST_SIDE)
    places = (bytes([column, row]) for row, column in sorted(layout.mine_cells))
    return struct.pack(">BBH", layout.width, layout.height, layout.mines) + b"".join(places)
