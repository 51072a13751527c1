cimport cython

from minewise.solver.clues cimport Clues
from minewise.solver.core cimport Core
from minewise.solver.memory cimport Doubles, Ints, Memory

cdef int HIDDEN, NUMBER, ROW, SAFE, SUMMARY, _BESIDE_THE_CENTRE, _ROOMY


@cython.final
cdef class Features:
    cdef Core _core
    cdef Clues _clues
    cdef Memory _memory
    cdef Ints cells, contacts, _region, _unsure, _group_size, _covered, _size, _safe_contacts
    cdef Doubles rows, summary, risk, blind, _covered_clear
    cdef readonly int count, telling
    cdef int _loose, _edge
    cdef readonly double lowest

    cdef void describe(self, double log_layouts) noexcept
    @cython.locals(seen=cython.int, unsure=cython.int, loose=cython.int)
    cpdef void add_loose_cells(self) noexcept
    cpdef tuple copy_out(self)
    cpdef int row_of(self, int cell) noexcept
    @cython.locals(is_noted=cython.bint)
    cdef void _read_odds(self) noexcept
    cdef void _read_regions(self) noexcept
    @cython.locals(is_own=cython.bint)
    cdef void _read_clues(self) noexcept
    @cython.locals(loose=cython.int, outside=cython.int, tight=cython.int, ones=cython.int)
    cdef void _describe_cell(self, int at) noexcept
    @cython.locals(along=cython.int, across=cython.int)
    cdef inline void _describe_traps(self, int cell, int row, double split) noexcept
    @cython.locals(is_fixed=cython.bint)
    cdef inline void _describe_region(self, int at) noexcept
    @cython.locals(is_telling=cython.bint)
    cdef void _summarise(self, double log_layouts) noexcept
