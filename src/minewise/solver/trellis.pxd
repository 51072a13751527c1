cimport cython

from minewise.engine.chance cimport Chance
from minewise.solver.arithmetic cimport log
from minewise.solver.memory cimport Doubles, Ints, Memory

cdef int MOST_EDGES, MOST_VALUES, SCRATCH
cdef double TINY, _HUGE


@cython.final
cdef class Trellis:
    cdef Memory _memory
    cdef Ints first_node, first_edge, weights, _first_value
    cdef Ints low, high, zero_at, edge_from, edge_to, edge_mines
    cdef Doubles ahead, behind, _scale
    cdef int layers, nodes, edges, values
    cdef bint lopsided

    cdef void clear(self) noexcept
    cdef void begin_layer(self) noexcept
    cdef void add_edge(self, int source, int target, int mines) noexcept
    cdef void drop_chain(self, int first) noexcept
    cdef void end_chain(self, int first) noexcept
    cdef bint make_room_for_values(self, int first) noexcept
    cdef void count_forward(self, int first, int last) noexcept
    cdef double log_weight(self, int first, int last) noexcept
    cdef void count_back(self, int layer) noexcept
    cdef bint is_used(self, int node, int mines) noexcept
    cdef bint leads_to(self, int layer, int edge, int target, int mines) noexcept
    cdef int draw_edge(self, int layer, int target, int mines, Chance chance) noexcept
