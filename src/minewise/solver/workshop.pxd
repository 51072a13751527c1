from minewise.solver.core cimport Core

cdef int _USUAL_ROOM
cdef list _idle

cpdef Core borrow(int width, int height)
cpdef void give_back(Core core)
