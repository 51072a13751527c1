cimport cython

from minewise.engine.chance cimport Chance
from minewise.solver.clues cimport Clues
from minewise.solver.core cimport Core
from minewise.solver.memory cimport Ints, Memory

cdef int BLANK, DOT, HIDDEN, MINE, NUMBER, STAR, ZERO
cdef int _ENDGAME_CELLS, _COST_OF_A_CHANGE, _CLUES_COMPARED, _ONE_WILD_CHOICE_IN


@cython.final
cdef class Trial:
    cdef Core _core
    cdef Clues _clues
    cdef Memory _memory
    cdef Ints _mine, _allowed
    cdef int _width, _height, _row, _column, _allowed_count, _cursor
    cdef readonly int mines, safe_left, work
    cdef readonly bint used_pair, used_region, used_count

    cpdef void keep_free(self, int reach) noexcept
    cpdef void lay(self, const unsigned char* mask) noexcept
    cpdef void scatter(self, int mines, Chance chance) noexcept
    cpdef bytes mask(self)
    cpdef bint play(self) noexcept
    cpdef bint guess(self, int row, int column) noexcept
    cpdef bytes symbols(self)
    cpdef int mend(self, int wanted, Chance chance, int most_work) noexcept
    cpdef void flip_one(self, bint to_mine, Chance chance) noexcept
    cdef void _flip(self, int cell) noexcept
    cdef void _begin(self) noexcept
    cdef bint _advance(self, int count_from) noexcept
    @cython.locals(fill=cython.bint)
    cdef bint _decide_a_clue(self, int wanted, Chance chance) noexcept
    cdef void _change_hidden(self, int cell) noexcept
    cdef void _breach_a_wall(self, Chance chance) noexcept
