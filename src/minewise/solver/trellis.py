"""Counting paths through layers of nodes, by the number of mines along them.

A chain is a run of layers with one node at each end. An edge leads from one layer to the next
and adds some mines. Sweeping a region makes such a chain, and so does joining the regions.

A node holds a value for each number of mines that can lead to it: in `ahead`, the weight of the
paths from the start; in `behind`, that of the ways to go on. Each layer is scaled so that
`ahead` sums to 1, and so does `ahead` times `behind`. No positive value may fall below `TINY`,
so nothing underflows: a value is 0 exactly when no path exists, and that decides certainty.
"""

from minewise.engine.chance import Chance
from minewise.solver.arithmetic import log
from minewise.solver.constants import MOST_EDGES, MOST_VALUES, SCRATCH, TINY
from minewise.solver.memory import Memory

# Raising a value of `ahead` to TINY moves a probability by TINY times its `behind`. A count
# that takes `behind` past this is lopsided, and its probabilities are not to be trusted.
_HUGE = 1e60


class Trellis:
    def __init__(self, room: int) -> None:
        self._memory = memory = Memory()
        layers = 3 * room  # One for each group, and two more for each region.
        self.first_node = memory.ints(layers)
        self.first_edge = memory.ints(layers)  # Of the edges that leave the layer.
        # An edge that adds k mines weighs `ahead[weights + k]`, and its share of all the paths,
        # before that weight, is summed into `behind[weights + k]`.
        self.weights = memory.ints(layers)
        self._first_value = memory.ints(layers)
        self._scale = memory.doubles(layers)
        self.low = memory.ints(MOST_EDGES + layers)
        self.high = memory.ints(MOST_EDGES + layers)
        self.zero_at = memory.ints(MOST_EDGES + layers)  # Where its value for no mines would be.
        self.edge_from = memory.ints(MOST_EDGES)
        self.edge_to = memory.ints(MOST_EDGES)
        self.edge_mines = memory.ints(MOST_EDGES)
        self.ahead = memory.doubles(MOST_VALUES)
        self.behind = memory.doubles(MOST_VALUES)

    def clear(self) -> None:
        self.layers = self.nodes = self.edges = 0
        self.values = SCRATCH

    def begin_layer(self) -> None:
        """The edges added from now on lead into this layer, and the nodes belong to it."""
        if self.layers:
            self.first_edge[self.layers - 1] = self.edges
        self.first_node[self.layers] = self.nodes
        self.layers += 1

    def add_edge(self, source: int, target: int, mines: int) -> None:
        self.edge_from[self.edges] = source
        self.edge_to[self.edges] = target
        self.edge_mines[self.edges] = mines
        self.edges += 1

    def drop_chain(self, first: int) -> None:
        """Take back the newest chain, which has no values yet."""
        self.nodes = self.first_node[first]
        if self.layers > first + 1:
            self.edges = self.first_edge[first]
        self.layers = first

    def end_chain(self, first: int) -> None:
        """Remove the edges that lead nowhere, and find each node's range of mines."""
        last = self.layers - 1
        self.first_edge[last], self.first_node[last + 1] = self.edges, self.nodes
        low, high, alive = self.low, self.high, self.zero_at
        edge_from, edge_to, edge_mines = self.edge_from, self.edge_to, self.edge_mines
        start = self.first_node[first]
        for node in range(start, self.nodes):
            low[node], high[node], alive[node] = MOST_VALUES, -1, 0
        low[start] = high[start] = 0
        alive[self.nodes - 1] = 1
        for edge in range(self.edges - 1, self.first_edge[first] - 1, -1):
            alive[edge_from[edge]] |= alive[edge_to[edge]]
        kept = self.first_edge[first]
        for layer in range(first, last):
            begin, self.first_edge[layer] = self.first_edge[layer], kept
            for edge in range(begin, self.first_edge[layer + 1]):
                source, target, mines = edge_from[edge], edge_to[edge], edge_mines[edge]
                if alive[target]:
                    low[target] = min(low[target], low[source] + mines)
                    high[target] = max(high[target], high[source] + mines)
                    edge_from[kept], edge_to[kept], edge_mines[kept] = source, target, mines
                    kept += 1
        self.edges = self.first_edge[last] = kept

    def make_room_for_values(self, first: int) -> bool:
        """For the newest chain. False if that would pass the budget."""
        used = self.values
        for layer in range(first, self.layers):
            self._first_value[layer] = used
            for node in range(self.first_node[layer], self.first_node[layer + 1]):
                if self.high[node] >= 0:
                    self.zero_at[node] = used - self.low[node]
                    used += self.high[node] - self.low[node] + 1
                    if used > MOST_VALUES:
                        return False
        self.values = self._first_value[self.layers] = used
        return True

    def count_forward(self, first: int, last: int) -> None:
        ahead, zero_at = self.ahead, self.zero_at
        for at in range(self._first_value[first], self._first_value[last + 1]):
            ahead[at] = self.behind[at] = 0.0
        ahead[self._first_value[first]] = 1.0
        for layer in range(first, last):
            for edge in range(self.first_edge[layer], self.first_edge[layer + 1]):
                source, mines = self.edge_from[edge], self.edge_mines[edge]
                weight = ahead[self.weights[layer] + mines]
                here = zero_at[source]
                shift = zero_at[self.edge_to[edge]] + mines - here
                for at in range(here + self.low[source], here + self.high[source] + 1):
                    ahead[at + shift] += weight * ahead[at]
            total = 0.0
            for at in range(self._first_value[layer + 1], self._first_value[layer + 2]):
                total += ahead[at]
            scale = self._scale[layer] = 1.0 / total
            for at in range(self._first_value[layer + 1], self._first_value[layer + 2]):
                if ahead[at] > 0.0:
                    ahead[at] = max(ahead[at] * scale, TINY)

    def log_weight(self, first: int, last: int) -> float:
        """After `count_forward`: the logarithm of the weight of all of a chain's paths."""
        logs, product = 0.0, 1.0
        for layer in range(first, last):
            product *= self._scale[layer]
            if not TINY < product < _HUGE:
                logs, product = logs - log(product), 1.0
        return logs - log(product)

    def count_back(self, layer: int) -> None:
        """Work out a layer's `behind`, and its edges' shares, from the next layer's `behind`."""
        ahead, behind, zero_at = self.ahead, self.behind, self.zero_at
        for at in range(self._first_value[layer + 1], self._first_value[layer + 2]):
            if ahead[at] == 0.0:
                behind[at] = 0.0
            elif behind[at] > _HUGE:
                behind[at] = _HUGE
                self.lopsided = True
            elif 0.0 < behind[at] < TINY:
                behind[at] = TINY
        scale = self._scale[layer]
        for edge in range(self.first_edge[layer], self.first_edge[layer + 1]):
            source, mines = self.edge_from[edge], self.edge_mines[edge]
            weight = ahead[self.weights[layer] + mines] * scale
            here = zero_at[source]
            shift = zero_at[self.edge_to[edge]] + mines - here
            share = 0.0
            for at in range(here + self.low[source], here + self.high[source] + 1):
                share += ahead[at] * behind[at + shift]
                behind[at] += weight * behind[at + shift]
            behind[self.weights[layer] + mines] += share * scale

    def is_used(self, node: int, mines: int) -> bool:
        """Whether some layout brings this many mines to a node."""
        at = self.zero_at[node] + mines
        return self.ahead[at] > 0.0 and self.behind[at] > 0.0

    def leads_to(self, layer: int, edge: int, target: int, mines: int) -> bool:
        """Whether `mines` can reach `target` by this edge."""
        source, before = self.edge_from[edge], mines - self.edge_mines[edge]
        if self.edge_to[edge] != target or not self.low[source] <= before <= self.high[source]:
            return False
        # In a join, an edge weighs nothing if its region cannot hold just that many mines.
        weight = self.ahead[self.weights[layer] + self.edge_mines[edge]]
        return weight > 0.0 and self.ahead[self.zero_at[source] + before] > 0.0

    def draw_edge(self, layer: int, target: int, mines: int, chance: Chance) -> int:
        """One of the edges by which `mines` reach `target`, as likely as its paths are heavy."""
        chosen = -1
        total = 0.0
        for edge in range(self.first_edge[layer], self.first_edge[layer + 1]):
            if self.leads_to(layer, edge, target, mines):
                source, before = self.edge_from[edge], mines - self.edge_mines[edge]
                weight = self.ahead[self.weights[layer] + self.edge_mines[edge]]
                weight *= self.ahead[self.zero_at[source] + before]
                total += weight
                if chance.fraction() * total <= weight:
                    chosen = edge
        return chosen
