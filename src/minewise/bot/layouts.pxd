cimport cython

from minewise.solver.core cimport Core
from minewise.solver.memory cimport Ints, Memory, Words

cdef int HIDDEN, MOST_CELLS, MOST_LAYOUTS, SAFE, _MOST_WORDS


@cython.final
cdef class Layouts:
    cdef Core _core
    cdef Memory _memory
    cdef Ints cells, _is_mine, _choices, _options
    cdef Words shown, mined
    cdef readonly int count
    cdef int cell_count, words, _made, _fixed_choices

    cpdef bint list_all(self) noexcept
    cpdef bint list_region(self, int region) noexcept
    cdef bint _list(self, int region) noexcept
    cdef inline int _choose(self, int options) noexcept
    cdef void _walk_all(self) noexcept
    cdef void _walk_region(self, int region, int mines) noexcept
    cdef inline int _edge(self, int layer, int target, int mines) noexcept
    cdef inline int _place(self, int cell, int mines, int cells) noexcept
    @cython.locals(shown=cython.ulonglong, mined=cython.ulonglong)
    cdef void _add(self) noexcept
