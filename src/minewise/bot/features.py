"""Describes a position in numbers, for the network: a row for each cell of note, and a summary.

The weights are fitted to exactly these. A change here calls for training them again.
"""

from minewise.bot.shapes import ROW, SUMMARY
from minewise.solver.constants import HIDDEN, NUMBER, SAFE
from minewise.solver.core import Core
from minewise.solver.memory import Memory

_ROOMY = 5  # A loose cell with this many unsure neighbours gets no row. It is only counted.
_BESIDE_THE_CENTRE = 0b00000_01110_01010_01110_00000  # The places of a 5 by 5 block.


class Features:
    """A cell is *unsure* if it may or may not be a mine, and *loose* if it also touches no clue."""

    def __init__(self, core: Core) -> None:
        self._core, self._clues = core, core.clues
        self._memory = memory = Memory()
        self.cells = memory.ints(core.room)
        self.rows = memory.doubles(ROW * core.room)
        self.summary = memory.doubles(SUMMARY)
        # By cell:
        self.risk = memory.doubles(core.room)  # Of an unsure cell; otherwise 0.
        self.blind = memory.doubles(core.room)  # The chance that it will never show a number.
        self._region = memory.ints(core.room)  # From 1; -1 if loose, and 0 if not unsure.
        self._unsure = memory.ints(core.room)  # Of its neighbours.
        self._group_size = memory.ints(core.room)
        self._covered = memory.ints(core.room)  # Its neighbours that one clue already counts.
        self._covered_clear = memory.doubles(core.room)  # The chance that none of those is a mine.
        # By region: its cells, and how many unsure and safe cells outside it they touch.
        self._size = memory.ints(core.room)
        self.contacts = memory.ints(core.room)
        self._safe_contacts = memory.ints(core.room)

    def describe(self, log_layouts: float) -> None:
        """Of the position that the core has solved, whose certain cells are settled."""
        self._read_odds()
        self._read_regions()
        self._read_clues()
        for at in range(self.count):
            self._describe_cell(at)
        for at in range(self.count):
            self._describe_region(at)
        self._summarise(log_layouts)

    def add_loose_cells(self) -> None:
        """After `describe`: rows for the other loose cells, but only one of each plain kind."""
        clues, seen = self._clues, 0
        for cell in range(clues.size):
            if self._region[cell] != -1 or self._unsure[cell] < _ROOMY:
                continue
            unsure, loose = self._unsure[cell], 0
            for side in range(8):
                loose += self._region[cell + clues.steps[side]] == -1
            if loose == unsure and seen >> unsure & 1:
                continue
            seen |= (loose == unsure) << unsure
            self.cells[self.count] = cell
            self._describe_cell(self.count)
            self._describe_region(self.count)
            self.count += 1

    def copy_out(self) -> tuple[bytes, bytes]:
        """For training: the rows and the summary, as doubles."""
        rows = self._memory.copy_out(self.rows, ROW * self.count)
        return rows, self._memory.copy_out(self.summary, SUMMARY)

    def row_of(self, cell: int) -> int:
        for at in range(self.count):
            if self.cells[at] == cell:
                return at
        return -1

    def _read_odds(self) -> None:
        core, state, stride = self._core, self._clues.state, self._clues.stride
        risk, blind, region, size = self.risk, self.blind, self._region, self._clues.size
        unsure, seen, stamp = self._unsure, core.regions.seen, core.regions.stamp
        self.count = self._loose = self._edge = 0
        self.lowest = 1.0
        # Plain loops like these are compiled to work on several cells at once.
        for cell in range(size):
            risk[cell], region[cell] = 0.0, 0
            blind[cell] = 1.0 if state[cell] < SAFE else 0.0
        for cell in range(stride + 1, size - stride - 1):
            around = state[cell - stride - 1] + state[cell - stride] + state[cell - stride + 1]
            around += state[cell + stride - 1] + state[cell + stride] + state[cell + stride + 1]
            unsure[cell] = (around + state[cell - 1] + state[cell + 1]) & 15
        for cell in range(size):
            if state[cell] == HIDDEN and seen[cell] != stamp:
                risk[cell] = blind[cell] = core.loose_odds
                region[cell] = -1
                self._loose += 1
                self._edge += unsure[cell] < 8
                is_noted = unsure[cell] < _ROOMY
            elif state[cell] == HIDDEN:
                risk[cell] = blind[cell] = core.odds_of(cell)
                self.lowest = min(self.lowest, risk[cell])
                is_noted = True
            elif state[cell] == SAFE:
                is_noted = unsure[cell] > 0
            else:
                continue
            self._covered[cell] = 0
            self.cells[self.count] = cell
            self.count += is_noted
        if self._loose:
            self.lowest = min(self.lowest, core.loose_odds)

    def _read_regions(self) -> None:
        core, regions = self._core, self._core.regions
        for region in range(core.region_count):
            self._size[region] = self.contacts[region] = self._safe_contacts[region] = 0
            for layer in range(core.chain_start[region], core.chain_start[region + 1] - 1):
                group = core.sweep.layer_group[layer]
                cell = regions.group_cell[group]
                while cell and self._clues.state[cell] == HIDDEN:
                    self._region[cell] = region + 1
                    self._group_size[cell] = regions.group_size[group]
                    self._size[region] += 1
                    cell = regions.next_cell[cell]

    def _read_clues(self) -> None:
        """A cell that touches all of a clue's cells tells only of its other neighbours."""
        clues = self._clues
        for clue in range(clues.size):
            if clues.state[clue] != NUMBER or not clues.left[clue]:
                continue
            sides, clear = clues.hidden_sides(clue), 1.0
            for side in range(8):
                clear *= 1.0 - self.risk[clue + clues.steps[side]]
            for place in range(25):
                if sides & clues.touching[place] != sides:
                    continue
                cell = clue + clues.far_steps[place]
                if clues.state[cell] != HIDDEN and clues.state[cell] != SAFE:
                    continue
                is_own = clues.state[cell] == HIDDEN and _BESIDE_THE_CENTRE >> place & 1 == 1
                covered = clues.left[clue] - is_own
                if covered > self._covered[cell]:
                    self._covered[cell] = covered
                    self._covered_clear[cell] = clear / (1.0 - self.risk[cell]) if is_own else clear

    def _describe_cell(self, at: int) -> None:
        clues, rows, row = self._clues, self.rows, ROW * at
        cell = self.cells[at]
        risk, region = self.risk[cell], self._region[cell]
        unsure = loose = safe = outside = degree = tight = ones = 0
        clear = full = lowest = 1.0
        spread = highest = 0.0
        for side in range(8):
            near = cell + clues.steps[side]
            if self._region[near]:
                other = self.risk[near]
                unsure += 1
                loose += self._region[near] < 0
                outside += self._region[near] != region
                clear *= 1.0 - other
                full *= other
                spread += other * (1.0 - other)
                lowest, highest = min(lowest, other), max(highest, other)
            elif clues.state[near] == SAFE:
                safe += 1
            elif clues.state[near] == NUMBER and region:
                degree += 1
                tight += clues.need[near] + 1 == clues.left[near]
                ones += clues.need[near] == 1
        if region > 0:
            self.contacts[region - 1] += outside
            self._safe_contacts[region - 1] += safe
        fresh = unsure - self._covered[cell]
        fresh_clear = clear / self._covered_clear[cell] if self._covered[cell] else clear
        rows[row] = 2.0 * risk
        rows[row + 1] = region == 0
        rows[row + 2] = region < 0
        rows[row + 3] = min(8.0 * (risk - self.lowest), 1.0) if region else 0.0
        rows[row + 4] = 0.25 * unsure
        rows[row + 5] = 0.25 * loose
        rows[row + 6] = 0.5 * min(safe, 2)
        rows[row + 7] = clear
        rows[row + 8] = spread
        rows[row + 9] = full
        rows[row + 10] = 0.33 * degree
        rows[row + 11] = 1.0 / self._group_size[cell] if region > 0 else 0.0
        rows[row + 12] = fresh == 0
        rows[row + 13] = fresh == 1
        rows[row + 14] = fresh == 2
        rows[row + 15] = min(fresh_clear, 1.0) if fresh else 0.0
        rows[row + 16] = 4.0 * risk * (1.0 - risk)
        rows[row + 17] = min(tight, 1)
        rows[row + 18] = min(ones, 1)
        rows[row + 19] = lowest
        rows[row + 20] = highest
        rows[row + 21] = 0.33 * self._covered[cell]
        rows[row + 22] = 0.5 * min(outside, 2)
        rows[row + 23] = rows[row + 24] = rows[row + 25] = 0.0
        if region:
            split = 2.0 * risk * (1.0 - risk)
            if ones or tight:
                split = 2.0 * min(risk, 1.0 - risk)
            self._describe_traps(cell, row, split)

    def _describe_traps(self, cell: int, row: int, split: float) -> None:
        """Roughly the chance that the cell ends up in a 50/50: with one neighbour, or in a square.

        `split` is the chance that just one of it and a like neighbour is a mine.
        """
        blind, risk, stride = self.blind, self.risk, self._clues.stride
        pair = half = square = 0.0
        along, across = 1, stride
        for _ in range(4):
            along, across = across, -along  # A quarter turn.
            if not self._region[cell + along]:
                continue
            behind, ahead = cell - along, cell + 2 * along
            near = blind[behind - across] * blind[behind] * blind[behind + across]
            far = blind[ahead - across] * blind[ahead] * blind[ahead + across]
            pair += near * far
            if near * far > 0.0:
                half = max(half, near, far)
            if self._region[cell + across] and self._region[cell + along + across]:
                corners = blind[behind - across] * blind[behind + 2 * across]
                corners *= blind[ahead - across] * blind[ahead + 2 * across]
                square += corners * min(risk[cell], risk[cell + along], risk[cell + across])
        self.rows[row + 23] = min(2.0 * split * pair, 2.0)
        self.rows[row + 24] = split * half
        self.rows[row + 25] = min(4.0 * square, 2.0)

    def _describe_region(self, at: int) -> None:
        core, rows, row = self._core, self.rows, ROW * at
        region = self._region[self.cells[at]] - 1
        for column in range(26, ROW):
            rows[row + column] = 0.0
        if region < 0:
            return
        end = core.end_of(region)
        is_fixed = core.trellis.low[end] == core.trellis.high[end]
        sealed = 1.0 / (1 + self.contacts[region] + 3 * self._safe_contacts[region])
        rows[row + 26] = 2.0 / self._size[region] if self._size[region] > 1 else 1.0
        rows[row + 27] = sealed
        rows[row + 28] = 0.33 * min(self._safe_contacts[region], 3)
        rows[row + 29] = is_fixed
        rows[row + 30] = sealed * rows[row + 26]
        rows[row + 31] = rows[row + 26] if is_fixed and sealed == 1.0 else 0.0

    def _summarise(self, log_layouts: float) -> None:
        """The first eight grow with the board; the rest lie between 0 and 1."""
        clues, rows, summary = self._clues, self.rows, self.summary
        density = self._core.loose_odds if self._loose else 0.0
        self.telling = 0  # Safe cells whose number is not known already.
        second = lowest_telling = 1.0
        at_lowest = 0
        for at in range(self.count):
            risk, is_telling = self.risk[self.cells[at]], rows[ROW * at + 12] == 0.0
            if risk == 0.0:
                self.telling += is_telling
                continue
            if is_telling:
                lowest_telling = min(lowest_telling, risk)
            if risk > self.lowest + 1e-9:
                second = min(second, risk)
            else:
                at_lowest += 1
        if self._loose:
            lowest_telling = min(lowest_telling, density)
        summary[0] = 0.01 * clues.hidden
        summary[1] = 0.04 * clues.mines_left
        summary[2] = 0.01 * self._loose
        summary[3] = 0.02 * self._edge
        summary[4] = 0.25 * self._loose * density * density
        summary[5] = self._loose * density * density * density
        summary[6] = 0.5 * self._edge * density * density
        summary[7] = 0.02 * log_layouts
        summary[8] = log_layouts / (log_layouts + 3.0)
        summary[9] = log_layouts / (log_layouts + 15.0)
        summary[10] = self.telling > 0
        summary[11] = self.telling / (self.telling + 2.0)
        summary[12] = min(2.0 * self.lowest, 1.0)
        summary[13] = min(2.0 * second, 1.0)
        summary[14] = min(2.0 * lowest_telling, 1.0)
        summary[15] = min(2.0 * density, 1.0)
        summary[16] = self._loose / (self._loose + 5.0)
        summary[17] = at_lowest / (at_lowest + 3.0)
        summary[18] = clues.hidden / (clues.hidden + 15.0)
        summary[19] = self._loose * density / (self._loose * density + 2.0)
