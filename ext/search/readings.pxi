# What a query may stand for besides the words that look like it: irregular forms, and itself without its digits.

@cython.final
cdef class Readings:
    """A language's rules for that. simsearch.ranking.readings makes the arguments."""

    cdef dict regularised
    cdef dict phrases  # from the letters of two words that belong together to where they meet
    cdef object without_digits

    def __cinit__(self, dict regularised not None, dict phrases not None, without_digits):
        self.regularised, self.phrases, self.without_digits = regularised, phrases, without_digits

    cdef inline object of(self, str letters):
        """An iterable of letters to look up, or None."""
        cdef Py_UCS4 letter
        for letter in letters:
            if "0" <= letter <= "9":
                return self.without_digits(letters)
        return self.regularised.get(letters)


cdef inline bint is_reading(const Request* request, uint32_t id) noexcept nogil:
    cdef int i
    for i in range(request.reading_count):
        if request.readings[i] == id:
            return True
    return False


cdef inline size_t insert_id(uint32_t* ids, size_t count, uint32_t id) noexcept nogil:
    """Add to a rising list, and return its new length."""
    cdef size_t place = 0
    while place < count and ids[place] < id:
        place += 1
    if place < count and ids[place] == id:
        return count
    memmove(ids + place + 1, ids + place, (count - place) * sizeof(uint32_t))
    ids[place] = id
    return count + 1
