# From a user's word to its answer: normal form, the query, letter case, and whether the word is right.
# Plain ASCII takes short cuts here. Anything else goes through the rules in simsearch.languages.

SPARE = 4  # suggestions beyond k, since two entries can be written alike once they follow the query's case
cdef tuple NOTHING = ("", "", False)
cdef Py_ssize_t longest_word = LONGEST_WORD


cdef inline bint is_plain(word) noexcept:
    """Whether this is a str of lower-case ASCII that starts with a letter and needs no cleaning."""
    if type(word) is not str or not PyUnicode_IS_ASCII(word) or not 0 < PyUnicode_GET_LENGTH(word) <= longest_word:
        return False
    cdef const uint8_t* data = <const uint8_t*>PyUnicode_DATA(word)
    cdef bint plain = c"a" <= data[0] <= c"z"
    cdef Py_ssize_t i
    for i in range(PyUnicode_GET_LENGTH(word)):
        plain &= (data[i] > c" ") & (<uint8_t>(data[i] - c"A") >= 26)
    return plain


cdef inline bint has_letter(str word) noexcept:
    cdef Py_UCS4 character
    for character in word:
        if character.isalpha():
            return True
    return False


cdef void* writable(array, size_t size) except? NULL:
    """The address of a contiguous array that must have this size. A memoryview would take longer than a search."""
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_WRITABLE)
    cdef void* start = view.buf
    cdef bint fits = <size_t>view.len == size
    PyBuffer_Release(&view)
    require(fits, "an array has the wrong size")
    return start


cdef class Speller:
    """A Searcher with a language's rules. simsearch.index.engine.Engine is its subclass."""

    cdef readonly Searcher searcher
    cdef readonly Ranker ranker  # the default
    cdef object clean, letters, encode, compound
    cdef bint keeps_ascii  # whether `letters` leaves ASCII as it is

    def __init__(self, Searcher searcher not None, Ranker ranker not None, clean, letters, encode, compound,
                 bint keeps_ascii):
        self.searcher, self.clean, self.letters, self.encode = searcher, clean, letters, encode
        self.ranker, self.compound, self.keeps_ascii = ranker, compound, keeps_ascii

    cdef inline str normal(self, word):
        return word if is_plain(word) else self.clean(word)

    cdef inline str letters_of(self, str lower):
        return lower if self.keeps_ascii and PyUnicode_IS_ASCII(lower) else self.letters(lower)

    cpdef tuple query(self, str word):
        """What the core needs of a word in normal form."""
        if is_plain(word):
            return self.letters_of(word), self.encode(word), False
        if not has_letter(word):
            return NOTHING
        lower = word.lower()
        return self.letters_of(lower), self.encode(lower), lower != word

    cpdef list spellings(self, str word):
        """The ids of the entries that differ from `word` in case at most."""
        cdef str lower = word if is_plain(word) else word.lower()
        cdef list found = self.searcher.find(self.letters_of(lower))
        if len(found) == 1 and self.searcher.has_text(found[0], lower):
            return found
        return found and [id for id in found if self.searcher.text(id).lower() == lower]

    cpdef find(self, str word):
        """The id of the entry that `word` spells rightly, if there is one."""
        for reading in casing.readings(word) if "SS" in word else (word,):
            for id in self.spellings(reading):
                if self.searcher.has_text(id, word) or casing.spells(word, self.searcher.text(id)):
                    return id
        return None

    cpdef offered(self, str word):
        """The id under which `word`, in whatever case, is offered, if it is."""
        for id in self.spellings(word):
            if self.searcher.is_offered(id):
                return id
        return None

    def zipf(self, str word not None):
        """The highest Zipf frequency of a word's spellings; 0 if it has none."""
        cdef int prior = 0
        for id in self.spellings(word):
            prior = max(prior, self.searcher.entry_at(id).prior)
        return prior / <double>PER_ZIPF

    def listed_zipf(self, str word not None):
        """The Zipf frequency of an entry that is spelt exactly so."""
        for id in self.searcher.find(self.letters_of(word.lower())):
            if self.searcher.text(id) == word:
                return self.searcher.entry_at(id).prior / <double>PER_ZIPF
        return None

    cdef inline bint is_compound(self, str word) except -1:
        if self.compound is None or not self.compound(word, self.listed_zipf):
            return False
        # An entry that was removed must not come back as the sum of its parts.
        for id in self.searcher.find(self.letters_of(word.lower()), True):
            if casing.spells(word, self.searcher.text(id)):
                return False
        return True

    cdef inline bint accepts_plain(self, str word) except -1:
        cdef bint listed = self.searcher.lists(word) if self.keeps_ascii else self.find(word) is not None
        return listed or self.is_compound(word)

    cpdef bint accepts(self, str word) except -1:
        if is_plain(word):
            return self.accepts_plain(word)
        return self.find(word) is not None or self.is_compound(word)

    cpdef list suggest(self, Ranker ranker, word, size_t k):
        require(ranker is not None, "no ranker")
        cdef str normal = self.normal(word)
        self.searcher.main.fetch_text(normal)
        cdef tuple query = self.query(normal)
        cdef bint right = query is not NOTHING and self.accepts(normal)
        return self.present(ranker, word, normal, query, right, k, search(self.searcher, ranker, query, k, not right))

    def suggest_many(self, Ranker ranker not None, list words not None, size_t k):
        """Like `suggest` for each word, giving up the GIL once for them all."""
        cdef list normal = [self.normal(word) for word in words]
        cdef tuple queries = tuple([self.query(word) for word in normal])
        cdef Py_ssize_t i
        cdef bytes wrong = bytes([queries[i] is NOTHING or not self.accepts(normal[i]) for i in range(len(normal))])
        cdef list lists = search_many(self.searcher, ranker, queries, k, wrong)
        for i in range(len(lists)):
            lists[i] = self.present(ranker, words[i], normal[i], queries[i], not wrong[i], k, lists[i])
        return lists

    cdef list present(self, Ranker ranker, word, str normal, tuple query, bint right, size_t k, list found):
        """Put a right word first in the core's list, and write the rest as the query is written."""
        cdef Searcher searcher = self.searcher
        if query[2] and (style := casing.style_of(normal)):
            wanted, found = len(found), restyle(searcher, found, style)
            if len(found) < wanted:  # two entries came out alike, as Maße and Masse do in capitals
                found = restyle(searcher, search(searcher, ranker, query, k + SPARE, not right), style)[:k]
        if right:
            found = [new_pair(searcher, normal, 1.0), *[other for other in found if other[0] != normal]][:k]
        if word is not normal and (apostrophe := "’" if "’" in word else "ʼ" if "ʼ" in word else None):
            found = restyle(searcher, found, methodcaller("replace", "'", apostrophe))
        return found

    def candidates(self, Ranker ranker not None, list words not None, size_t k, ids, scores, factors):
        """Fill the rows of these C-ordered arrays, of int32, float64 and float64."""
        cdef Memory requests = Memory(len(words) * sizeof(Request)), own = Memory(len(words) * sizeof(Own))
        cdef list queries = []  # they hold the text that the requests borrow
        cdef size_t i, cells = len(words) * k
        PyErr_CheckSignals()
        for i in range(<size_t>len(words)):
            word = self.normal(words[i])
            queries.append(self.query(word))
            self.searcher.read(ranker, queries[i], <Request*>requests.start + i)
            first = self.find(word)
            dropped = None if first is None else self.offered(word)
            (<Own*>own.start)[i] = Own(NO_ID if first is None else first, NO_ID if dropped is None else dropped)
        cdef Table table = Table(k, <int32_t*>writable(ids, 4 * cells), <double*>writable(scores, 8 * cells),
                                 <double*>writable(factors, 8 * FACTORS * cells))
        tabulate(self.searcher, ranker, <Request*>requests.start, <Own*>own.start, len(queries), &table)


cdef class Members:
    """The base of Suggester, since a Python method would take as long to call as `in` takes to answer."""

    cdef public Speller engine

    def suggest(self, word, k=10, ranker=None):
        """The k best suggestions, best first, written in the case and apostrophe of `word`.

        `ranker` is "default", "product", or a `Product` with other settings.
        """
        if self.engine is None:
            raise AttributeError("engine")
        if ranker is None and type(k) is int and 0 < k < 1000:
            return Speller.suggest(self.engine, self.engine.ranker, word, k)
        return self._suggest(word, k, ranker)

    def __contains__(self, word):
        """Whether a word is spelt rightly: London and LONDON are, but london is not."""
        if self.engine is None:
            raise AttributeError("engine")
        if is_plain(word):
            return self.engine.accepts_plain(word)
        try:
            return self.engine.accepts(self.engine.clean(word))
        except InputError:
            return False
