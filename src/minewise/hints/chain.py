"""Chains proofs by forward chaining, the simplest first, and finds those that a result rests on."""

from collections.abc import Iterable

from minewise.engine import Cell
from minewise.engine.grid import block
from minewise.hints.proofs import Pattern, Proof, distance, pairs, pattern, singles
from minewise.hints.prover import Prover

# Dropping needless proofs takes quadratic time, and a chain longer than this is not shown anyway.
_MAX_PRUNED = 16
_KINDS = ("single", "pair", "set", "count")


class ProofChain:
    """Settles cells one proof after another, and records the proof of each."""

    def __init__(self, prover: Prover, flagged: Iterable[Cell]) -> None:
        """`flagged` are the mines to take as known, without a proof."""
        self.prover, self._position = prover, prover.analysis.position
        self.flagged = frozenset(flagged)
        prover.learn(self.flagged)
        self._reasons: dict[Cell, Proof] = {}
        self._order: dict[Proof, int] = {}
        self._used: dict[Proof, list[Cell]] = {}
        self.patterns: dict[Proof, Pattern | None] = {}
        """The pattern, if any, of each proof from a pair."""

    def prove_safe_cell(self, wrong_flags: list[Cell], near: Cell | None) -> Proof | None:
        """Prove mines until a safe cell follows, and return its proof, or None if none does.

        It prefers a cell under a wrong flag, then the shortest chain, and then the nearest cell.
        """

        def cost(end: Proof) -> tuple[bool, int, float]:
            apart = distance(end.safe, near)
            return end.safe.isdisjoint(wrong_flags), len(self.premises(end)), apart

        while proofs := self._record(list(self.prover.simplest(near))):
            if endings := [proof for proof in proofs if proof.safe]:
                return min(endings, key=cost)
            self._learn(proofs)
        return None

    def prove_mine(self, near: Cell | None) -> Proof | None:
        """Return the simplest proof in a position with no safe cell, or None if it has none."""
        proofs = self._record(list(self.prover.simplest(near)))
        return min(proofs, key=lambda proof: distance(proof.mines, near), default=None)

    def prove(self, cell: Cell) -> Proof | None:
        """Return a proof of this certain cell, or None if it is past the solver's budget.

        Pairs are used only while single clues settle nothing, and the harder kinds only once pairs
        settle nothing either. It prefers the shortest chain, and then a pattern that players know.
        """

        def cost(end: Proof) -> tuple[int, bool, bool]:
            named = self.patterns.get(end)
            return len(self.premises(end)), named is None, bool(named and named.is_reduced)

        clues = self.prover.clues
        while proofs := self._record(list(singles(clues)) or list(pairs(clues))):
            if endings := [proof for proof in proofs if cell in proof.mines | proof.safe]:
                return min(endings, key=cost)
            self._learn(proofs)
        proof = self.prover.prove(cell)
        return proof and self._record([proof])[0]

    def premises(self, last: Proof) -> list[Proof]:
        """Return the proofs that `last` rests on, in the order in which they were made."""
        needed: set[Proof] = set()
        waiting = [last]
        while waiting:
            fresh = {self._reasons[cell] for cell in self._cells_used(waiting.pop())} - needed
            needed |= fresh
            waiting += fresh
        kept = sorted(needed, key=self._order.__getitem__)
        if 1 < len(kept) <= _MAX_PRUNED:
            # Drop a proof if the others settle every cell that is needed.
            for proof in kept.copy():
                if self._is_self_contained([*(one for one in kept if one is not proof), last]):
                    kept.remove(proof)
        return kept

    def hardest(self, last: Proof) -> Proof:
        """Return the proof that names the chain to `last`: the hardest, or `last` in a tie."""
        return max((last, *self.premises(last)), key=lambda proof: _KINDS.index(proof.kind))

    def _is_self_contained(self, proofs: list[Proof]) -> bool:
        """Return whether each proof uses only cells that the proofs before it have settled."""
        settled: set[Cell] = set()
        for proof in proofs:
            if not settled.issuperset(self._cells_used(proof)):
                return False
            settled |= proof.mines | proof.safe
        return True

    def _cells_used(self, proof: Proof) -> list[Cell]:
        """Return the cells that a proof takes from earlier ones. Later ones cannot change them."""
        if (used := self._used.get(proof)) is None:
            used = self._used[proof] = self._find_cells_used(proof)
        return used

    def _find_cells_used(self, proof: Proof) -> list[Cell]:
        if proof.kind == "count":
            made = self._order[proof]
            return [cell for cell, reason in self._reasons.items() if self._order[reason] < made]
        width, height = self._position.width, self._position.height
        used = [
            cell
            for clue in proof.clues
            for cell in block(*clue.cell, width, height)
            if cell in self._reasons and cell not in clue.hidden
        ]
        # A number that touches all of its mines relies on those mines, and on no safe cell.
        is_full = proof.kind == "single" and proof.safe
        return [cell for cell in used if cell in self.prover.known] if is_full else used

    def _record(self, proofs: list[Proof]) -> list[Proof]:
        for proof in proofs:
            self._order.setdefault(proof, len(self._order))
            if proof.kind == "pair":
                self.patterns[proof] = pattern(proof, self.prover.clues)
        return proofs

    def _learn(self, proofs: list[Proof]) -> None:
        # A cell that several of the proofs settle rests on the first of them.
        mines = {cell: proof for proof in reversed(proofs) for cell in proof.mines}
        safe = {cell: proof for proof in reversed(proofs) for cell in proof.safe}
        self._reasons |= mines | safe
        self.prover.learn(mines, safe)
