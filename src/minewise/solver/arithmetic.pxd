cdef double _LOG_2, _HALF_LOG_2_PI

cpdef double log(double x) noexcept
cpdef double exp(double x) noexcept
cpdef double log_choose(int total, int chosen) noexcept
cdef double _log_factorial(int number) noexcept
