cimport cython

cdef unsigned long long _MASK, _STEP, _FIRST_MIX, _SECOND_MIX


@cython.final
cdef class Chance:
    cdef unsigned long long _state

    cpdef unsigned long long word(self) noexcept
    cpdef int below(self, unsigned int limit) noexcept
    cpdef double fraction(self) noexcept
    cpdef bytearray subset(self, int total, int chosen)
