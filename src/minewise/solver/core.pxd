cimport cython

from minewise.engine.chance cimport Chance
from minewise.solver.arithmetic cimport log, log_choose
from minewise.solver.clues cimport Clues
from minewise.solver.memory cimport Doubles, Ints, Memory
from minewise.solver.regions cimport Regions
from minewise.solver.sweep cimport Sweep
from minewise.solver.trellis cimport Trellis

cdef int DOT, FLAG, HIDDEN, MINE, MOST_EDGES, MOST_VALUES, NUMBER, SCRATCH, _MOST_RETILTS, _EDGES_AFTER_WASTE
cdef double TINY, _ALMOST_ONE, _STEEPEST_TILT


@cython.final
cdef class Core:
    cdef readonly Clues clues
    cdef Regions regions
    cdef Trellis trellis
    cdef Sweep sweep
    cdef Memory _memory
    cdef Ints chain_start
    cdef Doubles _odds, _rows, _choose
    cdef readonly int room, fewest, most
    cdef readonly bint exact, strained
    cdef int region_count, loose, fixed
    cdef bint _counted
    cdef int _peak, _tilted
    cdef double loose_odds, _expected_mines, _join_weight, _tilt

    @cython.locals(tilt=cython.double)
    cpdef bint solve(self, bint use_count) noexcept
    cpdef tuple odds(self, const unsigned char* symbols)
    cdef bint settle_locally(self) noexcept
    cdef bint settle_by_count(self) noexcept
    cdef void settle_certain(self) noexcept
    cdef int work(self) noexcept
    cpdef double log_layouts(self) noexcept
    @cython.locals(is_mine=cython.bint)
    cpdef bytes draw(self, Chance chance)
    @cython.locals(is_mine=cython.bint)
    cdef void _draw_region(self, int region, int mines, Chance chance) noexcept
    cdef inline double odds_of(self, int cell) noexcept
    cdef inline int end_of(self, int region) noexcept
    cdef bint _sweep_everything(self) noexcept
    cdef void _estimate_region(self) noexcept
    @cython.locals(fits=cython.bint)
    cdef bint _join_regions(self) noexcept
    cdef bint _weigh(self, double tilt) noexcept
    cdef bint _weigh_loose_cells(self, double tilt) noexcept
    cdef void _share_out(self, int region) noexcept
    cdef inline void _set_odds(self, int group, double odds) noexcept


cdef double _probability(double as_mines, double as_safe) noexcept
