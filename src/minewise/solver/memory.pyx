"""`memory.py` for the compiled build: C arrays, freed with the `Memory` that made them."""

cimport cython
from libc.stdlib cimport calloc, free

COMPILED = True


@cython.no_gc
cdef class Memory:
    def __cinit__(self):
        self._blocks = []

    def __dealloc__(self):
        for address in self._blocks:
            free(<void*><size_t>address)

    cdef void* _zeros(self, size_t count, size_t size) except NULL:
        cdef void* block = calloc(count, size)
        if block == NULL:
            raise MemoryError
        self._blocks.append(<size_t>block)
        return block

    cdef int* ints(self, size_t count) except NULL:
        return <int*>self._zeros(count, sizeof(int))

    cdef unsigned long long* words(self, size_t count) except NULL:
        return <unsigned long long*>self._zeros(count, sizeof(unsigned long long))

    cdef double* doubles(self, size_t count) except NULL:
        return <double*>self._zeros(count, sizeof(double))

    cdef bytes copy_out(self, double* doubles, size_t count):
        return (<char*>doubles)[: count * sizeof(double)]
