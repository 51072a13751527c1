"""Gives each move of a game its risk and its verdict."""

from collections.abc import Sequence
from typing import NamedTuple

from minewise import bot
from minewise.days import Daily
from minewise.engine import Cell, Position, Record
from minewise.reviews.steps import Verdict
from minewise.reviews.unavoidable import forced_positions
from minewise.solver.analysis import Analysis, analyze
from minewise.solver.assumptions import assume, with_numbers_near

JUDGE_VERSION = 2
"""Increase this with any change that can alter a verdict, as new weights for the bot can. Stored
games are then judged again."""

# A forced guess may be this much riskier than the safest cell, and still be a best guess.
_TOLERANCE = 0.02 + 1e-9
# While a position is past the solver's budget, only the numbers within this distance of a move are
# read.
_NEARBY = 3
_AVOIDABLE = ("needless-guess", "worse-guess")


class Judgement(NamedTuple):
    """The judgement of one move. `Step` describes the fields."""

    cell: Cell
    risk: float
    verdict: Verdict
    least_risk: float
    exact: bool = True
    cost: float | None = None


class Judge:
    """Judges the moves of one game, which it must be given in order.

    It remembers the cells that were proved safe, so most moves need no solve.
    """

    def __init__(self, record: Record) -> None:
        self._record = record
        self._safe: frozenset[Cell] = frozenset()
        self._start = record.layout and record.layout.start
        self._skip = self._next_skip = 0

    def first(self, position: Position, cell: Cell, *, claim: bool, exploded: bool) -> Judgement:
        """Return the judgement of the game's first move. `claim` says that it claimed a mine."""
        cells = position.width * position.height
        protected = protects_first_move(self._record) and not exploded
        risk = 0.0 if protected or cell == self._start else position.mines / cells
        risk = 1 - risk if claim else risk
        return Judgement(cell, risk, "first", risk)

    def opening(self, position: Position, cells: Sequence[Cell], *, exploded: bool) -> Judgement:
        """Return the judgement of a click or a chord, by the riskiest cell that it opened."""
        if self._safe.issuperset(cells):
            return Judgement(cells[0], 0.0, "proven", 0.0)
        analysis, exact = self._analyze(position, cells[0], in_full=exploded)
        risks = {cell: analysis.probability(*cell) for cell in cells if cell != self._start}
        cell = max(risks, key=risks.__getitem__, default=cells[0])
        judgement = _judge_risk(analysis, cell, risks.get(cell, 0.0), exact)
        if judgement.verdict == "worse-guess" and self._is_excused(position, cell):
            return judgement._replace(verdict="best-guess")
        # A chord that opens two uncertain cells is not excused just because one of them was
        # unavoidable.
        uncertain = [cell for cell, risk in risks.items() if risk > 0]
        if len(uncertain) == 1:
            judgement = self._excuse_unavoidable(judgement, analysis)
        if judgement.verdict not in _AVOIDABLE:
            return judgement
        if not self._record.mine_loses:
            return judgement._replace(cost=0.0)
        return _priced(judgement, _risk_of_opening(analysis, uncertain))

    def claim(self, position: Position, cell: Cell, *, exploded: bool) -> Judgement:
        """Return the judgement of a claim that this cell is a mine."""
        analysis, exact = self._analyze(position, cell, in_full=exploded)
        risk = 0.0 if cell in analysis.mines else max(1 - analysis.probability(*cell), 2.0**-53)
        judgement = _judge_risk(analysis, cell, risk, exact)
        judgement = self._excuse_unavoidable(judgement, analysis, claim=True)
        return _priced(judgement, risk) if judgement.verdict in _AVOIDABLE else judgement

    def _excuse_unavoidable(
        self, judgement: Judgement, analysis: Analysis, *, claim: bool = False
    ) -> Judgement:
        """Upgrade a faulted guess if best play must make it later anyway, at the same risk.

        A fair board is the exception, because there a guess is free once it is forced.
        """
        if judgement.verdict not in _AVOIDABLE or self._record.setup.boards == "fair":
            return judgement
        for position in forced_positions(analysis, judgement.cell):
            if claim:  # The bot only opens cells, so a claim is measured by its risk alone.
                later = _judge_risk(analyze(position), judgement.cell, judgement.risk, exact=True)
                is_sound = later.verdict == "best-guess"
            else:
                is_sound = bot.judge(position, "unprotected").is_as_good(judgement.cell)
            if is_sound:
                return judgement._replace(verdict="best-guess")
        return judgement

    def _is_excused(self, position: Position, cell: Cell) -> bool:
        """Return whether a forced guess was sound, although a safer cell was available."""
        setup = self._record.setup
        # On a fair board no forced guess can lose.
        return setup.boards == "fair" or bot.judge(position, setup.rules).is_as_good(cell)

    def _analyze(self, position: Position, cell: Cell, *, in_full: bool) -> tuple[Analysis, bool]:
        """Return an analysis that covers the cell, and whether it is exact.

        A solve that runs out of budget is slow, and the next one will probably run out too. So it
        backs off exponentially: after each failure, more moves are judged by their nearby numbers
        alone, unless `in_full` is true.
        """
        if self._skip and not in_full:
            self._skip -= 1
            return analyze(with_numbers_near(position, cell, _NEARBY)), False
        analysis = analyze(position)
        self._safe = analysis.safe
        self._skip = self._next_skip = 0 if analysis.exact else 2 * self._next_skip + 1
        return analysis, analysis.exact


def marked_start(record: Record) -> Cell | None:
    """Return the safe cell that the player was shown before the first move, if any."""
    return record.layout.start if record.layout and _is_fixed(record) else None


def protects_first_move(record: Record) -> bool:
    """Return whether the first move was safe wherever it was made."""
    return record.setup.rules.first_move != "unprotected" and not _is_fixed(record)


def _is_fixed(record: Record) -> bool:
    """Return whether the layout existed before the first move.

    Such a layout is played as it is, so the rules cannot protect that move.
    """
    return record.known_layout or record.is_race or Daily.of(record.id) is not None


def _judge_risk(analysis: Analysis, cell: Cell, risk: float, exact: bool) -> Judgement:
    if risk == 0:
        return Judgement(cell, 0.0, "proven", 0.0)
    if not exact and risk < 1:  # The player may have seen a proof that we could not reach.
        return Judgement(cell, risk, "best-guess", risk, exact=False)
    safest = next(iter(analysis.safe or analysis.safest), cell)
    least = min(analysis.probability(*safest), risk)
    if risk == 1:
        return Judgement(cell, risk, "blunder", least)
    if analysis.safe:
        return Judgement(cell, risk, "needless-guess", least)
    is_worse = risk - least > _TOLERANCE
    return Judgement(cell, risk, "worse-guess" if is_worse else "best-guess", least)


def _priced(judgement: Judgement, risk: float) -> Judgement:
    """Return an avoidable guess with its cost, given the risk of the whole move."""
    return judgement._replace(cost=risk - judgement.least_risk) if risk < 1 else judgement


def _risk_of_opening(analysis: Analysis, cells: Sequence[Cell]) -> float:
    """Return the probability that at least one of these cells is a mine."""
    risk = analysis.probability(*cells[0])
    if risk == 1 or len(cells) == 1:
        return risk
    rest = _risk_of_opening(analyze(assume(analysis.position, cells[:1], "S")), cells[1:])
    return 1.0 if rest == 1 else risk + (1 - risk) * rest
