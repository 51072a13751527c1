cimport cython

from minewise.bot.features cimport Features
from minewise.bot.lookahead cimport Lookahead
from minewise.solver.clues cimport Clues
from minewise.solver.core cimport Core
from minewise.solver.memory cimport Ints, Memory

cdef int HIDDEN, MINE, NUMBER, _LONGEST_CHAIN


@cython.final
cdef class Forced:
    cdef Core _core
    cdef Clues _clues
    cdef Features _features
    cdef Lookahead _lookahead
    cdef Memory _memory
    cdef Ints _swap, _sign
    cdef int _count

    @cython.locals(is_fixed=cython.bint)
    cpdef int sealed_region(self, int first) noexcept
    cpdef list coin_tosses(self, int most_work)
    @cython.locals(along=cython.int, across=cython.int)
    cdef bint _implies_a_swap(self, int cell) noexcept
    cdef inline void _begin(self, int cell) noexcept
    cdef inline void _add(self, int cell, int sign) noexcept
    cdef void _chain_from(self, int start) noexcept
    @cython.locals(holds=cython.bint)
    cdef bint _holds(self) noexcept
    cdef bint _is_unseen(self, double least, bint is_settled) noexcept
