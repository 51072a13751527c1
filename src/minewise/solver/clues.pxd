cimport cython

from minewise.solver.memory cimport Ints, Memory

cdef int BLANK, DOT, FLAG, HIDDEN, MINE, NUMBER, SAFE, STAR, ZERO, _FOR_PAIRS, _FOR_SWEEP

cpdef int padded_size(int width, int height) noexcept


@cython.final
cdef class Clues:
    cdef Memory _memory
    cdef Ints state, need, left, steps, proved
    cdef Ints _decided, _unpaired, _unswept, _waiting, far_steps, touching
    cdef readonly int width, height, stride, size, hidden, mines_left, unmet
    cdef int proved_count, _decided_count, _unpaired_count, _unswept_count

    @cython.locals(near=cython.int)
    cdef void clear(self, int width, int height, int mines) noexcept
    cpdef void load(self, const unsigned char* symbols, int width, int height, int mines) noexcept
    cdef void copy(self, Clues other) noexcept
    cpdef list listed(self)
    cpdef int index(self, int row, int column) noexcept
    cpdef tuple place(self, int cell)
    cdef inline bint is_clue(self, int cell) noexcept
    cdef inline int around(self, int cell) noexcept
    cdef void show(self, int cell, int number) noexcept
    cpdef void settle(self, int cell, bint is_mine) noexcept
    cdef inline void review(self, int cell) noexcept
    cdef void settle_singles(self) noexcept
    cdef bint settle_a_pair(self) noexcept
    cdef int next_unswept(self) noexcept
    cdef inline int hidden_sides(self, int cell) noexcept
    cdef bint _settle_with_partner(self, int one) noexcept
    cdef void _settle_sides(self, int cell, int sides, bint is_mine) noexcept
