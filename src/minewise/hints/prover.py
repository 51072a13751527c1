"""Finds the simplest proofs in a position.

It tries single clues, then pairs, then sets of clues, and last the total number of mines. For the
last two, the solver says which cells are certain. The prover then assumes the opposite for one of
them, and shrinks the clues to a minimal set that is still unsatisfiable.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import nsmallest
from math import dist

from minewise.engine import Cell
from minewise.hints.proofs import Clue, Proof, distance, pairs, singles
from minewise.solver.analysis import Analysis, load_solver, symbols_of
from minewise.solver.pool import release

_SIDES = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]
_SIDES_BY_MASK = [[s for bit, s in enumerate(_SIDES) if mask >> bit & 1] for mask in range(256)]
_WITHOUT_NUMBERS = bytes.maketrans(b"012345678", b"S" * 9)

# In looking for the shortest proof, this many safe cells are tried, and this many mines.
_CELLS_TRIED = 6
# A proof by the count can rest on every clue, so with more clues than this only one cell is tried.
_MANY_CLUES = 60
# This is the number of cells on the largest playable board, so only analysed positions can pass it.
_MAX_CLUES_NEAR = 10_000


class Prover:
    """Proves cells in an analysed position, given the cells that it has been told of."""

    def __init__(self, analysis: Analysis, near: Cell | None = None) -> None:
        """If `near` is given and there are very many clues, only those nearest to it are read."""
        self.analysis = analysis
        self._position = position = analysis.position
        symbols = symbols_of(position)
        self._without_numbers = bytearray(symbols.translate(_WITHOUT_NUMBERS))
        solver = load_solver(position, symbols)
        listed = solver.clues.as_tuples()
        release(solver)
        self.is_partial = False
        """Whether clues were left out. It then finds only proofs from one or two numbers."""
        if near and len(listed) > _MAX_CLUES_NEAR:
            self.is_partial = True
            listed = sorted(nsmallest(_MAX_CLUES_NEAR, listed, lambda one: dist(one[:2], near)))
        self.clues: dict[Cell, Clue] = {}
        for row, column, need, sides in listed:
            cell, number = (row, column), int(position.rows[row][column])
            hidden = [(row + down, column + across) for down, across in _SIDES_BY_MASK[sides]]
            self.clues[cell] = Clue(cell, number, need, frozenset(hidden))
        self.known: set[Cell] = set()
        """The mines that it has been told to take as known."""

    def learn(self, mines: Iterable[Cell], safe: Iterable[Cell] = ()) -> None:
        """Take these mines and safe cells as known, and remove them from the clues around them."""
        mines, safe = frozenset(mines), frozenset(safe)
        if not (settled := mines | safe):
            return
        self.known |= mines
        for cell in settled:
            self._without_numbers[self._index(cell)] = ord("*" if cell in mines else "S")
        for clue in [one for one in self.clues.values() if not one.hidden.isdisjoint(settled)]:
            if clue.hidden <= settled:
                del self.clues[clue.cell]
            else:
                self.clues[clue.cell] = clue.given(mines, safe)

    def simplest(self, near: Cell | None = None) -> Iterator[Proof]:
        """Yield proofs of the simplest kind that the position has, which may be none.

        Of the harder kinds it yields one: the shortest that it finds, and then the nearest.
        """
        analysis = self.analysis
        if analysis.exact and not analysis.safe and analysis.mines <= self.known:
            return
        for proofs in (singles(self.clues), pairs(self.clues)):
            if first := next(proofs, None):
                yield first
                yield from proofs
                return
        # The harder kinds take many solves, and past the solver's budget each of those would be
        # slow.
        if self.is_partial or not analysis.exact:
            return
        safe, mines = analysis.safe, analysis.mines - self.known
        yield from self._from_sets(near) or self._shortest(safe, mines, near, use_count=True)

    def prove(self, cell: Cell) -> Proof | None:
        """Return a proof of this certain cell from a set of clues, with the count if it needs it.

        Returns None if the position is past the solver's budget.
        """
        if self.is_partial or not self.analysis.exact:
            return None
        is_mine = cell in self.analysis.mines
        needs_count, _, _ = self._assume(cell, not is_mine, self.clues.values(), use_count=False)
        return self._prove(cell, is_mine, needs_count)

    def layout_with_mine(self, cell: Cell, others: Iterable[Cell]) -> list[Cell]:
        """Return which of `others` are mines in one layout that has a mine in this cell.

        The cell must not be certainly safe, and the analysis must be exact.
        """
        symbols, mines = bytearray(symbols_of(self._position)), []
        symbols[self._index(cell)] = ord("*")
        for other in others:
            symbols[self._index(other)] = ord("S")
            solver = load_solver(self._position, bytes(symbols))
            if not solver.solve(True):
                symbols[self._index(other)] = ord("*")
                mines.append(other)
            release(solver)
        return mines

    def _from_sets(self, near: Cell | None) -> list[Proof]:
        symbols = self._symbols(self.clues.values())
        solver = load_solver(self._position, symbols)
        solver.solve(False)
        local = Analysis(self._position, solver, symbols)
        release(solver)
        return self._shortest(local.safe, local.mines, near, use_count=False)

    def _shortest(
        self, safe: frozenset[Cell], mines: frozenset[Cell], near: Cell | None, *, use_count: bool
    ) -> list[Proof]:
        tried = 1 if use_count and len(self.clues) > _MANY_CLUES else _CELLS_TRIED
        proofs = [
            self._prove(cell, is_mine, use_count)
            for cells, is_mine in ((safe, False), (mines, True))
            for cell in _sample(cells, tried, near)
        ]

        def cost(proof: Proof) -> tuple[int, bool, float]:
            return len(proof.clues), not proof.safe, distance(proof.safe or proof.mines, near)

        return [min(proofs, key=cost)] if proofs else []

    def _prove(self, cell: Cell, is_mine: bool, use_count: bool) -> Proof:
        def suffices(clues: Sequence[Clue]) -> bool:
            return not self._assume(cell, not is_mine, clues, use_count)[0]

        def remoteness(clue: Clue) -> tuple[bool, int]:
            apart = (clue.cell[0] - cell[0]) ** 2 + (clue.cell[1] - cell[1]) ** 2
            return cell not in clue.hidden, apart

        clues = tuple(
            sorted(_minimal_subset(sorted(self.clues.values(), key=remoteness), suffices))
        )
        mines, safe = (frozenset([cell] if is_mine == kind else []) for kind in (True, False))
        if not use_count:
            return Proof("set", clues, mines, safe)
        known = self._without_numbers.count(b"*")
        _, fewest, most = self._assume(cell, not is_mine, clues, use_count)
        left = self._position.mines - known
        return Proof("count", clues, mines, safe, left, (fewest - known, most - known))

    def _assume(
        self, cell: Cell, is_mine: bool, clues: Iterable[Clue], use_count: bool
    ) -> tuple[bool, int, int]:
        """Return whether the assumption can hold under these clues alone.

        Also returns the fewest and the most mines that they then allow on the board.
        """
        symbols = bytearray(self._symbols(clues))
        symbols[self._index(cell)] = ord("*" if is_mine else "S")
        solver = load_solver(self._position, bytes(symbols))
        possible = solver.solve(use_count)
        settled = self._position.mines - solver.clues.mines_left
        result = possible, settled + solver.fewest, settled + solver.most
        release(solver)
        return result

    def _symbols(self, clues: Iterable[Clue]) -> bytes:
        symbols, width = self._without_numbers.copy(), self._position.width
        for (row, column), number, _, _ in clues:
            symbols[row * width + column] = ord("0") + number
        return bytes(symbols)

    def _index(self, cell: Cell) -> int:
        return cell[0] * self._position.width + cell[1]


def _minimal_subset(clues: list[Clue], suffices: Callable[[Sequence[Clue]], bool]) -> list[Clue]:
    """Return a subset of the clues that suffices, and from which none can be dropped.

    The later clues are the first to go.
    """
    enough = 4
    while enough < len(clues) and not suffices(clues[:enough]):
        enough *= 2
    kept = clues[:enough]
    # When few clues are needed, dropping a whole run at a time saves most of the solves.
    run = max(len(kept) // 2, 1)
    while run:
        for end in range(len(kept), 0, -run):
            fewer = kept[: max(end - run, 0)] + kept[end:]
            if suffices(fewer):
                kept = fewer
        run //= 2
    return kept


def _sample(cells: frozenset[Cell], most: int, near: Cell | None) -> list[Cell]:
    """Return at most `most` of the cells, evenly spaced, and beginning with the nearest."""
    ordered = sorted(cells, key=lambda cell: (distance([cell], near), cell))
    return ordered[:: -(-len(ordered) // most) or 1]
