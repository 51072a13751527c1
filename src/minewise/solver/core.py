"""Exact odds: the regions' chains, joined by the number of mines that is left for the rest."""

import math

from minewise.engine.chance import Chance
from minewise.engine.grid import Cell
from minewise.solver.arithmetic import log, log_choose
from minewise.solver.clues import Clues
from minewise.solver.constants import (
    DOT,
    FLAG,
    HIDDEN,
    MINE,
    MOST_EDGES,
    MOST_VALUES,
    NUMBER,
    SCRATCH,
    TINY,
)
from minewise.solver.memory import Memory
from minewise.solver.regions import Regions
from minewise.solver.sweep import Sweep
from minewise.solver.trellis import Trellis

_ALMOST_ONE = 1.0 - 2.0**-53
_STEEPEST_TILT = 2.0**20
_MOST_RETILTS = 14
_EDGES_AFTER_WASTE = 2_000


class Core:
    """Works on what `clues` holds. It is made once and used again, as that takes a while.

    A region past the work budget is left out, as if its numbers were not there. That only adds
    layouts, so whatever is still certain, or impossible, truly is.
    """

    def __init__(self, room: int) -> None:
        self.room = room
        self.strained = False  # Whether it has filled much memory, and had better be let go.
        self.clues = Clues(room)
        self.regions = Regions(self.clues, room)
        self.trellis = Trellis(room)
        self.sweep = Sweep(self.clues, self.regions, self.trellis, room)
        self._memory = memory = Memory()
        self.chain_start = memory.ints(room)  # Of each region, and then of their join.
        self._odds = memory.doubles(room)
        self._rows = memory.doubles(room)
        self._choose = memory.doubles(SCRATCH)
        for size in range(9):
            ways = 1.0
            for mines in range(size + 1):
                self._choose[9 * size + mines] = ways
                ways = ways * (size - mines) / (mines + 1)

    def solve(self, use_count: bool) -> bool:
        """False if no layout fits. Then `clues.unmet` is a number to blame, or 0 for the count."""
        self.clues.settle_singles()
        if self.clues.unmet or not self._sweep_everything():
            return False
        self._counted = self._join_regions() and use_count
        if use_count and not self._counted:
            self.exact = False
        if use_count and not self.fewest <= self.clues.mines_left <= self.most:
            return False
        # Weighing each mine by `tilt` changes no result, as the total is fixed, but keeps the
        # weights that matter within the range of a double. The first guess nearly always does.
        mines = min(max(self.clues.mines_left, 0), self.clues.hidden)
        tilt = (mines + 1.0) / (self.clues.hidden - mines + 1.0)
        too_low, too_high = 1.0 / _STEEPEST_TILT, _STEEPEST_TILT
        for _ in range(_MOST_RETILTS):
            if not self._weigh(tilt):
                return False
            if not self.trellis.lopsided:
                return True
            if self._expected_mines > self.clues.mines_left:
                too_high = tilt
            else:
                too_low = tilt
            tilt = math.sqrt(too_low * too_high)
        self.exact = False
        return True

    def odds(self, symbols: bytes) -> tuple[bytes, frozenset[Cell], frozenset[Cell]]:
        """After `solve`: a double for each cell; then those hidden in `symbols` that are certainly
        safe, and certainly mines. Only a certain cell is exactly 0 or 1."""
        clues, at = self.clues, 0
        safe, mines = [], []
        for row in range(clues.height):
            first = clues.index(row, 0)
            for cell in range(first, first + clues.width):
                odds = 1.0 if clues.state[cell] == MINE else 0.0
                if clues.state[cell] == HIDDEN:
                    odds = self.odds_of(cell)
                if symbols[at] == DOT or symbols[at] == FLAG:
                    if odds == 0.0:
                        safe.append((row, cell - first))
                    elif odds == 1.0:
                        mines.append((row, cell - first))
                self._rows[at] = odds
                at += 1
        return self._memory.copy_out(self._rows, at), frozenset(safe), frozenset(mines)

    def settle_locally(self) -> bool:
        """Settle what the first changed region that proves anything does, without the count."""
        clues, regions, trellis = self.clues, self.regions, self.trellis
        regions.forget()
        hidden = clues.hidden
        while clues.hidden == hidden and (seed := clues.next_unswept()):
            if regions.is_gathered(seed):
                continue
            regions.gather(seed)
            trellis.clear()
            self.sweep.wasted = 0
            if not self.sweep.run(MOST_EDGES):
                self.strained = True
                continue
            # Every edge that is left lies on some layout, so no counting is needed.
            for layer in range(trellis.layers - 1):
                group = self.sweep.layer_group[layer]
                fewest, most = 8, 0
                for edge in range(trellis.first_edge[layer], trellis.first_edge[layer + 1]):
                    fewest = min(fewest, trellis.edge_mines[edge])
                    most = max(most, trellis.edge_mines[edge])
                cell = regions.group_cell[group]
                while cell and (most == 0 or fewest == regions.group_size[group]):
                    clues.settle(cell, most > 0)
                    cell = regions.next_cell[cell]
        return clues.hidden < hidden

    def settle_by_count(self) -> bool:
        """Settle all that is certain, the mine count included."""
        hidden = self.clues.hidden
        if self.solve(True):
            self.settle_certain()
        return self.clues.hidden < hidden

    def settle_certain(self) -> None:
        """After `solve`. The odds of the other cells still hold."""
        clues = self.clues
        for cell in range(clues.size):
            if clues.state[cell] == HIDDEN and self.odds_of(cell) in (0.0, 1.0):
                clues.settle(cell, self.odds_of(cell) == 1.0)

    def work(self) -> int:
        """Roughly what the latest `solve` took, in steps."""
        return self.clues.size + self.trellis.edges + self.trellis.values + self.sweep.wasted

    def log_layouts(self) -> float:
        """After an exact `solve`: the logarithm of the number of layouts that fit."""
        logs = self.trellis.log_weight(self.chain_start[self.region_count], self.trellis.layers - 1)
        for region in range(self.region_count):
            logs += self.trellis.log_weight(
                self.chain_start[region], self.chain_start[region + 1] - 1
            )
        # Undo the scaling of the binomials, and the tilt of every mine outside them.
        logs += log(self._join_weight) + log_choose(self.loose, self._peak)
        return logs - self._tilted * log(self._tilt)

    def draw(self, chance: Chance) -> bytes:
        """After an exact `solve`: the mask of a layout, each that fits being equally likely."""
        trellis, clues = self.trellis, self.clues
        end = trellis.nodes - 1
        joined, total = 0, 0.0
        for mines in range(trellis.low[end], trellis.high[end] + 1):
            at = trellis.zero_at[end] + mines
            weight = trellis.ahead[at] * trellis.behind[at]
            total += weight
            if weight > 0.0 and chance.fraction() * total <= weight:
                joined = mines
        loose_mines = clues.mines_left - self.fixed - joined
        loose = self.loose
        for cell in range(clues.size):
            if clues.state[cell] == HIDDEN and not self.regions.is_gathered(cell):
                is_mine = chance.below(loose) < loose_mines
                self._odds[cell] = is_mine
                loose_mines -= is_mine
                loose -= 1
        layer = trellis.layers - 2
        for region in range(self.region_count - 1, -1, -1):
            mines = trellis.low[self.end_of(region)]
            if trellis.high[self.end_of(region)] > mines:
                edge = trellis.draw_edge(layer, trellis.first_node[layer + 1], joined, chance)
                mines = trellis.edge_mines[edge]
                joined -= mines
                layer -= 1
            self._draw_region(region, mines, chance)
        mask = bytearray()
        for cell in range(clues.size):
            if clues.state[cell] == HIDDEN and self._odds[cell] == 1.0:
                clues.state[cell] = MINE
        for row in range(clues.height):
            for column in range(clues.width):
                mask.append(clues.state[clues.index(row, column)] == MINE)
        return bytes(mask)

    def _draw_region(self, region: int, mines: int, chance: Chance) -> None:
        trellis, regions = self.trellis, self.regions
        node = self.end_of(region)
        for layer in range(self.chain_start[region + 1] - 2, self.chain_start[region] - 1, -1):
            edge = trellis.draw_edge(layer, node, mines, chance)
            node, here = trellis.edge_from[edge], trellis.edge_mines[edge]
            mines -= here
            group = self.sweep.layer_group[layer]
            cell = regions.group_cell[group]
            for cells_left in range(regions.group_size[group], 0, -1):
                is_mine = chance.below(cells_left) < here
                self._odds[cell] = is_mine
                here -= is_mine
                cell = regions.next_cell[cell]

    def odds_of(self, cell: int) -> float:
        if self.regions.seen[cell] == self.regions.stamp:  # `is_gathered`, without the call.
            return self._odds[cell]
        return self.loose_odds

    def end_of(self, region: int) -> int:
        return self.trellis.first_node[self.chain_start[region + 1] - 1]

    def _sweep_everything(self) -> bool:
        clues, regions, trellis = self.clues, self.regions, self.trellis
        regions.forget()
        trellis.clear()
        self.sweep.wasted = self.region_count = 0
        self.loose = clues.hidden  # The hidden cells that no region accounts for.
        self.exact = True
        state, left = clues.state, clues.left
        for seed in range(clues.size):
            if state[seed] != NUMBER or not left[seed] or regions.is_gathered(seed):
                continue
            regions.gather(seed)
            first, edges = trellis.layers, trellis.edges
            # Work thrown away counts too, but a small region always gets its turn.
            most_edges = max(MOST_EDGES - self.sweep.wasted, edges + _EDGES_AFTER_WASTE)
            swept = self.sweep.run(min(most_edges, MOST_EDGES))
            if clues.unmet:
                return False
            if swept and trellis.make_room_for_values(first):
                self.chain_start[self.region_count] = first
                self.region_count += 1
                for group in range(regions.first_group, regions.group_count):
                    self.loose -= regions.group_size[group]
                continue
            if swept:
                self.sweep.wasted += trellis.edges - edges
                trellis.drop_chain(first)
            self._estimate_region()
        self.chain_start[self.region_count] = trellis.layers
        self.strained |= not self.exact or trellis.values > MOST_VALUES // 16
        return True

    def _estimate_region(self) -> None:
        """For want of anything exact: the mean density of each cell's clues."""
        regions, clues = self.regions, self.clues
        self.exact = False
        for group in range(regions.first_group, regions.group_count):
            total = 0.0
            for at in range(8 * group, 8 * group + regions.group_degree[group]):
                clue = regions.group_clues[at]
                total += 1.0 * clues.need[clue] / clues.left[clue]
            self._set_odds(group, total / regions.group_degree[group])

    def _join_regions(self) -> bool:
        """Chain the regions whose number of mines can vary. False if that passes the budget."""
        trellis = self.trellis
        first = trellis.layers
        trellis.begin_layer()
        trellis.nodes += 1
        self.fixed = self.fewest = 0
        self.most = self.loose
        fits = True
        for region in range(self.region_count):
            end = self.end_of(region)
            low, high = trellis.low[end], trellis.high[end]
            self.fewest += low
            self.most += high
            fits = fits and trellis.edges + high - low < MOST_EDGES
            if low == high:
                self.fixed += low
            elif fits:
                trellis.weights[trellis.layers - 1] = trellis.zero_at[end]
                trellis.begin_layer()
                for mines in range(low, high + 1):
                    trellis.add_edge(trellis.nodes - 1, trellis.nodes, mines)
                trellis.nodes += 1
        trellis.end_chain(first)
        return fits and trellis.make_room_for_values(first)

    def _weigh(self, tilt: float) -> bool:
        """Count forward through every chain, then back. False if the count cannot be met."""
        trellis = self.trellis
        trellis.lopsided = False
        power = 1.0
        for mines in range(9):
            for size in range(mines, 9):
                trellis.ahead[9 * size + mines] = self._choose[9 * size + mines] * power
            power *= tilt
        for region in range(self.region_count):
            trellis.count_forward(self.chain_start[region], self.chain_start[region + 1] - 1)
        self.loose_odds = tilt / (1.0 + tilt)
        if self._counted:
            first = self.chain_start[self.region_count]
            trellis.count_forward(first, trellis.layers - 1)
            if not self._weigh_loose_cells(tilt):
                return False
            for layer in range(trellis.layers - 2, first - 1, -1):
                trellis.count_back(layer)
        for region in range(self.region_count):
            self._share_out(region)
        return True

    def _weigh_loose_cells(self, tilt: float) -> bool:
        """End the join with the ways to put the mines that are left in the loose cells."""
        trellis, loose = self.trellis, self.loose
        ahead, behind, end = trellis.ahead, trellis.behind, trellis.nodes - 1
        spare = self.clues.mines_left - self.fixed
        origin = trellis.zero_at[end] + spare  # `origin - rest` leaves `rest` for the loose cells.
        fewest, most = max(spare - trellis.high[end], 0), min(spare - trellis.low[end], loose)
        self._expected_mines = self.fixed + loose * self.loose_odds
        for mines in range(trellis.low[end], trellis.high[end] + 1):
            self._expected_mines += mines * ahead[trellis.zero_at[end] + mines]
        # Binomials, outward from the greatest, which is scaled to 1.
        peak = fewest
        while peak < most and tilt * (loose - peak) > peak + 1:
            peak += 1
        behind[origin - peak] = 1.0
        for rest in range(peak, most):
            ways = behind[origin - rest] * tilt * (loose - rest) / (rest + 1)
            behind[origin - rest - 1] = max(ways, TINY)
        for rest in range(peak, fewest, -1):
            ways = behind[origin - rest] * rest / (tilt * (loose - rest + 1))
            behind[origin - rest + 1] = max(ways, TINY)
        total = as_mines = as_safe = 0.0
        for rest in range(fewest, most + 1):
            weight = ahead[origin - rest] * behind[origin - rest]
            total += weight
            as_mines += weight * rest
            as_safe += weight * (loose - rest)
        if total == 0.0:
            return False
        for rest in range(fewest, most + 1):
            behind[origin - rest] /= total
        self.loose_odds = _probability(as_mines, as_safe)
        self._join_weight, self._peak = total, peak
        self._tilt, self._tilted = tilt, self.clues.mines_left - peak
        return True

    def _share_out(self, region: int) -> None:
        trellis = self.trellis
        end = self.end_of(region)
        if not self._counted or trellis.low[end] == trellis.high[end]:
            for mines in range(trellis.low[end], trellis.high[end] + 1):
                trellis.behind[trellis.zero_at[end] + mines] = 1.0
        for layer in range(self.chain_start[region + 1] - 2, self.chain_start[region] - 1, -1):
            group = self.sweep.layer_group[layer]
            size = self.regions.group_size[group]
            for mines in range(size + 1):
                trellis.behind[9 * size + mines] = 0.0
            trellis.count_back(layer)
            as_mines = as_safe = 0.0
            for mines in range(size + 1):
                weight = trellis.ahead[9 * size + mines] * trellis.behind[9 * size + mines]
                as_mines += weight * mines
                as_safe += weight * (size - mines)
            self._set_odds(group, _probability(as_mines, as_safe))

    def _set_odds(self, group: int, odds: float) -> None:
        cell = self.regions.group_cell[group]
        while cell:
            self._odds[cell] = odds
            cell = self.regions.next_cell[cell]


def _probability(as_mines: float, as_safe: float) -> float:
    if as_mines == 0.0:
        return 0.0
    if as_safe == 0.0:
        return 1.0
    return min(max(as_mines / (as_mines + as_safe), TINY), _ALMOST_ONE)
