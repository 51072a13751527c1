"""Board sizes: the named ones, and the limits on custom ones."""

import re
import unicodedata
from dataclasses import dataclass

from minewise.errors import MinewiseError, quoted, whole_number

LONGEST_SIDE = 1000

_WRITTEN = re.compile(r"(\d{1,9}) ?[x×] ?(\d{1,9})(?: ?[/x×] ?(\d{1,9}))?")


@dataclass(frozen=True)
class Size:
    """`mines` is None where the rule set is left to choose."""

    width: int
    height: int
    mines: int | None = None

    def __post_init__(self) -> None:
        check_sides(whole_number(self.width, "width"), whole_number(self.height, "height"))
        if self.mines is not None and not 1 <= whole_number(self.mines, "mines") < self.cells:
            raise MinewiseError(
                "mine-count",
                width=self.width,
                height=self.height,
                mines=self.mines,
                most=self.cells - 1,
            )

    @classmethod
    def parse(cls, text: "str | Size") -> "Size":
        """Read a name, `WIDTHxHEIGHT/MINES` or `WIDTHxHEIGHT`."""
        if isinstance(text, Size):
            return text
        if isinstance(text, str):
            plain = " ".join(unicodedata.normalize("NFKC", text).lower().split())
            if plain in SIZES:
                return SIZES[plain]
            if numbers := size_numbers(plain):
                return cls(*numbers)
        raise MinewiseError("unknown-size", value=quoted(text), choices=", ".join(SIZES))

    @property
    def cells(self) -> int:
        return self.width * self.height

    def __str__(self) -> str:
        sides = f"{self.width}x{self.height}"
        return sides if self.mines is None else f"{sides}/{self.mines}"


def size_numbers(text: str) -> tuple[int, int, int | None] | None:
    """Width, height and mines, unchecked, if the text is a size in figures."""
    match = _WRITTEN.fullmatch(text.lower())
    if not match:
        return None
    return int(match[1]), int(match[2]), int(match[3]) if match[3] else None


def check_sides(width: int, height: int, longest: int = LONGEST_SIDE) -> None:
    if width < 1 or height < 1 or width * height < 2:
        raise MinewiseError("board-too-small", width=width, height=height)
    if width > longest or height > longest:
        raise MinewiseError("board-too-large", width=width, height=height, longest=longest)


SIZES = {
    "beginner": Size(9, 9, 10),
    "beginner-8": Size(8, 8, 10),
    "intermediate": Size(16, 16, 40),
    "expert": Size(30, 16, 99),
}
