"""The technique and the pattern of a certain cell.

A cell's technique is the weakest method that settles it when applied again and again, with no cell
being opened. Flags are not trusted, so the mines that a proof leans on count towards it. The
solver's own propagation finds the technique. The pattern needs the proof itself, which is slower.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, get_args

from minewise.engine import Cell, Position
from minewise.hints.chain import ProofChain
from minewise.hints.proofs import Pattern, Proof, pairs, pattern, singles
from minewise.hints.prover import Prover
from minewise.solver.analysis import Analysis, analyze, load_solver, symbols_of
from minewise.solver.constants import Technique as Technique
from minewise.solver.pool import release
from minewise.solver.solver import Solver

TECHNIQUES: tuple[Technique, ...] = get_args(Technique)
PATTERNS = ("1-1", "1-2", "1-2-1", "1-2-2-1", "reduction")


class Argument(NamedTuple):
    """The chain of proofs that settles one cell, as a lesson about that cell shows it."""

    proofs: tuple[Proof, ...]
    main: Proof
    """The hardest of them."""
    named: Pattern | None
    """The pattern of the main proof, if players have a name for it."""

    @property
    def pattern(self) -> str | None:
        """One of `PATTERNS`, or None."""
        return self.named.theme if self.named else None

    @property
    def numbers(self) -> tuple[Cell, ...]:
        """The open cells whose numbers it reads, in the order of its proofs."""
        return tuple(dict.fromkeys(clue.cell for proof in self.proofs for clue in proof.clues))

    @property
    def main_numbers(self) -> tuple[Cell, ...]:
        """The open cells whose numbers spell its pattern, or else make its main proof."""
        return tuple(sorted(clue.cell for clue in (self.named or self.main).clues))


def technique_of(position: Position, cell: Cell) -> Technique | None:
    """Return the weakest technique that settles a hidden cell, or None if none does.

    The position must be possible. Raises `MinewiseError` if the cell is not on the board.
    """
    return techniques_of(position, [cell]).get(cell)


def hardest_technique(position: Position, cells: Iterable[Cell]) -> Technique | None:
    """Return the weakest technique that settles all of these cells, as `technique_of` does one."""
    cells = set(cells)
    found = techniques_of(position, cells)
    return max(found.values(), key=TECHNIQUES.index) if found.keys() == cells and cells else None


def techniques_of(
    position: Position, cells: Iterable[Cell], up_to: Technique = "mine-count"
) -> dict[Cell, Technique]:
    """Return what `technique_of` does for each of these cells, leaving out those that have none.

    No technique that is harder than `up_to` is tried.
    """
    waiting = {cell for cell in cells if position[cell] in ".F"}
    solver = load_solver(position, symbols_of(position))
    found: dict[Cell, Technique] = {}
    for technique, settled in zip(TECHNIQUES, _stages(solver, waiting), strict=True):
        found |= dict.fromkeys(settled - found.keys(), technique)
        if len(found) == len(waiting) or technique == up_to:
            break
    release(solver)
    return found


def _stages(solver: Solver, cells: set[Cell]) -> Iterator[set[Cell]]:
    """Yield those of the cells that each technique settles in turn, working only when asked."""
    clues = solver.clues
    clues.enqueue_all()
    for use_pairs in (False, True):
        yield {cell for cell in cells if clues.settles(clues.index(*cell), use_pairs)}
    for use_count in (False, True):
        if solver.solve(use_count):
            odds = solver.odds()
            yield {cell for cell in cells if odds[cell[0] * clues.width + cell[1]] in (0.0, 1.0)}
        else:
            yield set()


def pattern_of(position: Position, cell: Cell) -> str | None:
    """Return the one of `PATTERNS` that settles a cell, or None if it needs none of them.

    Raises `MinewiseError` if the position is impossible or the cell is not on the board.
    """
    if technique_of(position, cell) != "two-numbers":
        return None
    argument = argument_for(analyze(position), cell)
    return argument.pattern if argument else None


def argument_for(analysis: Analysis, cell: Cell) -> Argument | None:
    """Return the argument for a certain cell, or None if it is past the solver's budget."""
    chain = ProofChain(Prover(analysis, near=cell), flagged=())
    last = chain.prove(cell)
    if last is None:
        return None
    main = chain.hardest(last)
    return Argument((*chain.premises(last), last), main, chain.patterns.get(main))


def needs_pattern(position: Position, name: str) -> bool:
    """Return whether single numbers and all other pairs prove no cell safe without this pattern."""
    prover = Prover(analyze(position))

    def is_other(proof: Proof) -> bool:
        named = pattern(proof, prover.clues)
        return named is None or named.theme != name

    while proofs := list(singles(prover.clues)) or list(filter(is_other, pairs(prover.clues))):
        if any(proof.safe for proof in proofs):
            return False
        prover.learn(mine for proof in proofs for mine in proof.mines)
    return True


def without_flags(position: Position) -> Position:
    """Return the position with its flags taken off. Raises `MinewiseError` if it is not one."""
    if b"F" not in symbols_of(position):
        return position
    return Position.unchecked(tuple(row.replace("F", ".") for row in position.rows), position.mines)
