"""Splits the clues into independent regions, and finds a good order to sweep each in."""

from minewise.solver.clues import Clues
from minewise.solver.constants import HIDDEN, NUMBER
from minewise.solver.memory import Memory

# An order with fewer estimated states than this for each group is not worth improving on.
_GOOD_ENOUGH = 40.0
_MOST_STARTS = 24
_HOPELESS = 1e30  # No other start will bring an estimate like this within the budget.
_COUNTLESS = 1e100
_WIDEST_FRONT = 200


class Regions:
    """A group is the hidden cells that touch the same clues: only their number of mines matters.

    Groups pile up from one region to the next until `forget`. Clues are those of the latest.
    """

    def __init__(self, clues: Clues, room: int) -> None:
        self._clues = clues
        self._memory = memory = Memory()
        self.region_clues = memory.ints(room)
        self.order = memory.ints(room)  # The latest region's groups, in the order to sweep them.
        self.group_size = memory.ints(room)
        self.group_cell = memory.ints(room)  # The first; `next_cell` leads on, and ends in 0.
        self.next_cell = memory.ints(room)
        self.group_degree = memory.ints(room)
        self.group_clues = memory.ints(8 * room)
        self._clue_degree = memory.ints(room)
        self._clue_groups = memory.ints(8 * room)
        self._shape = memory.ints(room)
        # A cell that holds the present stamp has been seen, so nothing needs clearing.
        self.seen = memory.words(room)
        self._counted = memory.words(room)
        self.stamp = self._count_stamp = 0
        self._unplaced = memory.ints(room)  # Of a clue: its groups not yet in the order.
        self._placed = memory.ints(room)
        self._front = memory.ints(room)
        self._block_steps = memory.ints(8)
        for side in range(8):
            near = side + (side >= 4)
            self._block_steps[side] = (near // 3 - 1) * 5 + near % 3 - 1

    def forget(self) -> None:
        self.stamp += 1
        self.group_count = 0

    def is_gathered(self, cell: int) -> bool:
        return self.seen[cell] == self.stamp

    def is_ordered(self) -> bool:
        """False if the latest region was too wide to be worth putting in order."""
        return self._order_count == self.group_count - self.first_group

    def gather(self, seed: int) -> None:
        """Find the region of a clue, and put its groups in order."""
        self.first_group = self.group_count
        self.clue_count = 0
        self._add_clue(seed)
        done = 0
        while done < self.clue_count:
            self._group_neighbours(self.region_clues[done])
            done += 1
        self._choose_order()

    def _add_clue(self, clue: int) -> None:
        self.seen[clue] = self.stamp
        self._clue_degree[clue] = 0
        self.region_clues[self.clue_count] = clue
        self.clue_count += 1

    def _group_neighbours(self, clue: int) -> None:
        state, steps = self._clues.state, self._clues.steps
        first = self.group_count
        for side in range(8):
            cell = clue + steps[side]
            if state[cell] != HIDDEN or self.seen[cell] == self.stamp:
                continue
            self.seen[cell] = self.stamp
            # Its clues, as bits of the 5 by 5 block around `clue`. Every cell with the same
            # clues touches `clue` too, so its group is one of those made in this call.
            shape = degree = 0
            fresh = self.group_count
            for far in range(8):
                if state[cell + steps[far]] == NUMBER:
                    shape |= 1 << (12 + self._block_steps[side] + self._block_steps[far])
                    self.group_clues[8 * fresh + degree] = cell + steps[far]
                    degree += 1
            group = first
            while group < fresh and self._shape[group] != shape:
                group += 1
            if group == fresh:
                self._add_group(shape, degree)
            self.group_size[group] += 1
            self.next_cell[cell] = self.group_cell[group]
            self.group_cell[group] = cell

    def _add_group(self, shape: int, degree: int) -> None:
        group = self.group_count
        self.group_count += 1
        self._shape[group], self.group_degree[group] = shape, degree
        self.group_size[group] = self.group_cell[group] = 0
        for at in range(8 * group, 8 * group + degree):
            clue = self.group_clues[at]
            if self.seen[clue] != self.stamp:
                self._add_clue(clue)
            self._clue_groups[8 * clue + self._clue_degree[clue]] = group
            self._clue_degree[clue] += 1

    def _choose_order(self) -> None:
        # The search that found the region ended at a far end of it, which is a good start.
        best_start = start = self.region_clues[self.clue_count - 1]
        best = self._order_from(start, _COUNTLESS)
        price = _GOOD_ENOUGH * (self.group_count - self.first_group)
        tries = 1
        while tries < _MOST_STARTS and tries < self.clue_count and tries * price < best < _HOPELESS:
            # Then the other end, and starts scattered by a prime.
            start = self.region_clues[(tries - 1) * 7919 % self.clue_count]
            cost = self._order_from(start, best)
            if cost < best:
                best, best_start = cost, start
            tries += 1
        if start != best_start:
            self._order_from(best_start, _COUNTLESS)

    def _order_from(self, start: int, to_beat: float) -> float:
        """Finish one clue at a time: always the one that leaves the fewest half-counted.

        Returns an estimate of the states that sweeping in this order makes, and gives up, with
        the order unfinished, when that passes `to_beat`.
        """
        for at in range(self.clue_count):
            self._unplaced[self.region_clues[at]] = self._clue_degree[self.region_clues[at]]
        for group in range(self.first_group, self.group_count):
            self._placed[group] = 0
        self._order_count = self._front_count = 0
        cost = 0.0
        clue = start
        while clue and cost <= to_beat:
            # First the groups that begin no new clue.
            for patient in range(2):
                for at in range(8 * clue, 8 * clue + self._clue_degree[clue]):
                    group = self._clue_groups[at]
                    if not self._placed[group] and (patient or not self._begins_a_clue(group)):
                        self._place(group)
            cost += self._prune_front()
            if self._front_count > _WIDEST_FRONT:
                return _COUNTLESS
            clue = self._cheapest_in_front()
        return cost

    def _begins_a_clue(self, group: int) -> bool:
        for at in range(8 * group, 8 * group + self.group_degree[group]):
            if self._unplaced[self.group_clues[at]] == self._clue_degree[self.group_clues[at]]:
                return True
        return False

    def _place(self, group: int) -> None:
        self._placed[group] = 1
        self.order[self._order_count] = group
        self._order_count += 1
        for at in range(8 * group, 8 * group + self.group_degree[group]):
            clue = self.group_clues[at]
            if self._unplaced[clue] == self._clue_degree[clue]:
                self._front[self._front_count] = clue
                self._front_count += 1
            self._unplaced[clue] -= 1

    def _prune_front(self) -> float:
        """Drop the finished clues, and estimate the states of those that remain."""
        kept = 0
        estimate = 1.0
        for at in range(self._front_count):
            clue = self._front[at]
            if self._unplaced[clue]:
                self._front[kept] = clue
                kept += 1
                estimate *= 1.8 if self._clues.need[clue] == 1 else 2.3
        self._front_count = kept
        return estimate

    def _cheapest_in_front(self) -> int:
        """The oldest of the clues whose finishing begins the fewest new ones, or 0 at the end."""
        best, fewest = 0, 99
        for place in range(self._front_count):
            clue = self._front[place]
            self._count_stamp += 1
            begun = 0
            for at in range(8 * clue, 8 * clue + self._clue_degree[clue]):
                group = self._clue_groups[at]
                if self._placed[group]:
                    continue
                for other_at in range(8 * group, 8 * group + self.group_degree[group]):
                    other = self.group_clues[other_at]
                    fresh = self._unplaced[other] == self._clue_degree[other]
                    if fresh and self._counted[other] != self._count_stamp:
                        self._counted[other] = self._count_stamp
                        begun += 1
            if begun == 0:
                return clue
            if begun < fewest:
                best, fewest = clue, begun
        return best
