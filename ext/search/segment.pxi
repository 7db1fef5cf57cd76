# One index file's sections, checked once so that the search can trust them.

@cython.final
cdef class Alphabet:
    """Numbers letters from 1. Any other character is symbol 0."""

    cdef uint16_t* symbols  # by code point, up to `highest`
    cdef Py_UCS4 highest
    cdef uint8_t ascii[256]  # by symbol; 0 for one that is not ASCII

    def __cinit__(self, str letters not None):
        cdef Py_ssize_t i
        require(len(letters) < 1 << 16, "too many letters")
        self.highest = max(letters, default="\0")
        self.symbols = <uint16_t*>calloc(<size_t>self.highest + 1, sizeof(uint16_t))
        if not self.symbols:
            raise MemoryError
        for i in range(len(letters)):
            self.symbols[<Py_UCS4>letters[i]] = i + 1
            if i < 255 and <Py_UCS4>letters[i] < 128:
                self.ascii[i + 1] = <Py_UCS4>letters[i]
        self.symbols[0] = 0  # NUL pads an alphabet

    def __dealloc__(self):
        free(self.symbols)

    cdef inline void spell(self, const Text* text, Spelling* spelling) noexcept nogil:
        cdef int i
        cdef Py_UCS4 letter
        spelling.length = text.length
        for i in range(text.length):
            letter = PyUnicode_READ(text.kind, text.data, i)
            spelling.symbols[i] = self.symbols[letter] if letter <= self.highest else 0


ctypedef struct Bytes:
    const char* start
    Py_ssize_t size


ctypedef struct Probe:  # a walk through the entries that have some letters
    Spelling letters
    uint32_t hash
    size_t tried  # places in the table
    uint32_t id  # of the last that was found


@cython.final
cdef class Segment:
    """Raises ValueError if the sections do not fit together. A tiny one needs no bitmaps."""

    cdef Lexicon lexicon
    cdef const uint32_t* table  # of id + 1, by the hash of the letters
    cdef size_t mask
    cdef uint32_t tag  # the high bits of a value there that are those of its hash, to save reading other entries
    cdef double breadth  # a large lexicon has more blocks that look promising, so more are tried
    cdef Alphabet letters, sounds
    cdef list buffers

    def __cinit__(self, dict sections, str letters, str sounds, uint32_t size, uint32_t offered):
        cdef Lexicon* lexicon = &self.lexicon
        cdef size_t blocks = (<size_t>offered + BLOCK - 1) // BLOCK, features = 1, i
        self.buffers = []
        require(offered <= size < 1 << 31, "impossible sizes")
        self.letters, self.sounds = Alphabet(letters), Alphabet(sounds)
        self.breadth = max(blocks / 256.0, 1) ** 0.25

        lexicon.size = size
        lexicon.offered = offered
        lexicon.width = symbol_width(max(len(letters), len(sounds)))
        lexicon.entries = <const Entry*>hold(self.buffers, sections["entries"], (<size_t>size + 1) * sizeof(Entry))
        require(entries_fit(lexicon), "an entry overruns its record")
        lexicon.records = hold(self.buffers, sections["records"], <size_t>lexicon.entries[size].start + PADDING)
        table = sections["tagged"] if "tagged" in sections else sections["table"]
        self.mask = len(table) // 4 - 1
        require(len(table) >= 4 and not self.mask & (self.mask + 1), "bad table size")
        self.table = <const uint32_t*>hold(self.buffers, table, 4 * (self.mask + 1))
        self.tag = ~self.mask if "tagged" in sections else 0
        if "features" not in sections:
            require(size <= LANES, "no bitmaps")
            return
        lexicon.features = <const uint16_t*>hold(self.buffers, sections["features"], 2 * SLOTS)
        for i in range(<size_t>SLOTS):
            features = max(features, <size_t>lexicon.features[i] + 1)
        self.open_level(&lexicon.words, sections, "words.", blocks, features)
        self.open_level(&lexicon.groups, sections, "groups.", blocks_above(blocks), features)
        if "crowds.rows" in sections:
            self.open_level(&lexicon.crowds, sections, "crowds.", blocks_above(lexicon.groups.blocks), features)

    def __len__(self):
        return self.lexicon.size

    def word(self, size_t id):
        if id >= self.lexicon.size:
            raise IndexError(id)
        return self.text(id)

    def slots(self, tuple query not None, bint typed):
        """The features of a listed word, or of a typed one, as 16-bit slots."""
        cdef uint16_t slots[MOST_FEATURES]
        cdef Request request
        cdef Query word
        read_request(query, &request)
        self.spell(&request, &word)
        return (<char*>slots)[:2 * list_slots(&word, typed, slots)]

    cdef open_level(self, Level* level, dict sections, str prefix, size_t blocks, size_t features):
        cdef size_t rows = len(sections[prefix + "rows"]) // 64, planes, i
        cdef uint32_t highest = 0
        level.blocks = blocks
        level.places = <const uint32_t*>hold(self.buffers, sections[prefix + "places"], 4 * features * blocks)
        level.rows = hold(self.buffers, sections[prefix + "rows"], 64 * rows)
        for i in range(<size_t>SCHEMES):
            biases = sections[f"{prefix}biases{i}"]
            level.bias_planes[i] = planes = len(biases) // (64 * (blocks or 1))
            require(planes <= BIAS_PLANES, "a bias has too many bits")
            level.biases[i] = hold(self.buffers, biases, 64 * blocks * planes)
            level.weights[i] = hold(self.buffers, sections.get(prefix + "weights", sections[f"weights{i}"]), SLOTS)
        for i in range(features * blocks):
            highest = max(highest, level.places[i])
        require(highest < rows, "a bitmap lies outside the file")

    cdef inline void spell(self, const Request* request, Query* query) noexcept nogil:
        self.letters.spell(&request.letters, &query.letters)
        self.sounds.spell(&request.code, &query.code)

    cdef inline Bytes own_text(self, uint32_t id) noexcept:
        """An entry's text in UTF-8, which is empty if the text is its letters."""
        cdef const Entry* entry = self.lexicon.entries + id
        cdef size_t start = entry.start + (entry.letters + entry.code) * self.lexicon.width
        return Bytes(<const char*>self.lexicon.records + start, entry[1].start - start)

    cdef inline void write_letters(self, uint32_t id, uint8_t* out) noexcept:
        cdef const uint8_t* symbols = self.lexicon.records + self.lexicon.entries[id].start
        cdef const uint8_t* ascii = self.letters.ascii
        cdef int i
        for i in range(self.lexicon.entries[id].letters):
            out[i] = ascii[symbols[i]]

    cdef inline str text(self, uint32_t id):
        cdef Bytes own = self.own_text(id)
        if own.size:
            return PyUnicode_DecodeUTF8(own.start, own.size, "replace")
        cdef str text = <str>PyUnicode_New(self.lexicon.entries[id].letters, 127)
        self.write_letters(id, <uint8_t*>PyUnicode_DATA(text))
        return text

    cdef inline bint has_letters(self, uint32_t id, const Spelling* letters) noexcept nogil:
        cdef const Entry* entry = self.lexicon.entries + id
        cdef int i
        if entry.letters != letters.length:
            return False
        for i in range(letters.length):
            if symbol_at(self.lexicon.records + entry.start, self.lexicon.width, i) != letters.symbols[i]:
                return False
        return True

    cdef inline bint has_text(self, uint32_t id, str word) noexcept:
        cdef Bytes own = self.own_text(id)
        cdef uint8_t letters[LONGEST]
        if not own.size:
            self.write_letters(id, letters)
            own = Bytes(<const char*>letters, self.lexicon.entries[id].letters)
        if own.size != PyUnicode_GET_LENGTH(word) or not PyUnicode_IS_ASCII(word):
            return False
        return memcmp(own.start, PyUnicode_DATA(word), own.size) == 0

    cdef inline void look_for(self, const Text* letters, Probe* probe) noexcept nogil:
        self.letters.spell(letters, &probe.letters)
        probe.hash, probe.tried = hash_of(probe.letters.symbols, probe.letters.length), 0

    cdef inline void fetch(self, const uint16_t* symbols, int length) noexcept nogil:
        """Start loading what `finds` will read first."""
        prefetch(self.table + (hash_of(symbols, length) & self.mask))

    cdef inline void fetch_text(self, str letters) noexcept:
        cdef Text text
        cdef Spelling spelling
        borrow(letters, &text)
        self.letters.spell(&text, &spelling)
        self.fetch(spelling.symbols, spelling.length)

    cdef inline bint finds(self, Probe* probe) noexcept nogil:
        """Move on to the next entry, if there is one."""
        cdef uint32_t value
        while probe.tried <= self.mask:
            value = self.table[(probe.hash + probe.tried) & self.mask]
            probe.tried += 1
            probe.id = (value & ~self.tag) - 1
            if probe.id >= self.lexicon.size:
                break
            if not (value ^ probe.hash) & self.tag and self.has_letters(probe.id, &probe.letters):
                return True
        return False


cdef inline size_t blocks_above(size_t blocks) noexcept:
    return (blocks * GROUPS + BLOCK - 1) // BLOCK


cpdef int symbol_width(Py_ssize_t letters) noexcept:
    """The bytes that a symbol takes in an alphabet of this size."""
    return 1 if letters < UNKNOWN else 2


cdef bint entries_fit(const Lexicon* lexicon) noexcept nogil:
    cdef const Entry* entry
    cdef bint fit = True
    cdef size_t i
    for i in range(lexicon.size):
        entry = lexicon.entries + i
        fit &= (entry.letters <= LONGEST) & (entry.code <= LONGEST)
        fit &= <uint64_t>entry.start + (entry.letters + entry.code) * lexicon.width <= entry[1].start
    return fit
