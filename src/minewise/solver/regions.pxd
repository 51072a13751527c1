cimport cython

from minewise.solver.clues cimport Clues
from minewise.solver.memory cimport Ints, Memory, Words

cdef int HIDDEN, NUMBER, _MOST_STARTS, _WIDEST_FRONT
cdef double _GOOD_ENOUGH, _HOPELESS, _COUNTLESS


@cython.final
cdef class Regions:
    cdef Clues _clues
    cdef Memory _memory
    cdef Ints region_clues, order, group_size, group_cell, next_cell
    cdef Ints group_degree, group_clues, _clue_degree, _clue_groups, _shape
    cdef Ints _unplaced, _placed, _front, _block_steps
    cdef Words seen, _counted
    cdef unsigned long long stamp, _count_stamp
    cdef int group_count, first_group, clue_count, _order_count, _front_count

    cdef void forget(self) noexcept
    cdef bint is_gathered(self, int cell) noexcept
    cdef bint is_ordered(self) noexcept
    cdef void gather(self, int seed) noexcept
    cdef inline void _add_clue(self, int clue) noexcept
    cdef void _group_neighbours(self, int clue) noexcept
    cdef inline void _add_group(self, int shape, int degree) noexcept
    cdef void _choose_order(self) noexcept
    cdef double _order_from(self, int start, double to_beat) noexcept
    cdef inline bint _begins_a_clue(self, int group) noexcept
    cdef inline void _place(self, int group) noexcept
    cdef inline double _prune_front(self) noexcept
    @cython.locals(fresh=cython.bint)
    cdef inline int _cheapest_in_front(self) noexcept
