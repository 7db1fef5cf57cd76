# What a query may stand for besides the words that look like it: irregular forms, and itself without its digits.

@cython.final
cdef class Readings:
    """A language's rules for that. simsearch.ranking.readings makes the arguments."""

    # From letters to the right forms for them, and to where two words meet if they are a phrase, or else 0.
    cdef dict known
    cdef object without_digits
    cdef uint64_t sieve[1024]  # a bit for the hash of each key, since the dict would not stay in the cache

    def __cinit__(self, dict known not None, without_digits):
        self.known, self.without_digits = known, without_digits
        for letters in known:
            self.sieve[hash(letters) >> 6 & 1023] |= 1ULL << (hash(letters) & 63)

    cdef inline tuple of(self, str letters):
        """What `known` would hold for a query, or None."""
        cdef Py_UCS4 letter
        for letter in letters:
            if "0" <= letter <= "9":
                return self.without_digits(letters), 0
        cdef size_t code = hash(letters)
        return self.known.get(letters) if self.sieve[code >> 6 & 1023] >> (code & 63) & 1 else None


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
