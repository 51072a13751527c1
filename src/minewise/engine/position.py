"""What a player can see, which is all that a front end or a bot is given."""

import re
from dataclasses import dataclass

from minewise.engine.grid import Cell, check_cell, count_in_blocks
from minewise.engine.reading import Grid, read_grid
from minewise.errors import MinewiseError, whole_number

_SYMBOLS = {symbol: symbol for symbol in "012345678.F*"} | dict.fromkeys("?#H", ".")
_IS_KNOWN_MINE = bytes(code == ord("*") for code in range(256))
_COULD_BE_MINE = bytes(code in b".F*" for code in range(256))


@dataclass(frozen=True)
class Position:
    rows: tuple[str, ...]
    """`0` to `8` open, `.` hidden, `F` the player's flag, `*` a mine that is known."""
    mines: int
    """All the mines on the board, known ones included."""

    @classmethod
    def parse(cls, text: str | bytes, mines: int | None = None) -> "Position":
        """Read a position, however saved. A size line in the text can stand in for `mines`."""
        grid = read_grid(text, _SYMBOLS)
        mines = grid.mines if mines is None else whole_number(mines, "mines")
        if mines is None:
            raise MinewiseError("no-mine-count", width=grid.width, height=len(grid.rows))
        if grid.mines not in (None, mines):
            raise MinewiseError("two-mine-counts", stated=grid.mines, given=mines)
        _check_room_for_mines(grid, mines)
        return cls(grid.rows, mines)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def hidden(self) -> list[Cell]:
        """The cells still unknown, in reading order. A flag is an opinion, so flags are too."""
        return [
            (row, column)
            for row, symbols in enumerate(self.rows)
            for column, symbol in enumerate(symbols)
            if symbol in ".F"
        ]

    def __getitem__(self, cell: Cell) -> str:
        row, column = check_cell(*cell, self.width, self.height)
        return self.rows[row][column]

    def __str__(self) -> str:
        return "\n".join(self.rows)


def _check_room_for_mines(grid: Grid, mines: int) -> None:
    """Refuse a number or a total that cannot be met even when taken on its own."""
    cells = "".join(grid.rows).encode()
    known, possible = cells.translate(_IS_KNOWN_MINE), cells.translate(_COULD_BE_MINE)
    least, most = count_in_blocks(known, grid.width), count_in_blocks(possible, grid.width)
    for clue in re.finditer(rb"\d", cells):
        at, number = clue.start(), int(clue[0])
        if not least[at] <= number <= most[at]:
            row, column = divmod(at, grid.width)
            raise MinewiseError(
                "impossible-number",
                number=number,
                line=grid.lines[row],
                row=row + 1,
                column=column + 1,
                least=least[at],
                most=most[at],
            )
    if not known.count(1) <= mines <= possible.count(1):
        raise MinewiseError(
            "impossible-total", mines=mines, least=known.count(1), most=possible.count(1)
        )
