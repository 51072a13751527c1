"""Sweeps a region group by group, into a chain of the trellis.

A node is a state: what each half-counted clue still needs, three bits to a clue. (A clue that
needs eight is settled before any sweep.) All the ways of reaching one state share their future,
so the work grows with the width of the front, and not with the number of layouts.
"""

from minewise.solver.clues import Clues
from minewise.solver.constants import MOST_EDGES
from minewise.solver.memory import Memory
from minewise.solver.regions import Regions
from minewise.solver.trellis import Trellis

_SLOTS_IN_A_WORD = 21
_MOST_WORDS = 12
_MOST_STATES = 1 << 17  # In one layer.
_MASK = 0xFFFFFFFFFFFFFFFF
_MIX = 0x9E3779B97F4A7C15


class Sweep:
    def __init__(self, clues: Clues, regions: Regions, trellis: Trellis, room: int) -> None:
        self._clues, self._regions, self._trellis = clues, regions, trellis
        self.wasted = 0  # Edges that were made, and then led nowhere or were given up.
        self._memory = memory = Memory()
        self.layer_group = memory.ints(3 * room)  # The group that a layer's edges decide.
        self._slot = memory.ints(room)  # Of a clue: its place in a state.
        self._uncounted = memory.ints(room)  # Of a clue: its cells in groups still to come.
        self._free_slots = memory.ints(room)
        self._states = memory.words((_MOST_STATES + 1) * _MOST_WORDS)
        self._next_states = memory.words((_MOST_STATES + 1) * _MOST_WORDS)
        self._table = memory.ints(4 * _MOST_STATES)
        # For the group in hand: the needs of the clues that it begins, and a 1 in each of its
        # clues' slots; then for each of its clues, where that is and how many cells it has left.
        self._begun = memory.words(_MOST_WORDS)
        self._ones = memory.words(_MOST_WORDS)
        self._word = memory.ints(8)
        self._shift = memory.ints(8)
        self._later = memory.ints(8)

    def run(self, most_edges: int) -> bool:
        """Add the latest region's chain. False if that takes too much, or a clue is unmet."""
        regions, trellis = self._regions, self._trellis
        if not regions.is_ordered():
            return False
        self._words = self._assign_slots() // _SLOTS_IN_A_WORD + 1
        if self._words > _MOST_WORDS:
            return False
        first = trellis.layers
        trellis.begin_layer()
        trellis.nodes += 1
        for word in range(self._words):
            self._states[word] = 0
        for at in range(regions.group_count - regions.first_group):
            if not self._step(regions.order[at], most_edges):
                self.wasted += trellis.edges - trellis.first_edge[first]
                trellis.drop_chain(first)
                return False
        self.wasted += trellis.edges
        trellis.end_chain(first)
        self.wasted -= trellis.edges
        return True

    def _assign_slots(self) -> int:
        """Give each clue a slot for as long as it is half-counted. Returns the highest."""
        regions, left, uncounted = self._regions, self._clues.left, self._uncounted
        self._uncount()
        slots = free = 0
        for place in range(regions.group_count - regions.first_group):
            group = regions.order[place]
            for at in range(8 * group, 8 * group + regions.group_degree[group]):
                clue = regions.group_clues[at]
                if uncounted[clue] == left[clue] and free:
                    free -= 1
                    self._slot[clue] = self._free_slots[free]
                elif uncounted[clue] == left[clue]:
                    self._slot[clue] = slots
                    slots += 1
            for at in range(8 * group, 8 * group + regions.group_degree[group]):
                clue = regions.group_clues[at]
                uncounted[clue] -= regions.group_size[group]
                if uncounted[clue] == 0:  # It needs nothing more, so its bits are zero again.
                    self._free_slots[free] = self._slot[clue]
                    free += 1
        self._uncount()
        return slots - 1

    def _uncount(self) -> None:
        for at in range(self._regions.clue_count):
            clue = self._regions.region_clues[at]
            self._uncounted[clue] = self._clues.left[clue]

    def _take_up(self, group: int) -> None:
        regions = self._regions
        for word in range(self._words):
            self._begun[word] = self._ones[word] = 0
        for at in range(regions.group_degree[group]):
            clue = regions.group_clues[8 * group + at]
            word = self._word[at] = self._slot[clue] // _SLOTS_IN_A_WORD
            shift = self._shift[at] = self._slot[clue] % _SLOTS_IN_A_WORD * 3
            one = 1
            one <<= shift  # In two steps, so that the compiled shift is 64 bits wide.
            self._ones[word] |= one
            if self._uncounted[clue] == self._clues.left[clue]:
                self._begun[word] |= one * self._clues.need[clue]
            self._uncounted[clue] -= regions.group_size[group]
            self._later[at] = self._uncounted[clue]

    def _step(self, group: int, most_edges: int) -> bool:
        """Add a layer: every number of mines that the group can hold, from every state."""
        trellis, states, words = self._trellis, self._states, self._words
        size, degree = self._regions.group_size[group], self._regions.group_degree[group]
        self._take_up(group)
        layer = trellis.layers - 1
        self.layer_group[layer], trellis.weights[layer] = group, 9 * size
        sources, count = trellis.first_node[layer], trellis.nodes - trellis.first_node[layer]
        trellis.begin_layer()
        self._clear_table(count * (size + 1))
        for source in range(count):
            for word in range(words):
                states[source * words + word] += self._begun[word]
            fewest, most = 0, size
            for at in range(degree):
                need = states[source * words + self._word[at]] >> self._shift[at] & 7
                most = min(most, need)
                fewest = max(fewest, need - self._later[at])
            for mines in range(fewest, most + 1):
                if trellis.edges >= most_edges or self._found == _MOST_STATES:
                    return False
                if trellis.nodes + self._found >= MOST_EDGES:  # Dead nodes outlast their edges.
                    return False
                target = self._find_or_add(source, mines)
                trellis.add_edge(sources + source, trellis.nodes + target, mines)
        if self._found == 0:
            self._clues.unmet = self._regions.group_clues[8 * group]
            return False
        trellis.nodes += self._found
        self._states, self._next_states = self._next_states, states
        return True

    def _clear_table(self, most_states: int) -> None:
        self._found, self._table_bits = 0, 2
        while 1 << self._table_bits < 2 * min(most_states, _MOST_STATES):
            self._table_bits += 1
        for at in range(1 << self._table_bits):
            self._table[at] = -1

    def _find_or_add(self, source: int, mines: int) -> int:
        """The number, within the new layer, of the state that `mines` lead to."""
        following, words = self._next_states, self._words
        new = self._found * words
        mixed = 0
        for word in range(words):
            following[new + word] = self._states[source * words + word] - mines * self._ones[word]
            mixed = (mixed ^ following[new + word]) * _MIX & _MASK
        at = mixed >> (64 - self._table_bits)
        while self._table[at] >= 0:
            old = self._table[at] * words
            word = 0
            while word < words and following[old + word] == following[new + word]:
                word += 1
            if word == words:
                return self._table[at]
            at = (at + 1) & ((1 << self._table_bits) - 1)
        self._table[at] = self._found
        self._found += 1
        return self._table[at]
