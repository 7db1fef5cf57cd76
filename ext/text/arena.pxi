# Memory that is handed out piece by piece and given back all at once, so that pointers into it stay valid.

cimport cython
from libc.stdlib cimport free, malloc
from libc.string cimport memcmp, memcpy, memset

cdef enum:
    CHUNK = 1 << 16


ctypedef struct Chunk:  # its pieces follow it
    void* previous
    size_t size


@cython.final
cdef class Arena:
    cdef Chunk* chunk
    cdef size_t used  # of the last chunk
    cdef size_t least  # for the next
    cdef readonly size_t total  # handed out since the last `clear`

    def __dealloc__(self):
        self.release()

    cdef inline void* take(self, size_t size) except NULL nogil:
        size = (size + 15) & ~<size_t>15
        if not self.chunk or self.used + size > self.chunk.size:
            self.grow(max(size, <size_t>CHUNK, self.total // 2, self.least))
        self.used += size
        self.total += size
        return <char*>(self.chunk + 1) + self.used - size

    cdef inline void* zeros(self, size_t size) except NULL nogil:
        return memset(self.take(size), 0, size)

    cdef inline void* lines(self, size_t size) except NULL nogil:
        """Zeros that start on a cache line."""
        return memset(<void*>((<size_t>self.take(size + 48) + 63) & ~<size_t>63), 0, size)

    cdef int grow(self, size_t size) except -1 nogil:
        cdef Chunk* chunk = <Chunk*>malloc(sizeof(Chunk) + size)
        if not chunk:
            raise MemoryError
        chunk[0] = Chunk(self.chunk, size)
        self.chunk, self.used, self.least = chunk, 0, 0
        return 0

    cdef void clear(self) noexcept nogil:
        """Several chunks give way to one that would have held it all, whose pages the next uses then share."""
        if self.chunk and self.chunk.previous:
            self.least = self.total + self.total // 4
            self.release()
        self.used = self.total = 0

    cdef void release(self) noexcept nogil:
        cdef Chunk* chunk
        while chunk := self.chunk:
            self.chunk = <Chunk*>chunk.previous
            free(chunk)
