"""Plays a layout by proof alone and, if asked, changes the layout wherever proof runs out."""

from minewise.engine.chance import Chance
from minewise.solver.constants import BLANK, DOT, HIDDEN, MINE, NUMBER, STAR, ZERO
from minewise.solver.core import Core
from minewise.solver.memory import Memory

# While mending, the mine count is tried only this near the end: earlier it costs much, for little.
_ENDGAME_CELLS = 40

# Choosing where to mend. Each changed cell costs this much; being off the wanted mine count
# tips the choice by up to as much again, and so does chance.
_COST_OF_A_CHANGE = 8
_CLUES_COMPARED = 32
_ONE_WILD_CHOICE_IN = 64


class Trial:
    def __init__(self, core: Core, width: int, height: int, row: int, column: int) -> None:
        self._core, self._clues = core, core.clues
        self._width, self._height = width, height
        self._clues.clear(width, height, 0)
        self._row, self._column = row, column
        self._memory = memory = Memory()
        self._mine = memory.ints(self._clues.size)
        self._allowed = memory.ints(self._clues.size)  # The cells that may hold a mine.
        self._allowed_count = self.mines = self._cursor = 0
        self.work = 0  # In cells looked at.

    def keep_free(self, reach: int) -> None:
        """Allow mines in all the cells that are further than `reach` from the start."""
        clues = self._clues
        self._allowed_count = 0
        for row in range(self._height):
            for column in range(self._width):
                if abs(row - self._row) > reach or abs(column - self._column) > reach:
                    self._allowed[self._allowed_count] = clues.index(row, column)
                    self._allowed_count += 1

    def lay(self, mask: bytes) -> None:
        self.mines = 0
        for at in range(self._width * self._height):
            self._mine[self._clues.index(at // self._width, at % self._width)] = mask[at]
            self.mines += mask[at]

    def scatter(self, mines: int, chance: Chance) -> None:
        """Lay mines uniformly, as `Chance.subset` would."""
        mine, allowed = self._mine, self._allowed
        for at in range(self._allowed_count):
            mine[allowed[at]] = 0
        for last in range(self._allowed_count - mines, self._allowed_count):
            pick = allowed[chance.below(last + 1)]
            mine[allowed[last] if mine[pick] else pick] = 1
        self.mines = mines

    def mask(self) -> bytes:
        mask = bytearray(self._width * self._height)
        for at in range(self._width * self._height):
            mask[at] = self._mine[self._clues.index(at // self._width, at % self._width)]
        return bytes(mask)

    def play(self) -> bool:
        """Whether proof alone clears the board. Sets `safe_left` and the `used_` marks."""
        self._begin()
        return self._advance(self._clues.size)

    def guess(self, row: int, column: int) -> bool:
        """Where `play` got stuck, open a hidden cell and go on. False if it is a mine."""
        cell = self._clues.index(row, column)
        if self._mine[cell]:
            return False
        self._clues.settle(cell, False)
        self._advance(self._clues.size)
        return True

    def symbols(self) -> bytes:
        """The position where it is stuck, as text with no line ends."""
        clues, symbols = self._clues, bytearray(self._width * self._height)
        for row in range(self._height):
            for column in range(self._width):
                cell = clues.index(row, column)
                symbol = STAR if clues.state[cell] == MINE else DOT
                if clues.state[cell] == NUMBER:
                    symbol = ZERO + clues.need[cell] + (clues.around(cell) >> 4 & 15)
                symbols[row * self._width + column] = symbol
        return bytes(symbols)

    def mend(self, wanted: int, chance: Chance, most_work: int) -> int:
        """Play to the end, adding or removing mines at each dead end. Returns how many of those.

        A change can spoil an earlier proof, so only a round with none shows that the board is
        good. Changes lean towards `wanted` mines, and are never made up for elsewhere: that is
        what heaps mines in the last corner, and spoils the parts that were already sound.
        """
        self._begin()
        dead_ends = 0
        while not self._advance(_ENDGAME_CELLS):
            dead_ends += 1
            if self.work > most_work:
                break
            if not self._decide_a_clue(wanted, chance):
                self._breach_a_wall(chance)
        return dead_ends

    def flip_one(self, to_mine: bool, chance: Chance) -> None:
        """Add or remove a mine at random."""
        cell = self._allowed[chance.below(self._allowed_count)]
        while self._mine[cell] == to_mine:
            cell = self._allowed[chance.below(self._allowed_count)]
        self._flip(cell)

    def _flip(self, cell: int) -> None:
        self.mines += 1 - 2 * self._mine[cell]
        self._mine[cell] ^= 1

    def _begin(self) -> None:
        self._clues.clear(self._width, self._height, self.mines)
        self._clues.settle(self._clues.index(self._row, self._column), False)
        self.work += self._clues.size
        self.used_pair = self.used_region = self.used_count = False

    def _advance(self, count_from: int) -> bool:
        """Open all that can be proved, always by the simplest means. True if that is all."""
        clues, mine = self._clues, self._mine
        while True:
            while clues.proved_count:
                clues.proved_count -= 1
                cell = clues.proved[clues.proved_count]
                number = 0
                for side in range(8):
                    number += mine[cell + clues.steps[side]]
                clues.show(cell, number)
                clues.settle_singles()
            clues.settle_singles()
            if clues.proved_count:
                continue
            self.safe_left = clues.hidden - clues.mines_left
            if self.safe_left == 0:
                return True
            if clues.settle_a_pair():
                self.used_pair = True
            elif self._core.settle_locally():
                self.used_region = True
            elif clues.hidden <= count_from and self._core.settle_by_count():
                self.used_count = True
            else:
                return False

    def _decide_a_clue(self, wanted: int, chance: Chance) -> bool:
        """Make the hidden cells of some clue all safe or all mines. False if there is no clue."""
        clues = self._clues
        best, fill, lowest = 0, False, 0
        excess = min(max(self.mines - wanted, -_COST_OF_A_CHANGE), _COST_OF_A_CHANGE)
        # Now and then chance alone decides, or two cheap changes could undo each other for ever.
        noise = _COST_OF_A_CHANGE if chance.below(_ONE_WILD_CHOICE_IN) else 1000
        compared = looked_at = 0
        while compared < _CLUES_COMPARED and looked_at < clues.size:
            looked_at += 1
            self._cursor = self._cursor + 1 if self._cursor + 1 < clues.size else 0
            cell = self._cursor
            if not clues.is_clue(cell):
                continue
            compared += 1
            for filling in range(2):
                changes = clues.left[cell] - clues.need[cell] if filling else clues.need[cell]
                cost = _COST_OF_A_CHANGE * changes + (excess if filling else -excess)
                cost += chance.below(noise)
                if not best or cost < lowest:
                    best, fill, lowest = cell, filling == 1, cost
        self.work += looked_at // 16
        for side in range(8 if best else 0):
            cell = best + clues.steps[side]
            if clues.state[cell] == HIDDEN and self._mine[cell] != fill:
                self._change_hidden(cell)
        return best != 0

    def _change_hidden(self, cell: int) -> None:
        clues = self._clues
        self._flip(cell)
        change = 2 * self._mine[cell] - 1
        clues.mines_left += change
        for side in range(8):
            near = cell + clues.steps[side]
            if clues.state[near] == NUMBER:
                clues.need[near] += change
                clues.review(near)

    def _breach_a_wall(self, chance: Chance) -> None:
        """Known mines shut off the rest of the board: take one of them away."""
        clues = self._clues
        chosen = seen = 0
        self.work += clues.size // 16
        for cell in range(clues.size):
            if clues.state[cell] == MINE and clues.around(cell) & 15:
                seen += 1
                if chance.below(seen) == 0:
                    chosen = cell
        self._flip(chosen)
        # Its neighbours lose a mine that they knew of, so what they need stays the same.
        clues.state[chosen] = BLANK
        clues.proved[0], clues.proved_count = chosen, 1
