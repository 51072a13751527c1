"""What is known of each cell, and what one or two numbers add to that."""

from minewise.solver.constants import BLANK, DOT, FLAG, HIDDEN, MINE, NUMBER, SAFE, STAR, ZERO
from minewise.solver.memory import Memory

_FOR_PAIRS = 1
_FOR_SWEEP = 2


def padded_size(width: int, height: int) -> int:
    """With a margin, so that looking two cells away needs no bounds check."""
    return (width + 2) * (height + 4) + 4


class Clues:
    """A clue is a number that still has hidden neighbours. Cells go by their padded index."""

    def __init__(self, room: int) -> None:
        self._memory = memory = Memory()
        self.state = memory.ints(room)
        self.need = memory.ints(room)  # Of a number: its mines that are not yet known.
        self.left = memory.ints(room)  # Of a number: its hidden neighbours.
        self.steps = memory.ints(8)
        # Stacks of work. A number is on `_decided` once, and again for each neighbour settled.
        self._decided = memory.ints(10 * room)
        self._unpaired = memory.ints(room)
        self._unswept = memory.ints(room)
        self._waiting = memory.ints(room)
        self.proved = memory.ints(room)  # Safe cells, for whoever can open them.
        # For each place in a 5 by 5 block: its step from the centre, and a bit for each of the
        # centre's neighbours that touches it.
        self.far_steps = memory.ints(25)
        self.touching = memory.ints(25)
        for place in range(25):
            for side in range(8):
                near = side + (side >= 4)
                down, across = near // 3 - place // 5 + 1, near % 3 - place % 5 + 1
                if -1 <= down <= 1 and -1 <= across <= 1:
                    self.touching[place] |= 1 << side

    def clear(self, width: int, height: int, mines: int) -> None:
        """Start again with every cell hidden."""
        self.width, self.height, self.stride = width, height, width + 2
        self.size = padded_size(width, height)
        self.hidden, self.mines_left = width * height, mines
        self.unmet = 0  # A number that cannot be met, once one is found.
        self._decided_count = self._unpaired_count = self._unswept_count = self.proved_count = 0
        for side in range(8):
            near = side + (side >= 4)
            self.steps[side] = (near // 3 - 1) * self.stride + near % 3 - 1
        for place in range(25):
            self.far_steps[place] = (place // 5 - 2) * self.stride + place % 5 - 2
        state, waiting = self.state, self._waiting
        for cell in range(self.size):
            state[cell] = BLANK
            waiting[cell] = 0
        for row in range(height):
            first = self.index(row, 0)
            for cell in range(first, first + width):
                state[cell] = HIDDEN

    def load(self, symbols: bytes, width: int, height: int, mines: int) -> None:
        """Read position text with no line ends. Any other symbol is a number left unused."""
        self.clear(width, height, mines)
        state, need, numbers = self.state, self.need, self.proved
        count = known = hidden = 0
        for row in range(height):
            cell = self.index(row, 0)
            for at in range(row * width, (row + 1) * width):
                symbol = symbols[at]
                if symbol in (DOT, FLAG):
                    hidden += 1
                elif symbol == STAR:
                    state[cell] = MINE
                    known += 1
                elif ZERO <= symbol <= ZERO + 8:
                    state[cell] = NUMBER
                    need[cell] = symbol - ZERO
                    numbers[count] = cell
                    count += 1
                else:
                    state[cell] = BLANK
                cell += 1
        self.hidden, self.mines_left = hidden, mines - known
        for at in range(count):
            self.show(numbers[at], need[numbers[at]])

    def copy(self, other: "Clues") -> None:
        """Take over what is known in a board of the same shape, which has no work waiting."""
        self.hidden, self.mines_left, self.unmet = other.hidden, other.mines_left, 0
        self._decided_count = self.proved_count = 0
        state, need, left = self.state, self.need, self.left
        for cell in range(other.size):
            state[cell] = other.state[cell]
        for cell in range(other.size):
            need[cell] = other.need[cell]
        for cell in range(other.size):
            left[cell] = other.left[cell]
        self.size = other.size

    def listed(self) -> list[tuple[int, int, int, int]]:
        """Each clue's row, column and need, and a bit for each of its hidden neighbours."""
        found = []
        for row in range(self.height):
            for column in range(self.width):
                cell = self.index(row, column)
                if self.is_clue(cell):
                    found.append((row, column, self.need[cell], self.hidden_sides(cell)))
        return found

    def index(self, row: int, column: int) -> int:
        return (row + 2) * self.stride + column + 2

    def place(self, cell: int) -> tuple[int, int]:
        """The row and column of an index."""
        return (cell - 2) // self.stride - 2, (cell - 2) % self.stride

    def is_clue(self, cell: int) -> bool:
        return self.state[cell] == NUMBER and self.left[cell] > 0

    def around(self, cell: int) -> int:
        """The sum of the states of a cell's neighbours."""
        state, above, below = self.state, cell - self.stride, cell + self.stride
        total = state[above - 1] + state[above] + state[above + 1] + state[cell - 1]
        return total + state[cell + 1] + state[below - 1] + state[below] + state[below + 1]

    def show(self, cell: int, number: int) -> None:
        """Learn the number of a cell that is no longer hidden."""
        around = self.around(cell)
        self.state[cell] = NUMBER
        self.left[cell] = around & 15
        self.need[cell] = number - (around >> 4 & 15)
        self.review(cell)

    def settle(self, cell: int, is_mine: bool) -> None:
        """Learn what a hidden cell is."""
        self.hidden -= 1
        if is_mine:
            self.state[cell] = MINE
            self.mines_left -= 1
        else:
            self.state[cell] = SAFE
            self.proved[self.proved_count] = cell
            self.proved_count += 1
        for side in range(8):
            near = cell + self.steps[side]
            if self.state[near] == NUMBER:
                self.left[near] -= 1
                self.need[near] -= is_mine
                self.review(near)

    def review(self, cell: int) -> None:
        """Put a number that has changed in line for whatever can use it."""
        need, left = self.need[cell], self.left[cell]
        if need < 0 or need > left:
            self.unmet = cell
        elif left == 0:
            return
        elif need == 0 or need == left:
            self._decided[self._decided_count] = cell
            self._decided_count += 1
        else:
            if not self._waiting[cell] & _FOR_PAIRS:
                self._unpaired[self._unpaired_count] = cell
                self._unpaired_count += 1
            if not self._waiting[cell] & _FOR_SWEEP:
                self._unswept[self._unswept_count] = cell
                self._unswept_count += 1
            self._waiting[cell] = _FOR_PAIRS | _FOR_SWEEP

    def settle_singles(self) -> None:
        """Settle all that numbers decide one at a time."""
        while self._decided_count and not self.unmet:
            self._decided_count -= 1
            cell = self._decided[self._decided_count]
            if self.left[cell]:
                self._settle_sides(cell, 255, self.need[cell] > 0)

    def settle_a_pair(self) -> bool:
        """Settle what the first two numbers that decide something do. Singles must be done."""
        while self._unpaired_count:
            one = self._unpaired[self._unpaired_count - 1]
            if self.left[one] and self._settle_with_partner(one):
                return True
            self._unpaired_count -= 1
            self._waiting[one] &= _FOR_SWEEP
        return False

    def next_unswept(self) -> int:
        """A clue that has changed since it was last given out, or 0."""
        while self._unswept_count:
            self._unswept_count -= 1
            cell = self._unswept[self._unswept_count]
            self._waiting[cell] &= _FOR_PAIRS
            if self.left[cell]:
                return cell
        return 0

    def hidden_sides(self, cell: int) -> int:
        sides = 0
        for side in range(8):
            sides |= (self.state[cell + self.steps[side]] & HIDDEN) << side
        return sides

    def _settle_with_partner(self, one: int) -> bool:
        hidden = self.hidden_sides(one)
        for place in range(25):
            other = one + self.far_steps[place]
            sides = hidden & self.touching[place]
            if not sides or other == one or self.state[other] != NUMBER:
                continue
            shared = 0
            while sides:
                sides &= sides - 1
                shared += 1
            only_one, only_other = self.left[one] - shared, self.left[other] - shared
            surplus = self.need[one] - self.need[other]
            # If one needs more than the other by all of its own cells, those are mines, and
            # the shared cells then hold all that the other needs.
            if only_one + only_other and (surplus == only_one or -surplus == only_other):
                self._settle_sides(one, 255 ^ self.touching[place], surplus == only_one)
                self._settle_sides(other, 255 ^ self.touching[24 - place], surplus != only_one)
                return True
        return False

    def _settle_sides(self, cell: int, sides: int, is_mine: bool) -> None:
        for side in range(8):
            near = cell + self.steps[side]
            if sides >> side & 1 and self.state[near] == HIDDEN:
                self.settle(near, is_mine)
