cimport cython

from minewise.solver.core cimport Core

cdef int LONGEST_SIDE

cpdef bytes symbols_of(position)

@cython.locals(core=Core, width=cython.Py_ssize_t, height=cython.Py_ssize_t)
cpdef Core loaded_core(position, bytes symbols)
