"""The first cell to open."""

from minewise.bot.mind import Guess, Mind
from minewise.engine import Rules, Size
from minewise.engine.dealing import free_cells

_MOST_CELLS_SEARCHED = 420  # Even one mine makes more than 400 layouts of a larger board.
_LONG_SIDE = 20


def first_guess(mind: Mind, size: Size, rules: Rules) -> Guess:
    if size.cells <= _MOST_CELLS_SEARCHED and (exact := _searched(mind, size, rules)):
        return exact
    if rules.first_move != "area":
        return Guess((0, 0), "first")  # A corner is likeliest to show a zero.
    # Near a corner, an opening settles the cells that are hardest to reach later.
    inset = 3 if max(size.width, size.height) >= _LONG_SIDE else 2
    return Guess((min(inset, (size.height - 1) // 2), min(inset, (size.width - 1) // 2)), "first")


def _searched(mind: Mind, size: Size, rules: Rules) -> Guess | None:
    """The best of all the first moves, if each leaves few enough layouts to be searched."""
    assert size.mines is not None
    guesses = []
    for row in range((size.height + 1) // 2):  # The other quarters are its mirror images.
        for column in range((size.width + 1) // 2):
            symbols = bytearray(b"." * size.cells)
            is_area = rules.first_move == "area" and len(free_cells(size, (row, column))) > 1
            if is_area:
                symbols[row * size.width + column] = ord("0")
            mind.take_up(bytes(symbols), size.width, size.mines, None if is_area else (row, column))
            if (chance := mind.exact_chance()) is None:
                return None
            if rules.first_move == "unprotected":
                chance *= 1 - size.mines / size.cells
            guesses.append(Guess((row, column), "endgame", chance))
    return max(guesses, key=lambda guess: guess.win_chance or 0)
