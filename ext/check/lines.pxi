# A text as a domain sees it: which lines it was trained on, which words it checks, and where it has capitals.
#
# A line's hash is a sum over its pairs of tokens, so a corrected line's follows from the few pairs that change.

cpdef enum:
    PLACES = 3  # see `Lines.place`

cdef enum:
    LONGEST_CODE = 5  # letters of a code in capitals
    LONGEST_SHOUTED_CODE = 3  # in a line that is all capitals
    TIGHT = 1  # added to the hash of a line that has a comma with no space after it

cdef float USUAL = 0.5  # nats by which a word that follows as expected beats its frequency


ctypedef struct Line:
    int first, end  # its tokens, the closing one included
    uint64_t hash
    bint remembered
    int unfamiliar, shouted  # counts of its words


@cython.final
cdef class Lines:
    cdef Reading text
    cdef list buffers
    cdef const uint64_t* memory  # the sorted hashes of the training lines
    cdef size_t memory_size
    cdef const uint8_t* capitals  # [word][place]: whether it has a capital there. The last row is for other words
    cdef float tight_commas, log_tokens
    cdef Line** of  # by token; NULL until `read`

    def __cinit__(self, Reading text not None, domain):
        self.text, self.buffers = text, []
        self.memory_size = len(domain.style.lines) // 8
        self.memory = <const uint64_t*>hold(self.buffers, domain.style.lines, 8 * self.memory_size)
        self.capitals = hold(self.buffers, domain.style.capitals, PLACES * (<size_t>text.forms.models[OWN].size + 1))
        self.tight_commas, self.log_tokens = domain.style.tight_commas, log(domain.tokens)

    cdef int read(self) except -1 nogil:
        cdef const int32_t* ids = self.text.ids_in(OWN)
        cdef Line* line = NULL
        cdef int i
        if self.of:
            return 0
        self.of = <Line**>self.text.arena.take(self.text.count * sizeof(Line*))
        self.of[0] = <Line*>self.text.arena.zeros(sizeof(Line))
        for i in range(1, self.text.count):
            if not line:
                line = <Line*>self.text.arena.zeros(sizeof(Line))
                line.first = i
            self.of[i], line.end = line, i + 1
            line.hash += pair_hash(ids[i - 1], ids[i])
            line.shouted += self.text.at[i].shape == UPPER and key(self.text.at[i]).size > LONGEST_SHOUTED_CODE
            line.unfamiliar += self.text.at[i].status != NO_WORD and not self.text.at[i].standing[OWN].listed
            if ids[i] == END:
                line.remembered, line = not line.unfamiliar and self.remembers(line.hash), NULL
        return 0

    cdef bint remembers(self, uint64_t hash) noexcept nogil:
        """Hashes are spread evenly, so a few steps of interpolation come within a place or two."""
        cdef Py_ssize_t last = <Py_ssize_t>self.memory_size - 1, place = 0, _
        if last < 0:
            return False
        for _ in range(4):
            place += <Py_ssize_t>((<double>hash - <double>self.memory[place]) * last / 2.0**64)
            place = max(min(place, last), 0)
        while place < last and self.memory[place] < hash:
            place += 1
        while place and self.memory[place] > hash:
            place -= 1
        return self.memory[place] == hash

    cdef bint remembers_with(self, const Option* option) noexcept nogil:
        """Whether the line would be one of the training lines, were that change made."""
        cdef const int32_t* ids = self.text.ids[OWN]
        cdef uint64_t hash = self.of[option.first].hash
        cdef int32_t before = ids[option.first - 1]
        cdef int i
        for i in range(option.first, option.first + option.width + 1):
            hash -= pair_hash(ids[i - 1], ids[i])
        for i in range(option.candidate.count):
            if not option.candidate.parts[i].standing[OWN].listed:
                return False
            hash += pair_hash(before, option.candidate.parts[i].standing[OWN].id)
            before = option.candidate.parts[i].standing[OWN].id
        return self.remembers(hash + pair_hash(before, ids[option.first + option.width]))

    cdef inline bint is_checked(self, int i) noexcept nogil:
        cdef const Form* form = self.text.at[i]
        return form.status in (KNOWN, UNKNOWN, ODD) and not self.is_code(i) and (
            self.text.forms.language.has_accents or form.standing[OWN].listed or is_ascii(key(form))
        )

    cdef inline bint is_code(self, int i) noexcept nogil:
        """Whether a token is a short word in capitals, such as XY or COPD."""
        cdef const Form* form = self.text.at[i]
        cdef int size = key(form).size
        if form.shape != UPPER:
            return False
        return size <= LONGEST_SHOUTED_CODE or (size <= LONGEST_CODE and self.of[i].shouted < 2)

    cdef bint is_known(self, int i) except -1 nogil:
        """Whether the domain or the language has a word."""
        cdef Form* form = self.text.at[i]
        if form.standing[OWN].listed or form.status == KNOWN or not self.is_checked(i):
            return True
        return self.text.forms.is_in_lexicon(form)

    cdef inline bint is_usual(self, int i) noexcept nogil:
        return i == 0 or (self.text.gains[OWN][i] > USUAL and self.text.ids[OWN][i] != UNLISTED)

    cdef inline bint is_glued(self, int i) noexcept nogil:
        """Whether a word comes straight after a mark, where a space may have become or crossed a letter."""
        return among((self.text.tokens[i].letters - 1)[0], ",;:)")

    cdef int place(self, int i) noexcept nogil:
        """0 if a token starts a line, 1 if the word beside it has a capital, and else 2."""
        if self.text.flags(i) & INITIAL:
            return 0
        if self.text.flags(i) & SPACED and self.is_title(i - 1):
            return 1
        return 1 if self.text.flags(i + 1) & SPACED and self.is_title(i + 1) else 2

    cdef inline bint is_title(self, int i) noexcept nogil:
        return self.text.at[i].shape == CAPITALIZED and not self.text.flags(i) & INITIAL

    cdef inline size_t cell(self, const Form* word, int i) noexcept nogil:
        cdef const Standing* standing = &word.standing[OWN]
        return PLACES * <size_t>(standing.id if standing.listed else self.text.forms.models[OWN].size) + self.place(i)

    cdef inline bint has_capital(self, const Form* word, int i) noexcept nogil:
        """Whether the domain writes a word with a capital in the place of that token."""
        return self.capitals[self.cell(word, i)] != 0

    cdef inline bint is_comma(self, int i) noexcept nogil:
        return self.text.tokens[i].kind == WRITTEN and self.text.tokens[i].letters[0] == c","

    cdef inline bint is_tight_comma(self, int i) noexcept nogil:
        return self.is_comma(i) and traits(self.text.tokens[i].letters[1]) & LETTER

    cdef bint has_lost_space(self, int i) except -1 nogil:
        """Whether a comma runs into a usual word, where the other commas of the line have a space."""
        cdef const Line* line = self.of[i]
        cdef int others = 0, j
        if not self.is_tight_comma(i) or (self.text.tokens[i].letters - 1)[0] == c" ":
            return False  # a space before the comma is misplaced, not lost
        if self.remembers(line.hash + TIGHT):
            return False
        for j in range(max(line.first, i - 40), min(line.end, i + 40)):
            if j != i and self.is_comma(j):
                if self.text.tokens[j].letters[1] != c" ":
                    return False
                others += 1
        self.text.gains_in(OWN)
        return (
            others and self.is_checked(i + 1) and self.is_known(i + 1)
            and self.is_usual(i + 1) and key(self.text.at[i + 1]).size > 1
        )

    cdef tuple observe(self, float[:, ::1] cells, hashes):
        """For training: count [cell][all words, those with a capital] and list the lines. Returns its commas."""
        cdef int commas = 0, tight = 0, i
        require(cells.shape[0] == PLACES * (self.text.forms.models[OWN].size + 1) and cells.shape[1] == 2, "bad cells")
        self.read()
        for i in range(1, self.text.count):
            if self.text.at[i].status != NO_WORD:
                cells[self.cell(self.text.at[i], i), 0] += 1
                cells[self.cell(self.text.at[i], i), 1] += self.text.at[i].shape != LOWER
            commas += self.is_comma(i)
            tight += self.is_tight_comma(i)
            if not self.of[i].unfamiliar and (self.is_tight_comma(i) or i + 1 == self.of[i].end):
                hashes.append(self.of[i].hash + TIGHT * self.is_tight_comma(i))
        return commas, tight


cdef inline uint64_t pair_hash(int32_t first, int32_t second) noexcept nogil:
    cdef uint64_t mixed = (<uint64_t>first << 32 | <uint64_t>second) * GOLDEN
    mixed = (mixed ^ mixed >> 31) * 0xBF58476D1CE4E5B9ULL
    return mixed ^ mixed >> 29


cdef inline bint is_ascii(Letters letters) noexcept nogil:
    cdef int i
    for i in range(letters.size):
        if letters.at[i] >= 128:
            return False
    return True
