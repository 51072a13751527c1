cimport cython

from minewise.solver.clues cimport Clues
from minewise.solver.memory cimport Ints, Memory, Words
from minewise.solver.regions cimport Regions
from minewise.solver.trellis cimport Trellis

cdef int MOST_EDGES, _SLOTS_IN_A_WORD, _MOST_WORDS, _MOST_STATES
cdef unsigned long long _MASK, _MIX


@cython.final
cdef class Sweep:
    cdef Clues _clues
    cdef Regions _regions
    cdef Trellis _trellis
    cdef Memory _memory
    cdef Ints layer_group, _slot, _uncounted, _free_slots, _table, _word, _shift, _later
    cdef Words _states, _next_states, _begun, _ones
    cdef int wasted, _words, _found, _table_bits

    cdef bint run(self, int most_edges) noexcept
    cdef int _assign_slots(self) noexcept
    cdef inline void _uncount(self) noexcept
    @cython.locals(one=cython.ulonglong)
    cdef inline void _take_up(self, int group) noexcept
    @cython.locals(need=cython.int)
    cdef bint _step(self, int group, int most_edges) noexcept
    cdef inline void _clear_table(self, int most_states) noexcept
    @cython.locals(mixed=cython.ulonglong, at=cython.int)
    cdef inline int _find_or_add(self, int source, int mines) noexcept
