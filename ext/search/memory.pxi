# Memory that the core owns, and buffers that it borrows from Python.

cdef inline int require(bint condition, str problem) except -1:
    if not condition:
        raise ValueError(problem)
    return 0


cdef const uint8_t* hold(list buffers, source, size_t size) except NULL:
    """The address of a buffer that must have this size. It is valid while `buffers` lives."""
    cdef const uint8_t[::1] view = memoryview(source).cast("B")
    require(<size_t>view.shape[0] == size, "a section has the wrong size")
    buffers.append(view)
    return &view[0] if size else <const uint8_t*>""


@cython.final
cdef class Memory:
    """A block that starts on a cache line."""

    cdef void* block
    cdef uint8_t* start
    cdef size_t size

    def __cinit__(self, size_t size):
        self.block = malloc(size + 64)
        if not self.block:
            raise MemoryError
        self.start = <uint8_t*>((<size_t>self.block + 63) & ~<size_t>63)
        self.size = size

    def __dealloc__(self):
        free(self.block)
