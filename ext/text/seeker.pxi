# `re` looks for a pattern's first character at about 5 ns a character, if there is a choice of them. This is ten
# times as fast, and so pays where they are rare.

cdef Py_ssize_t next_of(const Unit* text, const uint8_t* wanted, Py_ssize_t at, Py_ssize_t end) noexcept:
    cdef uint8_t found
    cdef int i
    while at + 8 <= end:
        found = 0
        for i in range(8):
            found |= wanted[<uint8_t>text[at + i]]
        if found:
            break
        at += 8
    while at < end and not wanted[<uint8_t>text[at]]:
        at += 1
    return at


@cython.final
cdef class Seeker:
    """Stands for a pattern whose every match starts with one of some ASCII characters."""

    cdef readonly object pattern
    cdef uint8_t wanted[256]  # by a character's low byte, so a few wide ones are tried in vain

    def __cinit__(self, pattern, str starts not None):
        self.pattern = pattern
        for start in starts.encode("ascii"):
            self.wanted[start] = True

    cpdef search(self, str text, Py_ssize_t at=0, Py_ssize_t end=PY_SSIZE_T_MAX):
        at, end = max(at, 0), min(end, len(text))
        cdef const void* data = PyUnicode_DATA(text)
        cdef int width = PyUnicode_KIND(text)
        while True:
            if width == 1:
                at = next_of(<const uint8_t*>data, self.wanted, at, end)
            elif width == 2:
                at = next_of(<const uint16_t*>data, self.wanted, at, end)
            else:
                at = next_of(<const uint32_t*>data, self.wanted, at, end)
            if at >= end:
                return None
            if (found := self.pattern.match(text, at, end)) is not None:
                return found
            at += 1

    def finditer(self, str text, Py_ssize_t at=0, Py_ssize_t end=PY_SSIZE_T_MAX):
        while (found := self.search(text, at, end)) is not None:
            at = found.end()
            yield found
