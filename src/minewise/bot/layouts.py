"""Lists every layout that fits, for the endgame search."""

from minewise.bot.shapes import MOST_CELLS, MOST_LAYOUTS
from minewise.solver.constants import HIDDEN, SAFE
from minewise.solver.core import Core
from minewise.solver.memory import Memory

_MOST_WORDS = 1 << 18


class Layouts:
    """A layout is a row of words, with four bits for each cell: what opening the cell would show,
    not counting the mines that are known, or 15 for a mine."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self._memory = memory = Memory()
        self.cells = memory.ints(core.room)
        self.shown = memory.words(_MOST_WORDS)
        self.mined = memory.words(_MOST_WORDS)  # 15 for a mine, and otherwise 0.
        self._is_mine = memory.ints(core.room)
        # Each layout is one walk back through the trellis. Its choices count up like an odometer.
        self._choices = memory.ints(4 * core.room)
        self._options = memory.ints(4 * core.room)

    def list_all(self) -> bool:
        """Of the position that the core has solved. False if they do not fit."""
        clues = self._core.clues
        self.cell_count = 0
        for cell in range(clues.size):
            if clues.state[cell] == HIDDEN or clues.state[cell] == SAFE:
                self.cells[self.cell_count] = cell
                self.cell_count += 1
        return self._list(-1)

    def list_region(self, region: int) -> bool:
        """Of one region, whose number of mines is fixed."""
        core = self._core
        self.cell_count = 0
        for layer in range(core.chain_start[region], core.chain_start[region + 1] - 1):
            cell = core.regions.group_cell[core.sweep.layer_group[layer]]
            while cell:
                self.cells[self.cell_count] = cell
                self.cell_count += 1
                cell = core.regions.next_cell[cell]
        return self._list(region)

    def _list(self, region: int) -> bool:
        if self.cell_count > MOST_CELLS:
            return False
        core = self._core
        for cell in range(core.clues.size):
            self._is_mine[cell] = 0
        self.words = (self.cell_count + 15) // 16
        self.count = self._fixed_choices = 0
        while self.count < MOST_LAYOUTS and (self.count + 1) * self.words <= _MOST_WORDS:
            self._made = 0
            if region < 0:
                self._walk_all()
            else:
                self._walk_region(region, core.trellis.low[core.end_of(region)])
            self._add()
            last = self._made - 1
            while last >= 0 and self._choices[last] + 1 == self._options[last]:
                last -= 1
            if last < 0:
                return True
            self._choices[last] += 1
            self._fixed_choices = last + 1
        return False

    def _choose(self, options: int) -> int:
        if options == 1:
            return 0
        if self._made >= self._fixed_choices:
            self._choices[self._made], self._options[self._made] = 0, options
        self._made += 1
        return self._choices[self._made - 1]

    def _walk_all(self) -> None:
        core, trellis = self._core, self._core.trellis
        end = trellis.nodes - 1
        options = 0
        for mines in range(trellis.low[end], trellis.high[end] + 1):
            options += trellis.is_used(end, mines)
        skipped, joined = self._choose(options), trellis.low[end]
        while skipped or not trellis.is_used(end, joined):
            skipped -= trellis.is_used(end, joined)
            joined += 1
        loose, loose_mines = core.loose, core.clues.mines_left - core.fixed - joined
        for at in range(self.cell_count):
            cell = self.cells[at]
            if core.clues.state[cell] == HIDDEN and not core.regions.is_gathered(cell):
                loose_mines -= self._place(cell, loose_mines, loose)
                loose -= 1
        layer = trellis.layers - 2
        for region in range(core.region_count - 1, -1, -1):
            mines = trellis.low[core.end_of(region)]
            if trellis.high[core.end_of(region)] > mines:
                mines = trellis.edge_mines[self._edge(layer, trellis.first_node[layer + 1], joined)]
                joined -= mines
                layer -= 1
            self._walk_region(region, mines)

    def _walk_region(self, region: int, mines: int) -> None:
        core, trellis, regions = self._core, self._core.trellis, self._core.regions
        node = core.end_of(region)
        for layer in range(core.chain_start[region + 1] - 2, core.chain_start[region] - 1, -1):
            edge = self._edge(layer, node, mines)
            node, here = trellis.edge_from[edge], trellis.edge_mines[edge]
            mines -= here
            group = core.sweep.layer_group[layer]
            cell = regions.group_cell[group]
            for cells_left in range(regions.group_size[group], 0, -1):
                here -= self._place(cell, here, cells_left)
                cell = regions.next_cell[cell]

    def _edge(self, layer: int, target: int, mines: int) -> int:
        """One of the edges by which `mines` can reach `target`."""
        trellis = self._core.trellis
        options = 0
        for edge in range(trellis.first_edge[layer], trellis.first_edge[layer + 1]):
            options += trellis.leads_to(layer, edge, target, mines)
        skipped, edge = self._choose(options), trellis.first_edge[layer]
        while skipped or not trellis.leads_to(layer, edge, target, mines):
            skipped -= trellis.leads_to(layer, edge, target, mines)
            edge += 1
        return edge

    def _place(self, cell: int, mines: int, cells: int) -> int:
        """Decide the first of `cells` that share `mines`. Returns 1 for a mine."""
        self._is_mine[cell] = self._choose(2) if 0 < mines < cells else min(mines, 1)
        return self._is_mine[cell]

    def _add(self) -> None:
        is_mine, stride = self._is_mine, self._core.clues.stride
        for word in range(self.words):
            shown = mined = 0
            for at in range(min(self.cell_count, 16 * word + 16) - 1, 16 * word - 1, -1):
                cell = self.cells[at]
                number = is_mine[cell - 1] + is_mine[cell + 1]
                for above in range(cell - stride - 1, cell - stride + 2):
                    number += is_mine[above] + is_mine[above + 2 * stride]
                shown = shown << 4 | number
                mined = mined << 4 | 15 * is_mine[cell]
            self.shown[self.count * self.words + word] = shown | mined
            self.mined[self.count * self.words + word] = mined
        self.count += 1
