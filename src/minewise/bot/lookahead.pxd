cimport cython

from minewise.bot.features cimport Features
from minewise.bot.network cimport Network
from minewise.solver.arithmetic cimport exp
from minewise.solver.clues cimport Clues
from minewise.solver.core cimport Core
from minewise.solver.memory cimport Doubles, Ints, Memory

cdef int HIDDEN, ROW, _LEVELS, _WIDEST, _FURTHER_GUESSES, _FEW_SAFE_CELLS
cdef double _NEGLIGIBLE, _FURTHER_MARGIN


@cython.final
cdef class Lookahead:
    cdef Core _core
    cdef Clues _clues
    cdef Features _features
    cdef Network _network
    cdef Memory _memory
    cdef list _saved
    cdef Ints _cells
    cdef Doubles _log_layouts, _risks, _promises
    cdef double _least_odds
    cdef readonly double log_layouts
    cdef readonly long long work

    cpdef bint begin(self) noexcept
    cpdef void restore(self) noexcept
    cpdef list candidates(self, int most, double margin)
    cpdef double weigh(self, int cell, double risk, double least_odds, double to_beat) noexcept
    cdef double _weigh(self, int level, int cell, double risk, double odds, double to_beat) noexcept
    @cython.locals(most=cython.int)
    cdef double _chance(self, int level, double logs, double odds) noexcept
    @cython.locals(is_telling=cython.bint)
    cdef int _most_telling(self) noexcept
    cdef int _rank(self, int level, int most, double margin) noexcept
    @cython.locals(saved=Clues)
    cdef inline void _save(self, int level, double logs) noexcept
    cdef inline void _restore(self, int level) noexcept
